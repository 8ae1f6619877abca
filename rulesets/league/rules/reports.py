"""Telling of battles: a line for the dispatch, and a recap for whoever asks."""

from typing import NamedTuple

from rulesets.kernel.text import bold, count, empire, listing
from rulesets.league.model.state import Army, Front, Recap
from rulesets.league.model.world import Ctx, World
from rulesets.league.rules.forces import warbands
from rulesets.shared import clash

_ROUT = 70
_NARROW = 25
"""Percent of the winner's hit points left."""


class Bout(NamedTuple):
    """Each pair is the attacker's, then the defender's."""

    front: Front
    seats: tuple[int, int | None]
    armies: tuple[Army, Army]
    fight: clash.Fight


def seeded(world: World, front: Front, ctx: Ctx) -> None:
    text = f"{listing(map(empire, front.seeds))} fight for {world.name(front.target)}, seeded so."
    ctx.emit(text, "C13", places=[front.target], quiet=True)


def unopposed(world: World, front: Front, ctx: Ctx) -> None:
    text = f"🚩 {empire(front.attackers[0].seat)} marches into {_site(world, front)} unopposed."
    ctx.emit(text, "R5", places=[front.target])


def headline(world: World, front: Front, attacker: int, defender: int | None, won: bool) -> str:
    """Who did what to whom, without its full stop."""
    site, ours = _site(world, front), empire(attacker)
    if defender is None:
        return f"🚩 {ours} takes {site}" if won else f"🛡️ The levies of {site} throw back {ours}"
    theirs = empire(defender)
    if front.is_bracket:
        winner, loser = (ours, theirs) if won else (theirs, ours)
        if front.settled:
            return f"🚩 {winner} beats {loser} to {site}"
        return f"⚔️ {winner} knocks {loser} out of the fight for {site}"
    if world.owner(front.target) is None:
        taken = f"🚩 {ours} takes {site} despite {theirs}"
        return taken if won else f"🛡️ {theirs} keeps {ours} out of {site}"
    taken, held = f"{ours} takes {site} from {theirs}", f"{theirs} holds {site} against {ours}"
    if world.is_capital(front.target):
        taken = f"{ours} storms {site}, capital of {theirs}"
        held = f"{theirs} holds its capital {site} against {ours}"
    sign = "🗡️ Betrayal!" if front.betrayal else "⚔️" if won else "🛡️"
    return f"{sign} {taken if won else held}"


def fought(world: World, bout: Bout, ctx: Ctx) -> None:
    front, (attacker, defender), won = bout.front, bout.seats, bout.fight.attacker_won
    line = headline(world, front, attacker, defender, won)
    if world.owner(front.target) and bout.fight.rounds:
        ours, theirs = (warbands.total(world, army) for army in bout.armies)
        line += ", {} v {}".format(*((ours, theirs) if won else (theirs, ours)))
    # A day has many skirmishes with levies, and only its surprises are worth a sentence.
    line += "." if defender is None and won else f". {_colour(world, bout)}"
    ctx.emit(line, "C35" if front.betrayal else "C29", places=[front.target])
    recap = _recap(world, bout)
    sides = tuple(seat for seat in bout.seats if seat)
    world.state.recaps.append(Recap(world.state.day, front.target, sides, recap))
    working = clash.working(bout.fight, [empire(s) if s else "The levies" for s in bout.seats])
    ctx.emit(recap, clash.ROUNDS.id, places=[front.target], quiet=True, working=working)


def _site(world: World, front: Front) -> str:
    return bold(world.name(front.target))


def _colour(world: World, bout: Bout) -> str:
    """The one thing worth saying about how it went."""
    fight, side = bout.fight, 0 if bout.fight.attacker_won else 1
    if not fight.rounds:
        return "Nobody was left to defend it."
    army, left, rounds = bout.armies[side], fight.left[side], count(len(fight.rounds), "round")
    standing = [name for name, hp in zip(army, left, strict=True) if hp]
    if not standing:
        return f"Both sides fell to the last, in {rounds}."
    hero = max(standing, key=lambda name: world.figures[name].price())
    share = 100 * sum(left) // warbands.total(world, army)
    if any(fight.left[1 - side]):
        return f"Night fell after {rounds}, at {sum(left)} points to {sum(fight.left[1 - side])}."
    if share <= _NARROW and len(standing) == 1:
        wounded = "wounded " if sum(left) < world.figures[hero].cost else ""
        return f"After {rounds}, one {wounded}{hero} still stood."
    if 4 * warbands.strength(world, army) <= 3 * warbands.strength(world, bout.armies[1 - side]):
        return f"An upset, won in {rounds}."
    led = "" if world.figures[hero].rarity == "common" else f", led by {hero}"
    if share >= _ROUT:
        return f"A rout{led}."
    return (
        f"One bloody round{led}." if len(fight.rounds) == 1 else f"{rounds} of hard fighting{led}."
    )


def _recap(world: World, bout: Bout) -> str:
    fight, ground = bout.fight, bout.front.ground.get(bout.seats[0])
    names = [empire(seat) if seat else "The levies" for seat in bout.seats]
    lines = [f"{_site(world, bout.front)}: {names[0 if fight.attacker_won else 1]} won."]
    for side, (name, army) in enumerate(zip(names, bout.armies, strict=True)):
        course = [warbands.total(world, army)]
        for each in fight.rounds:
            course.append(max(0, course[-1] - each.damage[1 - side]))
        edges = [f"fortune {fight.fortune[side]}"] if fight.rounds else []
        edges += ["the better ground"] * (ground is not None and ground == bout.seats[side])
        edges += ["walls"] * (side == 1 and world.is_capital(bout.front.target))
        luck = f" With {listing(edges)}: {' → '.join(map(str, course))}." if fight.rounds else ""
        lines.append(f"{name}: {warbands.spell(army, most=5)}.{luck}")
    return "\n".join(lines)
