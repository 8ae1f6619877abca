"""Who fights whom over a territory, and battles that the dice fight."""

from rulesets.league.model.figures import LEVY, POINTS
from rulesets.league.model.state import Army, Front
from rulesets.league.model.world import Ctx, World
from rulesets.league.rules import draft, reports
from rulesets.shared import clash

Pairing = tuple[int, int | None]
"""An attacker and a defender: the higher seed in a bracket, or None for the levies."""


def seed(world: World, front: Front, ctx: Ctx) -> None:
    front.seeds = draft.roll_off((warband.seat for warband in front.attackers), "seeding", ctx)
    reports.seeded(world, front, ctx)


def pairings(front: Front) -> list[Pairing]:
    """The next round. The top seeds have byes, as many as leave a power of two."""
    if not front.is_bracket:
        return [(front.attackers[0].seat, front.defender)]
    byes = 2 ** (len(front.seeds) - 1).bit_length() - len(front.seeds)
    playing = front.seeds[byes:]
    return [(playing[-1 - at], playing[at]) for at in range(len(playing) // 2)]


def roll_for_ground(front: Front, attacker: int, defender: int, ctx: Ctx) -> int:
    """Who picks the battle map. A defender has more dice, but not in a bracket."""
    dice = 1 if front.is_bracket else ctx.options.map_dice
    sides = ctx.options.map_die_sides
    while True:
        ours = ctx.roll("map", sides, attacker)
        theirs = max(ctx.roll("map", sides, defender) for _ in range(dice))
        if ours != theirs:
            front.ground[attacker] = attacker if ours > theirs else defender
            return front.ground[attacker]


def army_of(world: World, front: Front, seat: int | None) -> Army:
    if seat is None:
        levy = POINTS if world.options.free_lists else LEVY
        return (levy.name,) * (front.size // world.options.filler)
    return (front.defence or ()) if seat == front.defender else front.warband(seat).figures


def record(front: Front, attacker: int, defender: int | None, *, attacker_won: bool) -> None:
    if not front.is_bracket:
        front.settled, front.victor = True, attacker if attacker_won else None
        return
    assert defender is not None
    front.seeds.remove(defender if attacker_won else attacker)
    if len(front.seeds) == 1:
        front.settled, front.victor = True, front.seeds[0]


def fight_with_dice(
    world: World, front: Front, attacker: int, defender: int | None, ctx: Ctx
) -> None:
    def side(seat: int | None) -> clash.Side:
        bonus = world.options.ground_power if seat and front.ground.get(attacker) == seat else 0
        figures = (world.figures[name] for name in army_of(world, front, seat))
        return clash.Side(
            seat or 0, [clash.Figure(f.cost, f.power + bonus, f.role) for f in figures]
        )

    fort = world.options.capital_fort if world.is_capital(front.target) else 0
    fought = clash.fight(side(attacker), side(defender), ctx.roll, world.options, fort=fort)
    record(front, attacker, defender, attacker_won=fought.attacker_won)
    armies = army_of(world, front, attacker), army_of(world, front, defender)
    reports.fought(world, reports.Bout(front, (attacker, defender), armies, fought), ctx)


def fight_out(world: World, front: Front, ctx: Ctx) -> None:
    """All of a territory's battles at once, with nobody at a table."""
    if front.is_bracket:
        seed(world, front, ctx)
    elif front.defender is None and world.options.neutral == "free":
        record(front, front.attackers[0].seat, None, attacker_won=True)
        reports.unopposed(world, front, ctx)
    while not front.settled:
        for attacker, defender in pairings(front):
            if defender and army_of(world, front, defender):
                roll_for_ground(front, attacker, defender, ctx)
            fight_with_dice(world, front, attacker, defender, ctx)
