"""Who is winning: most territories. Armies break a tie, but stay secret until the end."""

from rulesets.kernel.prompts import Summary, day_title, ranked
from rulesets.kernel.text import count, empire
from rulesets.kernel.wording import Phrase, say
from rulesets.shared.table_battles import records
from rulesets.strongholds.model.world import World, worth

_HEADLINES = ("strongholds.out", "strongholds.battle")
_OVERWHELMING = 3


def summary(world: World) -> Summary:
    state = world.state
    title = day_title(state.day, world.options.length, battles=state.phase == "battles")
    title = say("strongholds.choosing_homes") if state.phase == "homes" else title
    out = state.realms.keys() - set(world.living())
    rows = ranked((_row(world, seat) for seat in state.realms), out)
    near = _near_wins(world)
    return Summary(state.day, title, rows, headlines=_HEADLINES, weigh=_weight, near_wins=near)


def _weight(news: Phrase) -> int:
    """A battle is as great as its smaller side: overrunning a garrison is no headline."""
    return min((side["worth"] for side in news.facts.get("sides", ())), default=0)


def _near_wins(world: World) -> tuple[str, ...]:
    """Armies are secret, so the public can go only by land."""
    if len(living := world.living()) != 2:
        return ()
    return tuple(
        f"{empire(other)} is making its last stand: {empire(seat)} wins if its minis all fall."
        for seat, other in (living, living[::-1])
        if world.realm(other).territories <= 1 < world.realm(seat).territories // _OVERWHELMING
    )


def _row(world: World, seat: int) -> tuple[int, tuple[int, ...], str]:
    realm, record = world.realm(seat), records.in_standings(world.state.table, seat)
    if realm.out:
        return seat, (0, -1), f"out{record}"
    land = count(realm.territories, "territory", "territories")
    if world.state.phase == "over":
        army = worth(realm.minis.values())
        return seat, (realm.territories, army), f"{land}, an army of {army}{record}"
    veterans = sum(mini.revealed for mini in realm.minis.values())
    known = f", {count(veterans, 'veteran')}" * bool(veterans)
    return seat, (realm.territories, 0), land + known + record
