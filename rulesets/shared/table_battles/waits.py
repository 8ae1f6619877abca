"""How long each stage of a battle lasts, and for whom it waits."""

from datetime import timedelta

from msgspec.structs import replace

from rulesets.kernel.ruleset import Deadline
from rulesets.shared.battle_options import BattleOptions
from rulesets.shared.table_battles.battle import AnyBattle, AnyBattles
from rulesets.shared.table_battles.forms import BattleTimeout, NightOver

_HOUR = timedelta(hours=1)


def deadlines(battles: AnyBattles, options: BattleOptions) -> list[Deadline]:
    timed = (battle for battle in battles.open if not (battle.nightly and battle.in_play))
    # A member who plays on the night and never taps has not been absent.
    return [replace(_deadline(battle, options), excused=battle.nightly) for battle in timed]


def lead(options: BattleOptions) -> timedelta:
    """How long before club night orders close. Nights that are close together shorten it."""
    period = timedelta(minutes=options.period)
    return min(timedelta(hours=options.orders_hours), period - 2 * _margin(options))


def late_hours(options: BattleOptions) -> int:
    """How long after club night results are waited for."""
    spare = timedelta(minutes=options.period) - lead(options) - _margin(options)
    return min(options.results_hours, spare // _HOUR)


def hours_to_answer(options: BattleOptions, usual: int, *, nightly: bool) -> int:
    """For what must be known well before club night: a list, or who contests."""
    return max(1, min(usual, lead(options) // _HOUR // 2)) if nightly else usual


def before_the_night(wait: Deadline, options: BattleOptions) -> Deadline:
    """A wait that ends with the orders."""
    return replace(wait, room=lead(options) + _margin(options), before=lead(options))


def of_the_night(
    battles: AnyBattles, options: BattleOptions, day: int, *, ordering: bool
) -> list[Deadline]:
    """Listed from dawn on, so that it falls on the night which the orders are for."""
    if battles.night == "results":
        label, hours = "The night's results are due", timedelta(hours=late_hours(options))
        return [Deadline(f"results:{day}", NightOver(), label, after=hours)]
    playing = sorted({s for battle in battles.open if battle.in_play for s in awaited(battle)})
    night = Deadline(
        f"night:{day}",
        NightOver(),
        "Club night: battles are due" if battles.open else f"Day {day} closes",
        tuple(playing),
        minor=ordering or (options.early_close and bool(battles.open) and not playing),
        excused=True,
        remind=min(timedelta(hours=options.reminder_hours), lead(options) / 2),
        room=lead(options) + _margin(options),
    )
    return [night] * (battles.night == "coming")


def _margin(options: BattleOptions) -> timedelta:
    """The least time that there is for orders."""
    return min(12 * _HOUR, timedelta(minutes=options.period) / 4)


def awaited(battle: AnyBattle) -> tuple[int, ...]:
    match battle.stage:
        case "muster":
            return tuple(seat for seat in battle.sides if seat not in battle.locked)
        case "reported":
            return tuple(seat for seat in battle.sides if seat not in battle.reports)
        case "disputed":
            return tuple(seat for seat in battle.jury if seat not in battle.votes)
    return tuple(seat for seat in battle.sides if seat not in battle.want_dice)


def days_to_play(battle: AnyBattle, options: BattleOptions) -> int:
    return options.follow_on_days if battle.follow_on else options.battle_days


def _deadline(battle: AnyBattle, options: BattleOptions) -> Deadline:
    key, timeout = f"battle:{battle.number}:{battle.stage}", BattleTimeout(battle.number)
    seats, site, thread = awaited(battle), battle.site, battle.thread
    match battle.stage:
        case "muster":
            label = f"Lists for {site} are due"
            hours = hours_to_answer(options, options.list_hours, nightly=battle.nightly)
            return Deadline(key, timeout, label, seats, after=timedelta(hours=hours), thread=thread)
        case "disputed":
            # A vote is a favour, so nobody is chased for it or marked absent.
            label = f"The dispute over {site} ends"
            return Deadline(
                key, timeout, label, asked=seats, after=timedelta(hours=options.ruling_hours)
            )
        case "reported":
            key, after = f"{key}:{len(battle.filed)}", timedelta(hours=options.answer_hours)
            label = f"The report from {site} becomes final"
        case "overtime":
            label, after = f"Extra time at {site} ends", timedelta(hours=options.extra_hours)
        case "play":
            extended = len(battle.want_time) == len(battle.sides)
            label = f"The battle of {site} {'goes into extra time' if extended else 'is due'}"
            after = timedelta(days=days_to_play(battle, options))
    warning = timedelta(hours=options.reminder_hours)
    remind = warning if warning < after else None
    return Deadline(key, timeout, label, seats, after=after, remind=remind, thread=thread)
