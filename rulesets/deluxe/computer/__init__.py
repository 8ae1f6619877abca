"""The computer player. It tries its orders on a copy of the position, by the real rules."""

from rulesets.deluxe.computer import (
    bidding,
    bombing,
    marches,
    offensive,
    spending,
    tactics,
    voyages,
)
from rulesets.deluxe.computer.doctrine import DOCTRINES
from rulesets.deluxe.computer.staff import Staff
from rulesets.deluxe.model.actions import Advance
from rulesets.deluxe.model.view import View
from rulesets.deluxe.rules.orders import must_fight
from rulesets.kernel.context import Level
from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action, Done


def computer(view: View, rng: Rng, level: Level = "normal") -> Action:
    war, doctrine = view.my_turn(), DOCTRINES[level]
    if war is None:
        return bidding.bid(view, rng, doctrine)
    if must_fight(war):
        return tactics.fight(Staff(war, rng, doctrine))
    if war.turn.phase == "place":
        return Done()
    staff = Staff(war.copy(), rng, doctrine)
    if war.turn.phase == "purchase":
        if research := spending.experiment(staff):
            return research
        spending.buy(staff)
        staff.give(Advance())
    if staff.war.turn.phase == "attack":  # Also where a person has played the turn this far.
        offensive.attack(staff)
        bombing.strike(staff)
        if not must_fight(staff.war):
            staff.give(Advance())
    else:
        marches.march(staff)
        voyages.sail(staff)
        marches.rebase(staff)
        staff.give(Advance())
        spending.place(staff)
    return staff.orders()
