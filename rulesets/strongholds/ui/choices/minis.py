"""Menus about minis: their promotions, sheets, tactics and fates."""

from rulesets.kernel.names import Choice
from rulesets.kernel.text import empire
from rulesets.strongholds.model.world import World
from rulesets.strongholds.rules import shorthand, tactics, veterans
from rulesets.strongholds.rules.fighting import tabletop
from rulesets.strongholds.ui import roster
from rulesets.strongholds.ui.choices.labels import Filled, mini_choice, number_choices


def for_promote(world: World, seat: int, name: str, filled: Filled) -> list[Choice]:
    claims, minis = veterans.claims(world, seat), world.realm(seat).minis
    if name == "stat":
        mini, price = minis.get(filled.get("mini", "")), world.options.power_price
        notes = {veterans.HIT_POINTS: "1 VP each", veterans.POWER: f"{price} VP each"}
        stats = veterans.stats_of(world, mini) if mini else []
        return [Choice(stat, stat.capitalize(), notes.get(stat, "")) for stat in stats]
    if name == "points":
        most = claims.get(filled.get("mini", ""), 0)
        return number_choices(10, 20, 50, 100, most // 2, most=most)[::-1]
    owed = sorted(claims, key=lambda id: -minis[id].value)
    found = [mini_choice(world, minis[id], f"up to {claims[id]} more; ") for id in owed]
    # With no points to spend, a name still reaches the rules, which say so.
    return found or for_sheet(world, seat, name, filled)


def for_roster(world: World, name: str, filled: Filled) -> list[Choice]:
    if name == "empire":
        return [Choice(seat, empire(seat)) for seat in world.living() if seat != world.viewer]
    known = roster.known(world, filled.get("empire")) if name == "mini" else []
    known.sort(key=lambda each: (not each[1].revealed, -each[1].value))
    return [mini_choice(world, mini, f"{empire(owner)}, ") for owner, mini in known]


def for_sheet(world: World, seat: int, name: str, filled: Filled) -> list[Choice]:
    minis = sorted(world.realm(seat).minis.values(), key=lambda m: (not m.revealed, -m.value))
    return [mini_choice(world, mini) for mini in minis] if name == "mini" else []


def for_tactics(world: World, seat: int, name: str, filled: Filled) -> list[Choice]:
    if name == "retreat_below":
        return [
            Choice(percent, str(tactics.nerve(percent))) for percent in (0, 20, 40, 60, 80, 100)
        ]
    labels = tactics.LINES if name == "line" else tactics.REFUGES
    return [Choice(word, str(label), aliases=(word,)) for word, label in labels.items()]


def for_report(world: World, seat: int, name: str, filled: Filled) -> list[Choice]:
    mine = world.state.table.of(seat)
    number = filled.get("battle", mine[0].number if mine else 0)
    bout = tabletop.bout_of(world, world.state.table.fought_by(seat, number).number)
    sides = {"my_dead": seat, "their_dead": bout.other(seat)}
    if name in sides:
        return shorthand.menu(bout.force(sides[name]), ("all",), world.options.garrison)
    dead = [m for key, s in sides.items() for m in tabletop.fallen(bout, s, filled.get(key, ()))]
    able = [side for side in bout.sides if tabletop.could_win(bout, side, dead)]
    draw = Choice(tabletop.DRAW, "Draw", "the attacker retreats")
    winners = [Choice(s, empire(s), aliases=("me" if s == seat else "them",)) for s in able]
    return winners + [draw] * (bout.defender in able)


def for_entry(world: World, _: int, name: str, filled: Filled) -> list[Choice]:
    """The winner comes first here, so its dead are offered without its last mini."""
    bout = tabletop.bout_of(world, world.state.table.of_today(filled.get("battle", 0)).number)
    if name == "winner":
        winners = [Choice(seat, empire(seat)) for seat in bout.sides]
        return [*winners, Choice(tabletop.DRAW, "A draw", "the attacker retreats")]
    seat = bout.attacker if name == "attacker_dead" else bout.defender
    force, garrison = bout.force(seat), world.options.garrison
    if seat != (filled.get("winner") or bout.defender):
        return shorthand.menu(force, ("all",), garrison)
    *others, last = sorted(force, key=lambda mini: (mini.value, bool(mini.name)))
    return [c for c in shorthand.menu(others, (), garrison) if c.value != f"all {last.value}s"]
