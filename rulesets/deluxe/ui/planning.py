"""A turn before it is played: the odds of suggested attacks, and what could not be paid for."""

from rulesets.deluxe.computer import computer
from rulesets.deluxe.model.actions import Attack, Fight
from rulesets.deluxe.model.state import Secrets, State
from rulesets.deluxe.model.units import UNITS
from rulesets.deluxe.model.view import View
from rulesets.deluxe.rules import orders, production
from rulesets.deluxe.ui.forecast import outlook, verdict
from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action
from rulesets.kernel.planning import Planning


def _known_state(view: View) -> State | None:
    """A bid is met by the others' secret maximums, so an auction is never rehearsed."""
    if not view.my_turn():
        return None
    secrets = {seat: view.secrets if seat == view.seat else Secrets() for seat in view.table.seats}
    return State(view.position, secrets, aftermath=view.aftermath)


def _quote(view: View, action: Action, after: View | None) -> str | None:
    war = view.my_turn()
    if war is None or not isinstance(action, Fight):
        return None
    return "".join(f"\n{outlook(view, war, battle)}" for battle in war.turn.battles)


def _ticket(view: View, action: Action, after: View | None) -> str:
    if not (after and isinstance(action, Attack) and (war := after.my_turn())):
        return ""
    battle = war.battle_at(action.target) if action.mission == "battle" else None
    return verdict(after, war, battle) if battle else ""


def _adviser(view: View, rng: Rng) -> list[Action]:
    """The computer fights round by round, which would be a tap for each."""
    war = view.my_turn()
    return [Fight("every_battle") if war and orders.must_fight(war) else computer(view, rng)]


def _too_dear(view: View) -> dict[str, int]:
    war = view.my_turn()
    if war is None or war.turn.phase != "purchase" or not production.may_spend(war):
        return {}
    prices = {unit.name: war.rules.cost(kind, war.power.techs) for kind, unit in UNITS.items()}
    return {name: price for name, price in prices.items() if price > war.turn.budget}


PLANNING = Planning(
    known_state=_known_state, quote=_quote, ticket=_ticket, adviser=_adviser, too_dear=_too_dear
)
