"""Whether the rules would take an action, for menus and the computer."""

from typing import Any

from rulesets.fealty.model import actions
from rulesets.fealty.model.actions import (
    Align,
    Swear,
)
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import alliances, oaths, offers, orders
from rulesets.kernel.forms import Form
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire
from rulesets.shared.pacts import BreakPact


def allowed(view: Outlook, action: Form) -> bool:
    try:
        _check(view, action)
    except Refusal:
        return False
    return True


def vet(view: Outlook, action: Form) -> None:
    """A levy that its vassal is not allowed to pay."""
    if isinstance(action, actions.Levy) and action.empire in view.me.vassals:
        first = view.comes_of_age(action.empire)
        if view.is_newcomer(action.empire):
            raise Refusal(
                f"{empire(action.empire)} is new, and gives no gold before round {first}."
            )


def _check(view: Outlook, action: Any) -> None:
    match action:
        case Align() | Swear():
            oaths.terms(view, action)
        case actions.Agree() | actions.Concede():
            offers.check_yes(view, action)
        case actions.Demand():
            offers.check_demand(view, action.empire)
        case actions.Levy():
            offers.check_levy(view, action.empire)
            vet(view, action)
        case BreakPact():
            alliances.check_notice(view, action.empire)
        case _:
            orders.check(view, action)
