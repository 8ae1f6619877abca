"""Options that change while a game runs: the timetable at once, house rules at the next dawn."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rulesets.kernel import calendar, clauses
from rulesets.kernel.context import Context
from rulesets.kernel.engine import reading, timekeeping
from rulesets.kernel.engine.controls import Amend
from rulesets.kernel.engine.game import Game
from rulesets.kernel.engine.ledger import Ledger
from rulesets.kernel.options import Options
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, listing
from rulesets.kernel.wording import say, sentences

Values = Mapping[str, Any]
"""Options by name, as they are stored."""


def amend(game: Game, action: Amend, ctx: Context[Any]) -> None:
    options, ledger = game.table.options, game.ledger
    planned = options.with_values(ledger.pending)
    wanted = _checked(game, planned, action.options)
    changed = differences(planned, wanted)
    at_once, later = _split(changed)
    if not changed:
        raise Refusal("That is how it is set already, so nothing was changed.")
    news = sentences(
        say("kernel.timetable_changed", rows=_rows(options, at_once)) if at_once else None,
        say("kernel.rules_to_change", rows=_rows(planned, later)) if later else None,
    )
    hurried = _change_timetable(game, at_once, ctx) if at_once else []
    ledger.pending = differences(game.table.options, wanted)
    ledger.pending_from = game.day()
    ctx.emit(news, clauses.CHANGES.id, ping=hurried)


def at_dawn(game: Game, ctx: Context[Any]) -> None:
    """The close that brings the dawn has gone by the rules under which its orders were given."""
    if not game.ledger.pending or _in_mid_day(game):
        return
    pending, game.ledger.pending = game.ledger.pending, {}
    if not ctx.result:
        rows = _rows(game.table.options, pending)
        _enact(game, pending)
        ctx.emit(say("kernel.rules_changed", rows=rows), clauses.CHANGES.id)


def _in_mid_day(game: Game) -> bool:
    """Table battles get a dispatch of their own, but are fought by the rules of their orders."""
    return not game.table.options.in_turns and game.day() == game.ledger.pending_from


def go_back(game: Game, then: Ledger) -> None:
    """A rewind brings back that dawn's house rules. The timetable stays, as the clock does."""
    _enact(game, rules_at(game, then))
    game.ledger.pending = {}


def rules_at(game: Game, then: Ledger) -> Values:
    """The house rules that were otherwise at an earlier dawn, with their values then."""
    options = game.table.options
    _, rules = _split(game.ledger.original | then.amended)
    return differences(options, options.with_values(rules))


def differences(old: Options, new: Options) -> dict[str, Any]:
    before, after = old.every_value(), new.every_value()
    return {name: value for name, value in after.items() if value != before[name]}


def _split(values: Values) -> tuple[Values, Values]:
    """The timetable's, and the house rules'."""
    timetable = {name: value for name, value in values.items() if name in Options.fields()}
    return timetable, {name: value for name, value in values.items() if name not in timetable}


def _checked(game: Game, planned: Options, values: Values) -> Options:
    rules, seats, fields = game.ruleset, game.ledger.seats, planned.fields()
    for name in values.keys() - fields.keys():
        raise Refusal(f"{rules.title} has no option “{name[:40]}”.")
    wanted = planned.with_values(values)
    changed = differences(planned, wanted)
    for name in changed:
        reading.check(fields[name], getattr(wanted, name))
    fixed = [name for name in changed if fields[name].ask.fixed or fields[name].ask.of == "file"]
    old, new = ((rules.plan(each, seats), rules.seats_each(each)) for each in (planned, wanted))
    if fixed or old != new:
        raise Refusal(
            f"The board and the start are settled, so {listing(map(code, fixed or changed))} "
            "cannot change in a running game."
        )
    if values.get("period", wanted.period) != wanted.period:
        raise Refusal(
            f"The weekdays of {code('close_at')} set the period. Give it a time alone, such as "
            "20:00, to choose another."
        )
    today = game.day()
    if wanted.length is not None and wanted.length < today:
        raise Refusal(
            f"It is {wanted.day_name.lower()} {today} already, so {code('length')} must be {today} "
            f"or more, not {wanted.length}."
        )
    return wanted


def _change_timetable(game: Game, values: Values, ctx: Context[Any]) -> list[int]:
    """Answers whose deadline came nearer."""
    ledger, former = game.ledger, game.table.options
    usual, hour = timekeeping.usual_times(game), calendar.hour_of(ledger.close_at)
    _enact(game, values)
    options = game.table.options
    # With no closing time of its own, a game keeps the moment of the day that it has.
    ledger.close_at = options.close_at or calendar.wall_clock(
        calendar.usual_hour(ctx.now, calendar.DAY, hour, former.zone), options.zone
    )
    return timekeeping.retime(game, usual, ctx.now, interested=bool(ctx.holds))


def _enact(game: Game, values: Values) -> None:
    ledger, former = game.ledger, game.table.options
    game.table = replace(game.table, options=former.with_values(values))
    before = former.every_value()
    ledger.original = {name: before[name] for name in values} | ledger.original
    ledger.amended = {**ledger.amended, **values}


def _rows(former: Options, values: Values) -> list[dict[str, Any]]:
    fields, before = former.fields(), former.every_value()
    return [
        {"name": name, "old": before[name], "new": value, "span": fields[name].ask.of == "period"}
        for name, value in values.items()
    ]
