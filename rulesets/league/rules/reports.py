"""Telling of battles: a line for the dispatch, and a recap for whoever asks."""

from typing import NamedTuple

from rulesets.kernel.wording import Phrase, say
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
    said = say("league.seeded", seats=front.seeds, place=world.name(front.target))
    ctx.emit(said, "C13", places=[front.target], quiet=True)


def unopposed(world: World, front: Front, ctx: Ctx) -> None:
    said = say("league.unopposed", seat=front.attackers[0].seat, place=world.name(front.target))
    ctx.emit(said, "R5", places=[front.target])


def headline(world: World, front: Front, attacker: int, defender: int | None, won: bool) -> Phrase:
    """Who did what to whom, without its full stop."""
    site = world.name(front.target)
    if front.is_bracket:
        winner, loser = (attacker, defender) if won else (defender, attacker)
        return say("league.bracket", winner=winner, loser=loser, place=site, final=front.settled)
    facts = {"attacker": attacker, "defender": defender, "place": site, "won": won}
    if defender is None:
        return say("league.against_levies", **facts)
    if world.owner(front.target) is None:
        return say("league.contested", **facts)
    capital = world.is_capital(front.target)
    return say("league.against_owner", capital=capital, betrayal=front.betrayal, **facts)


def fought(world: World, bout: Bout, ctx: Ctx) -> None:
    front, (attacker, defender), won = bout.front, bout.seats, bout.fight.attacker_won
    sizes = [warbands.total(world, army) for army in bout.armies]
    line = say(
        "league.result",
        headline=headline(world, front, attacker, defender, won),
        sizes=sizes[:: 1 if won else -1] if world.owner(front.target) and bout.fight.rounds else [],
        # A day has many skirmishes with levies, and only its surprises are worth a sentence.
        colour=None if defender is None and won else _colour(world, bout),
    )
    ctx.emit(line, "C35" if front.betrayal else "C29", places=[front.target])
    recap = _recap(world, bout)
    sides = tuple(seat for seat in bout.seats if seat)
    world.state.recaps.append(Recap(world.state.day, front.target, sides, recap))
    working = clash.working(bout.fight, attacker, defender or say("league.levies"), world.options)
    ctx.emit(recap, clash.ROUNDS.id, places=[front.target], quiet=True, working=working)


def _colour(world: World, bout: Bout) -> Phrase:
    """The one thing worth saying about how it went."""
    fight, side = bout.fight, 0 if bout.fight.attacker_won else 1
    if not fight.rounds:
        return say("league.colour.undefended")
    army, left, rounds = bout.armies[side], fight.left[side], len(fight.rounds)
    standing = [name for name, hp in zip(army, left, strict=True) if hp]
    if not standing:
        return say("league.colour.both_fell", rounds=rounds)
    hero = max(standing, key=lambda name: world.figures[name].price())
    share = 100 * sum(left) // warbands.total(world, army)
    if any(fight.left[1 - side]):
        return say(
            "league.colour.night", rounds=rounds, left=[sum(left), sum(fight.left[1 - side])]
        )
    if share <= _NARROW and len(standing) == 1 and not world.options.free_lists:
        wounded = sum(left) < world.figures[hero].cost
        return say("league.colour.last_one", rounds=rounds, hero=hero, wounded=wounded)
    if 4 * warbands.strength(world, army) <= 3 * warbands.strength(world, bout.armies[1 - side]):
        return say("league.colour.upset", rounds=rounds)
    leader = None if world.figures[hero].rarity == "common" else hero
    return say("league.colour.fight", rout=share >= _ROUT, rounds=rounds, hero=leader)


def _recap(world: World, bout: Bout) -> Phrase:
    fight, ground, sides = bout.fight, bout.front.ground.get(bout.seats[0]), []
    for side, (seat, army) in enumerate(zip(bout.seats, bout.armies, strict=True)):
        course = [warbands.total(world, army)]
        for each in fight.rounds:
            course.append(max(0, course[-1] - each.damage[1 - side]))
        sides.append(
            {
                "seat": seat,
                "army": warbands.listed(army, most=5),
                "fortune": fight.fortune[side],
                "ground": ground is not None and ground == seat,
                "walls": side == 1 and any(each.cover for each in fight.rounds),
                "course": course,
            }
        )
    winner = bout.seats[0 if fight.attacker_won else 1]
    return say("league.recap", place=world.name(bout.front.target), winner=winner, sides=sides)
