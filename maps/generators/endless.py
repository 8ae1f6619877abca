"""The board of a game that has no edge. Its rules make tiles as they are needed."""

from maps.atlas import Atlas
from rulesets.kernel.board import Board


def generate(seed: int) -> Atlas:
    return Atlas(Board({}))
