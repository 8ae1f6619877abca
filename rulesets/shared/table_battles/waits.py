"""How long each stage of a battle lasts, and for whom it waits."""

from datetime import timedelta

from rulesets.kernel.ruleset import Deadline
from rulesets.shared.battle_options import BattleOptions
from rulesets.shared.table_battles.battle import AnyBattle, AnyBattles
from rulesets.shared.table_battles.forms import BattleTimeout


def deadlines(battles: AnyBattles, options: BattleOptions) -> list[Deadline]:
    return [_deadline(battle, options) for battle in battles.open]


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
            return Deadline(
                key, timeout, label, seats, after=timedelta(hours=options.list_hours), thread=thread
            )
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
