"""The computer player. It answers offers, sees to its politics, and then spends its round."""

from rulesets.fealty import statecraft, stewardship
from rulesets.fealty.outlook import Outlook
from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action


def computer(view: Outlook, rng: Rng) -> Action:
    return statecraft.answer(view) or statecraft.scheme(view, rng) or stewardship.next_action(view)
