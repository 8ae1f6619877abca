"""Rolling the dice: large battles go round by round, and are broken off when they turn."""

from collections import Counter

from rulesets.deluxe.computer.staff import SKIRMISH, Staff
from rulesets.deluxe.model.actions import Fight, Retreat
from rulesets.deluxe.model.state import Battle
from rulesets.deluxe.rules.battles import LAND, SEA, due_battles, stage

_LOST_CAUSE = 0.25


def fight(staff: Staff) -> Fight | Retreat:
    war = staff.war
    watched = [battle for battle in war.turn.battles if _worth_watching(staff, battle)]
    if not watched:
        return Fight("every_battle")
    battle = next((each for each in due_battles(war) if each in watched), None)
    if battle is None:
        return Fight("to_the_end")
    force = Counter(piece.kind for piece in war.attackers(battle.place))
    if battle.rounds and staff.odds(force, staff.defence_of(battle.place)) < _LOST_CAUSE:
        return Retreat()
    return Fight("one_round", battle.place)


def _worth_watching(staff: Staff, battle: Battle) -> bool:
    """Nobody can retreat from a landing, and there is no point when the game hangs on it."""
    return (
        staff.doctrine.thorough
        and stage(staff.war, battle) in (SEA, LAND)
        and len(staff.war.enemies(battle.place)) > SKIRMISH
        and not staff.last_chance(battle.place)
    )
