"""Battles on a real table: what the players are told, and what they may report."""

from rulesets.kernel.prompts import Prompt
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire, listing
from rulesets.kernel.wording import Phrase, lines, say
from rulesets.shared import superseded, table_battles
from rulesets.shared.battle_options import SMALLEST_BATTLE
from rulesets.shared.table_battles import Paper, perks
from rulesets.shared.table_battles.clauses import FREE_LISTS
from rulesets.strongholds.model.actions import BattleReport, EnterResult
from rulesets.strongholds.model.catalogue import FORTS
from rulesets.strongholds.model.state import Mini, Outcome
from rulesets.strongholds.model.world import Ctx, World, worth
from rulesets.strongholds.rules import phrases, shorthand
from rulesets.strongholds.rules.fighting.battles import Bout

DRAW = 0
"""As the `winner` of a report."""
_MAX_LISTED = 60


def is_for_the_table(bout: Bout) -> bool:
    options = bout.world.options
    lesser, greater = sorted(worth(bout.force(seat)) for seat in bout.sides)
    lopsided = options.auto_ratio is not None and greater >= lesser * options.auto_ratio
    return options.at_table and not lopsided


def open_battle(bout: Bout, ctx: Ctx) -> None:
    world, front = bout.world, bout.front
    front.table_battle = number = world.state.table.opened + 1
    table_battles.open_battle(
        world.state.table,
        ctx,
        front.place,
        *bout.sides,
        _terms(bout),
        follow_on=front.last_stand or front.rounds > 0,
        out=world.state.realms.keys() - set(world.living()),
        reporting=report_prompt(number, world.name(front.place)),
        points=points_of(bout),
    )
    for seat in bout.sides if world.options.fog == "full" else ():
        if own := perks.of_sides(world.state.table, world.state.control, [seat]):
            ctx.emit(own, FREE_LISTS.id, to=seat)


def known_holders(world: World) -> dict[str, int]:
    """Perks would tell what full fog hides, so there each side hears only of its own."""
    return {} if world.options.fog == "full" else world.state.control


def points_of(bout: Bout) -> tuple[int, ...]:
    """With free lists, each side's minis stand for an army of one of the club's sizes."""
    worths, options = [worth(bout.force(seat)) for seat in bout.sides], bout.world.options
    if not options.free_lists:
        return tuple(worths)
    sizes = options.free_sizes
    scale = min(sizes[0] / SMALLEST_BATTLE, sizes[-1] / max(worths))
    return tuple(min(sizes, key=lambda size: abs(size - each * scale)) for each in worths)


def report_prompt(number: int, site: str) -> Prompt:
    ask = ("my_dead", "their_dead", "winner")
    return Prompt(say("shared.report_button", site=site), BattleReport, {"battle": number}, ask)


def bout_of(world: World, number: int) -> Bout:
    return Bout.at(world, next(f for f in world.state.fronts if f.table_battle == number))


def fallen(bout: Bout, seat: int, typed: tuple[str, ...]) -> list[Mini]:
    return shorthand.pick(
        typed, bout.force(seat), f"of {empire(seat)} in this battle", bout.world.options.garrison
    )


def could_win(bout: Bout, seat: int, dead: list[Mini]) -> bool:
    """Somebody must be left to win, but the defender keeps a field where nobody is."""
    ids = {mini.id for mini in dead}
    standing = [side for side in bout.sides if any(m.id not in ids for m in bout.force(side))]
    return seat in (standing or [bout.defender])


def report(world: World, seat: int, action: BattleReport, ctx: Ctx) -> None:
    battle = world.state.table.fought_by(seat, action.battle)
    table_battles.report(battle, seat, _account(bout_of(world, battle.number), seat, action), ctx)


def enter(world: World, _: int, action: EnterResult, ctx: Ctx) -> None:
    """With no dead named, a side's own report of that result supplies them."""
    battle = world.state.table.of_today(action.battle)
    dead = action.attacker_dead, action.defender_dead
    told = BattleReport(battle.number, action.winner, *dead)
    paper = _account(bout_of(world, battle.number), battle.attacker, told)
    for own in () if any(dead) else battle.reports.values():
        if (own.content.winner, own.drawn) == (paper.content.winner, paper.drawn):
            paper = own
    table_battles.enter(world.state.table, battle, paper, ctx)


def _account(bout: Bout, seat: int, action: BattleReport) -> Paper[Outcome]:
    if action.winner not in (DRAW, *bout.sides):
        raise Refusal(f"The winner is {listing(map(empire, bout.sides), 'or')}, or it is a draw.")
    winner = action.winner or bout.defender
    dead = fallen(bout, seat, action.my_dead) + fallen(bout, bout.other(seat), action.their_dead)
    if not could_win(bout, winner, dead):
        raise Refusal(f"{empire(winner)} cannot hold the field with all its minis dead.")
    if bout.is_last_stand(loser := bout.other(winner)):
        dead += bout.force(loser)
    outcome = Outcome(winner, tuple(sorted({mini.id for mini in dead})))
    tolls = [_toll(bout, outcome, side) for side in bout.sides]
    said = lines(say("strongholds.verdict", winner=action.winner), *tolls)
    return Paper(
        outcome, said, action.winner == DRAW and superseded.keeps_results(bout.world.options)
    )


def _toll(bout: Bout, outcome: Outcome, seat: int) -> Phrase:
    dead, living = bout.fates(outcome, seat)
    return say(
        "strongholds.toll",
        seat=seat,
        dead=phrases.roll_call(dead, _MAX_LISTED) if dead else None,
        living=len(living),
        held=seat == outcome.winner,
        points=bout.points(outcome, seat),
    )


def _terms(bout: Bout) -> Phrase:
    world, terms, free = bout.world, [], bout.world.options.free_lists
    for seat, points in zip(bout.sides, points_of(bout), strict=True):
        force = bout.force(seat)
        names = phrases.roll_call(force, _MAX_LISTED)
        terms.append(say("strongholds.side", seat=seat, worth=points, minis=names, free=free))
        if bout.is_last_stand(seat):
            terms.append(say("strongholds.last_stand", seat=seat))
    for fort in FORTS:
        if bout.fort and world.has(bout.front.place, fort):
            terms.append(say("strongholds.walls", fort=fort, **world.options.walls(fort)._asdict()))
    if bout.siege:
        terms.append(
            say("strongholds.siege", weapons=bout.siege, damage=world.options.siege_damage)
        )
    held = perks.of_sides(world.state.table, known_holders(world), bout.sides)
    return lines(*terms, held, None if free else say("strongholds.use_sheets"))
