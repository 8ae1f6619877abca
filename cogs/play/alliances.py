"""`/ally`: pacts, in the games that have them."""

from bot.client import Margrave
from cogs.common import forms
from rulesets.shared.pacts import PACT_ACTIONS


async def setup(bot: Margrave) -> None:
    bot.tree.add_command(
        forms.group_of("ally", "Make and break pacts", PACT_ACTIONS), override=True
    )
