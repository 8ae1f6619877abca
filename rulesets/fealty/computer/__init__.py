"""The computer player. It answers offers, sees to its politics, and then spends its round."""

from rulesets.fealty.computer import budget, politics
from rulesets.fealty.model.view import Outlook
from rulesets.kernel.context import Level
from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action


def computer(view: Outlook, rng: Rng, level: Level = "normal") -> Action:
    return politics.answer(view) or politics.scheme(view, rng) or budget.next_action(view)
