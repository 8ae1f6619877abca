"""Club night: its pairings, and its end, which waits for no battle."""

from collections.abc import Callable

from rulesets.kernel.calendar import weekdays_of
from rulesets.kernel.wording import say
from rulesets.shared.table_battles import forms, perks, procedure, waits
from rulesets.shared.table_battles.battle import AnyBattles
from rulesets.shared.table_battles.clauses import NIGHT, RESULTS
from rulesets.shared.table_battles.forms import ResultEntry
from rulesets.shared.table_battles.news import Ctx


def begin_day(battles: AnyBattles, ctx: Ctx) -> None:
    """A day keeps the kind of timetable that it began with."""
    battles.night, battles.settled = "coming" if ctx.options.club_night else "none", []


def post_pairings(
    battles: AnyBattles, holders: perks.Holders, entry: type[ResultEntry], ctx: Ctx
) -> None:
    if not (due := [battle for battle in battles.open if battle.threaded and not battle.verdict]):
        return
    night, fighters = battles.night != "none", sorted({seat for b in due for seat in b.sides})
    weekly = night and len(weekdays_of(ctx.options.close_at)) == 1
    said = say(
        "shared.pairings",
        rows=[
            {"site": b.site, "attacker": b.attacker, "defender": b.defender, "points": b.points}
            for b in due
        ],
        night=night,
        by=[ctx.options.close_at, ctx.options.zone] if weekly else [],
        mustering=any(battle.stage == "muster" for battle in due),
        perks=perks.of_sides(battles, holders, fighters),
    )
    ctx.emit(said, RESULTS.id, buttons=[forms.entering(entry)])


def pass_on(battles: AnyBattles, entry: type[ResultEntry], ctx: Ctx) -> None:
    """The night's time is up, or that for its late results."""
    hours = waits.late_hours(ctx.options)
    if battles.night != "coming" or not hours:
        battles.night = "over"
        return
    battles.night = "results"
    for battle in battles.open:
        if battle.stage == "muster":
            procedure.time_out(battle, ctx)
    if missing := [battle for battle in battles.open if not battle.verdict]:
        ctx.emit(
            say("shared.results_due", sites=[battle.site for battle in missing], hours=hours),
            NIGHT.id,
            ping=sorted({seat for battle in missing for seat in waits.awaited(battle)}),
            buttons=[forms.entering(entry)],
        )


def settle_the_rest(battles: AnyBattles, carry_out: Callable[[], None], ctx: Ctx) -> None:
    """Once the night is over, every wait ends, with those of any battles that follow."""
    while battles.night == "over" and battles.open:
        for battle in battles.open:
            while not battle.verdict:
                procedure.time_out(battle, ctx)
        carry_out()


def is_done(battles: AnyBattles) -> bool:
    return battles.night in ("results", "over") and not battles.open
