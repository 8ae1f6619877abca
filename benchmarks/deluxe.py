"""The Deluxe computer, from simulated games: `python -m benchmarks.deluxe [GAMES] [TRIAL...]`."""

import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from statistics import median

from maps import boards
from rulesets.deluxe import RULESET
from rulesets.kernel.autoplay import Playout
from rulesets.kernel.board import Board

ROUNDS = 40
TRIALS = {
    "random-world": ("world", 2, (2,)),
    "random-small": ("small", 2, (2,)),
    "three-small": ("small", 3, ()),
    "five-world": ("world", 5, ()),
}
"""The map, the number of seats, and those that play at random."""


@cache
def board(name: str) -> Board:
    return boards.build(RULESET.plan(RULESET.options(map=name), 2), 0).board


def games(trial: str, number: int) -> Iterator[tuple[Playout, bool]]:
    """Each finished game, and whether a computer made a landing in it."""
    name, seats, at_random = TRIALS[trial]
    for seed in range(number):
        playout, landed = Playout(RULESET, board(name), seats, seed, {"length": ROUNDS}), False
        for _ in playout.run(at_random):
            turn = playout.game.state.position.turn
            if turn and turn.seat not in at_random:
                landed |= any("by sea" in order and "Attack" in order for order in turn.orders)
        yield playout, landed


def report(trial: str, number: int) -> None:
    by_seat, by_order = Counter[int](), Counter[int]()
    rounds, landings = [], 0
    for playout, landed in games(trial, number):
        result, position = playout.game.ledger.result, playout.game.state.position
        assert result
        landings += landed
        rounds += [position.round] * (result.ended_by == "victory")
        if len(result.winners) == 1:
            by_seat[result.winners[0]] += 1
            by_order[position.order.index(result.winners[0]) + 1] += 1

    def shares(wins: Counter[int]) -> str:
        return ", ".join(f"{wins[n] / number:.0%}" for n in range(1, TRIALS[trial][1] + 1))

    print(f"{trial}, {number} games of at most {ROUNDS} rounds")
    print(
        f"  ended in victory: {len(rounds) / number:.0%}, in round {median(rounds or [0])} (median)"
    )
    print(f"  wins by seat: {shares(by_seat)}; by turn order: {shares(by_order)}")
    print(f"  a computer attacked from the sea: {landings / number:.0%}")


if __name__ == "__main__":
    for each in sys.argv[2:] or TRIALS:
        report(each, int(sys.argv[1]) if sys.argv[1:] else 100)
