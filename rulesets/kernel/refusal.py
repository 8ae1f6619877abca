"""The answer to something that cannot be done."""

from rulesets.kernel.text import code
from rulesets.kernel.wording import Words

GAME_OVER = f"This game is over. Make a new one with {code('/game create')}."


class Refusal(Exception):
    """Says what is wrong and what would work, in marked text. Nothing has changed."""

    def __init__(self, reason: Words) -> None:
        super().__init__(reason)
        self.reason = reason
        """A phrase, if an event may give it as the reason why an order failed."""
