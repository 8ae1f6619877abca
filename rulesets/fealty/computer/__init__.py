"""The computer's round of orders. Its colours, oaths and alliances are the diplomat's."""

from rulesets.fealty.computer import budget
from rulesets.fealty.computer.manner import MANNERS
from rulesets.fealty.model.view import Outlook
from rulesets.kernel.context import Level
from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action


def computer(view: Outlook, rng: Rng, level: Level = "normal") -> Action:
    return budget.next_action(view, MANNERS[level])
