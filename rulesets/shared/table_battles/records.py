"""Who has won, drawn and lost in a table game, and what a club brings with it when it moves in."""

from rulesets.kernel.positions import Column, Survey
from rulesets.kernel.prompts import Answer
from rulesets.kernel.text import count, empire
from rulesets.shared import superseded
from rulesets.shared.table_battles import perks
from rulesets.shared.table_battles.battle import AnyBattle, AnyBattles, Result
from rulesets.shared.table_battles.news import Ctx

_FATES = ("Won", "Drawn", "Lost")
_MAX_BATTLES = 999
COLUMNS = (
    Column("Perk", "what its holder gets in every battle, in your words", "perks bonus"),
    Column("Won", "with Drawn and Lost, an empire's battles so far, on any of its rows", "wins"),
    Column("Drawn", "", "draws"),
    Column("Lost", "", "losses"),
)
_HEADER = (
    *("Day", "Site", "Attacker", "Defender", "Winner", "Settled by"),
    *("Attacker points", "Defender points", "Attacker score", "Defender score"),
)


def add(battles: AnyBattles, result: Result, ctx: Ctx) -> None:
    """A corrected result takes the place of the first."""
    if ctx.options.at_table and superseded.keeps_results(ctx.options):
        kept = (each for each in battles.results if not 0 < each.battle == result.battle)
        battles.results = [*kept, result]


def of_battle(battle: AnyBattle, day: int, winner: int, *, by_dice: bool) -> Result:
    verdict = battle.verdict
    assert verdict is not None
    return Result(
        battle.number,
        day,
        battle.site,
        battle.sides,
        battle.points,
        None if verdict.drawn else winner,
        "dice" if by_dice else "walkover" if verdict.winner else "table",
        verdict.score,
    )


def tally(battles: AnyBattles, seat: int) -> tuple[int, int, int]:
    winners = [result.winner for result in battles.results if seat in result.sides]
    won, drawn, before = winners.count(seat), winners.count(None), battles.earlier.get(seat)
    more = before or (0, 0, 0)
    return won + more[0], drawn + more[1], len(winners) - won - drawn + more[2]


def in_standings(battles: AnyBattles, seat: int) -> str:
    won, drawn, lost = tally(battles, seat)
    return f" · won {won}, drawn {drawn}, lost {lost}" if won or drawn or lost else ""


def sheet(battles: AnyBattles) -> Answer:
    rows: list[tuple[str | int, ...]] = [_HEADER]
    for each in sorted(battles.results, key=lambda result: (result.day, result.battle)):
        winner = empire(each.winner) if each.winner else "Draw"
        numbers = (*(each.points or ("", "")), *(each.score or ("", "")))
        rows.append((each.day, each.site, *map(empire, each.sides), winner, each.how, *numbers))
    return Answer(f"The results of {count(len(battles.results), 'battle')}.", sheet=rows)


def move_in(battles: AnyBattles, survey: Survey) -> None:
    survey.each("Perk", lambda plot, text: battles.perks.update({plot.place: perks.checked(text)}))
    won, drawn, lost = (survey.numbers(name, _MAX_BATTLES) for name in _FATES)
    for seat in sorted({*won, *drawn, *lost}):
        battles.earlier[seat] = won.get(seat, 0), drawn.get(seat, 0), lost.get(seat, 0)


def cells(battles: AnyBattles, place: str, seat: int | None) -> dict[str, object]:
    """`seat` is the empire whose own figures go on this row."""
    fates = dict(zip(_FATES, tally(battles, seat), strict=True)) if seat else {}
    return {"Perk": battles.perks.get(place), **fates}
