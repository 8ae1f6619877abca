"""The answer to something that cannot be done."""


class Refusal(Exception):
    """Says what is wrong and what would work, in marked text. Nothing has changed."""
