"""A game's options as people type and read them."""

from collections.abc import Mapping
from typing import Any

import msgspec

from bot.campaign import Campaign
from rulesets.kernel.calendar import DAY, spell_period, weekdays_of
from rulesets.kernel.engine import reading
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import AnyRuleset
from rulesets.kernel.text import bold, code, count


def read_options(ruleset: AnyRuleset, typed: Mapping[str, str]) -> dict[str, Any]:
    fields = [(ruleset.options.named(name), text) for name, text in typed.items()]
    for field, _ in fields:
        if field.ask.of == "file":
            upload = code(f"/{ruleset.id} {field.name}")
            raise Refusal(f"The option {field.name} is a file. Upload it with {upload}.")
    return {field.name: msgspec.to_builtins(reading.read(field, text)) for field, text in fields}


def timetable(options: Any) -> str:
    """A game's pace, in words."""
    span = "24 hours" if options.period == DAY else spell_period(options.period)
    if options.in_turns:
        rounds = f" The game is {count(options.length, 'round')} long." if options.length else ""
        return f"Players take turns of up to {span}.{rounds}"
    name = options.period_name
    pace = f"Each {name} lasts {span}"
    if weekdays_of(options.close_at):
        pace = f"Orders close every {options.close_at} {options.zone}"
    elif options.period % DAY == 0 and options.close_at:
        pace += f" and closes at {options.close_at} {options.zone}"
    elif options.close_at:
        pace += f" (the closing time of {options.close_at} applies only to whole days)"
    length = f" The game is {count(options.length, name)} long." if options.length else ""
    return f"{pace}.{length}"


def option_lines(campaign: Campaign) -> list[str]:
    options = campaign.options
    return [
        f"{code(name)} {bold(reading.spell(field, getattr(options, name)))} · {field.ask.help}"
        for name, field in campaign.ruleset.options.fields().items()
    ]
