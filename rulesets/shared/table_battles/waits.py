"""How long each stage of a battle lasts, and for whom it waits."""

from datetime import timedelta

from rulesets.kernel.ruleset import Deadline
from rulesets.shared.table_battles.battle import AnyBattle, AnyBattles
from rulesets.shared.table_battles.forms import BattleTimeout

MUSTER = timedelta(hours=24)
PLAY = timedelta(days=7)
FOLLOW_ON = timedelta(hours=72)
OVERTIME = ANSWER = timedelta(hours=48)
WARNING = timedelta(hours=24)


def deadlines(battles: AnyBattles) -> list[Deadline]:
    return [_deadline(battle) for battle in battles.open]


def awaited(battle: AnyBattle) -> tuple[int, ...]:
    match battle.stage:
        case "muster":
            return tuple(seat for seat in battle.sides if seat not in battle.locked)
        case "reported":
            return tuple(seat for seat in battle.sides if seat not in battle.reports)
        case "disputed":
            return tuple(seat for seat in battle.jury if seat not in battle.votes)
    return tuple(seat for seat in battle.sides if seat not in battle.want_dice)


def _deadline(battle: AnyBattle) -> Deadline:
    key, timeout = f"battle:{battle.number}:{battle.stage}", BattleTimeout(battle.number)
    seats, site, thread = awaited(battle), battle.site, battle.thread
    match battle.stage:
        case "muster":
            label = f"Lists for {site} are due"
            return Deadline(key, timeout, label, seats, after=MUSTER, thread=thread)
        case "disputed":
            # A vote is a favour, so nobody is chased for it or marked absent.
            label = f"The dispute over {site} ends"
            return Deadline(key, timeout, label, asked=seats, after=ANSWER)
        case "reported":
            key, after = f"{key}:{len(battle.filed)}", ANSWER
            label = f"The report from {site} becomes final"
        case "overtime":
            label, after = f"Extra time at {site} ends", OVERTIME
        case "play":
            extended = len(battle.want_time) == len(battle.sides)
            label = f"The battle of {site} {'goes into extra time' if extended else 'is due'}"
            after = FOLLOW_ON if battle.follow_on else PLAY
    return Deadline(key, timeout, label, seats, after=after, remind=WARNING, thread=thread)
