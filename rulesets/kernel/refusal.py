"""The answer to something that cannot be done."""

from rulesets.kernel.text import code

GAME_OVER = f"This game is over. Make a new one with {code('/game create')}."


class Refusal(Exception):
    """Says what is wrong and what would work, in marked text. Nothing has changed."""
