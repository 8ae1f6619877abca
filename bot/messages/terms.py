"""What an invitation says of a game, which has to follow the game's options and its map."""

from datetime import timedelta
from typing import Any

from bot.campaign import Campaign
from bot.messages.markup import clip, markdown
from bot.messages.posts import Post
from rulesets.kernel.calendar import DAY, spell_period, weekdays_of
from rulesets.kernel.engine import reading
from rulesets.kernel.options import TIMETABLE, Options
from rulesets.kernel.text import code, count, listing
from rulesets.shared.battle_options import BattleOptions
from rulesets.shared.table_battles import waits

_TITLE, _ROOM, _MAP = "## ", "For ", "The map is "


def heading(campaign: Campaign) -> str:
    return _TITLE + markdown(" · ".join(dict.fromkeys([campaign.title, campaign.ruleset.title])))


def timetable(options: Any) -> str:
    """A game's pace, in words."""
    span = "24 hours" if options.period == DAY else spell_period(options.period)
    if options.in_turns:
        rounds = f" The game is {count(options.length, 'round')} long." if options.length else ""
        if options.close_at and options.period % DAY == 0:
            when = f"{'on' if weekdays_of(options.close_at) else 'at'} {options.close_at}"
            return f"Players take turns, and each runs out {when} {options.zone}.{rounds}"
        return f"Players take turns of up to {span}.{rounds}"
    name = options.period_name
    pace = f"Each {name} lasts {span}"
    if isinstance(options, BattleOptions) and options.club_night:
        lead = count(waits.lead(options) // timedelta(hours=1), "hour")
        pace = f"Battles are due every {options.close_at} {options.zone}, and orders {lead} before"
    elif weekdays_of(options.close_at):
        pace = f"Orders close every {options.close_at} {options.zone}"
    elif options.period % DAY == 0 and options.close_at:
        pace += f" and closes at {options.close_at} {options.zone}"
    elif options.close_at:
        pace += f" (the closing time of {options.close_at} applies only to whole days)"
    length = f" The game is {count(options.length, name)} long." if options.length else ""
    return f"{pace}.{length}"


def room_and_pace(campaign: Campaign) -> str:
    players = campaign.ruleset.players
    room = f"{_ROOM}{players[0]} to {players[-1]} players"
    each = campaign.ruleset.seats_each(campaign.options) if campaign.game else 1
    if computers := sum(seat.is_computer for seat in campaign.seats) // each:
        room += f", with {count(computers, 'computer')} seated"
    return markdown(f"{room}. {timetable(campaign.options)}{_house_rules(campaign.options)}")


def _house_rules(options: Options) -> str:
    fields = options.fields()
    own = [
        f"{code(name)} {clip(reading.spell(fields[name], value), 30)}"
        for name, value in options.differences().items()
        if fields[name].ask.topic != TIMETABLE.title
    ]
    return f" House rules: {listing(own, most=6)}." if own else ""


def correction(campaign: Campaign) -> Post:
    return Post(room_and_pace(campaign), corrects=True)


def corrected(invitation: str, line: str) -> str:
    """With `line` in place of the one on the same subject."""
    lines = invitation.split("\n")
    at = next(n for n in reversed(range(len(lines))) if lines[n].startswith(_ROOM))
    if line.startswith(_TITLE):
        lines[0] = line
    elif line.startswith(_ROOM):
        lines[at] = line
    else:
        lines[at + 1 : at + 1 + lines[at + 1].startswith(_MAP)] = [line]
    return "\n".join(lines)
