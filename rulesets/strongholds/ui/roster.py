"""Armies and stat sheets, as far as the asker knows them."""

from rulesets.kernel.prompts import Answer
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, code, empire, listing
from rulesets.shared.table_battles import records
from rulesets.shared.table_battles.forms import ResultsSheet
from rulesets.strongholds.model.actions import Roster
from rulesets.strongholds.model.state import Mini
from rulesets.strongholds.model.world import World, worth
from rulesets.strongholds.rules import phrases

_ROOM = 1700
"""Characters, so that a roster fits in one message."""


def answer(world: World, query: Roster | ResultsSheet) -> Answer:
    if isinstance(query, ResultsSheet):
        return records.sheet(world.state.table)
    if query.mini:
        for seat, mini in known(world, query.empire):
            if mini.id == query.mini:
                return Answer(str(phrases.sheet(world, seat, mini)))
        raise Refusal("You know of no such mini.")
    whose = query.empire or (None if query.territory else world.viewer)
    seats = [whose] if whose else list(world.state.realms)
    for most_named in (40, 6, 2, 0):
        lines = [line for seat in seats for line in _army(world, seat, query.territory, most_named)]
        if len(text := "\n".join(lines)) <= _ROOM:
            where = "there" if query.territory else "yet"
            return Answer(
                text or f"No minis are known {where}. Only those that have fought are seen."
            )
    shown = text[:_ROOM].rpartition("\n")[0]
    return Answer(
        f"{shown}\nThere are more. Name an empire or a territory in {code('/strongholds roster')}."
    )


def known(world: World, only: int | None = None) -> list[tuple[int, Mini]]:
    """The viewer's own minis and all veterans, whose ids no two share."""
    return [
        (seat, mini)
        for seat, realm in world.state.realms.items()
        for mini in realm.minis.values()
        if only in (None, seat) and (mini.revealed or seat == world.viewer)
    ]


def _army(world: World, seat: int, only: str | None, most_named: int) -> list[str]:
    realm, forces = world.realm(seat), world.forces(seat)
    places = [p for p in {*forces, *realm.boats, *realm.siege} if only in (None, p)]
    if not places:
        return []
    minis = [mini for place in places for mini in forces.get(place, ())]
    seen = "" if seat == world.viewer or world.state.phase == "over" else ", as far as is known"
    lines = [f"{bold(empire(seat))}: {phrases.strength(minis)}{seen}"]
    for place in sorted(places, key=lambda p: (-worth(forces.get(p, ())), p)):
        here = forces.get(place, [])
        named = [mini for mini in here if mini.name]
        parts = [str(phrases.force(here))] if here else []
        if named and most_named:
            plain = phrases.tally([mini for mini in here if not mini.name])
            parts = [*filter(None, [plain]), str(phrases.roll_call(named, most_named))]
        if gear := phrases.gear(realm.siege.get(place, 0), realm.boats.get(place, 0)):
            parts.append(listing(map(str, gear)))
        lines.append(f"{bold(world.name(place))} · {' · '.join(parts)}")
    return lines
