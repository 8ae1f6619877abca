"""Whether Fealty is a fair contest, from simulated games. Exits 1 if a target is missed.

python -m benchmarks.fealty [duels|colours|farmer] [GAMES]
"""

import sys
from collections import Counter
from collections.abc import Callable, Mapping
from copy import copy
from statistics import mean, stdev

from rulesets.fealty import RULESET, chain, standings, statecraft, stewardship
from rulesets.fealty.actions import Align, Concede, Refuse, Swear
from rulesets.fealty.outlook import Outlook
from rulesets.kernel.autoplay import Playout, choose
from rulesets.kernel.board import Board
from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action, Done

PLAYERS = 12
Script = Callable[[Outlook, Action], Action]
"""A seat's move, given its view and what the computer would do."""


def farmer(view: Outlook, usual: Action) -> Action:
    """Turns Grey for the armies, takes only from nature, and never swears or yields."""
    if isinstance(usual, Concede):
        return Refuse(usual.empire)
    if reply := statecraft.answer(view, Rng(b"")):
        return reply
    if view.me.colour == "white" and isinstance(usual, Align | Swear):
        return Align("grey")
    return stewardship.next_order(view, wars=False) or Done()


def proud(view: Outlook, usual: Action) -> Action:
    """The computer, except that it neither swears nor yields."""
    if isinstance(usual, Concede):
        return Refuse(usual.empire)
    return (stewardship.next_order(view) or Done()) if isinstance(usual, Swear) else usual


def finish(
    playout: Playout,
    scripts: Mapping[int, Script],
    watch: Callable[[int, Action], None] = lambda seat, action: None,
) -> int:
    """Play to the end, and return the longest chain of command at any dawn."""
    game, deepest = playout.game, 0
    while not game.ledger.result:
        if not (awaited := game.awaited()):
            playout.wait()
            deepest = max(deepest, *chain.levels(game.state.world).values())
            continue
        seat, action = awaited[0], choose(game, awaited[0])
        if seat in scripts:
            action = scripts[seat](game.view(seat), action)
        watch(seat, action)
        playout.act(seat, action)
    return deepest


def duels(games: int) -> bool:
    won = 0
    for seed in range(games):
        playout, seat = Playout(RULESET, Board({}), 2, seed), 1 + seed % 2
        list(playout.run(random_seats=[3 - seat]))
        won += _winners(playout) == (seat,)
    print(f"The computer beat a random player in {won} of {games} games.")
    return won >= 0.9 * games


def colours(games: int) -> bool:
    wins: Counter[str] = Counter()
    deep, gains = 0, []
    for seed in range(games):
        playout = Playout(RULESET, Board({}), PLAYERS, seed)
        depth, gain = _with_a_second_thought(playout)
        deep += depth >= 2
        gains += gain
        wins.update({playout.game.state.world.empires[s].colour for s in _winners(playout)})
    error = stdev(gains) / len(gains) ** 0.5
    print(f"Wins in {games} games: {', '.join(f'{c} {n}' for c, n in wins.most_common())}.")
    print(f"A chain two deep formed in {deep}.")
    print(
        f"The player who first made one gained {mean(gains):.0f} ± {error:.0f} points by it "
        f"(standard error), and gained in {sum(gain > 0 for gain in gains)} of {len(gains)}."
    )
    return max(wins.values()) <= games / 2 and deep > games / 2 and mean(gains) > 2 * error


def farming(games: int) -> bool:
    won = 0
    for seed in range(games):
        playout, seat = Playout(RULESET, Board({}), PLAYERS, seed), 1 + seed % PLAYERS
        finish(playout, {seat: farmer})
        won += seat in _winners(playout)
    print(f"The farmer won {won} of {games} games; its share is {games / PLAYERS:.1f}.")
    return won <= games / PLAYERS


def _with_a_second_thought(playout: Playout) -> tuple[int, list[int]]:
    """Where a player first makes a chain two deep, the game also goes on with them left free."""
    forks: list[tuple[int, Playout]] = []

    def watch(seat: int, action: Action) -> None:
        if forks or not isinstance(action, Swear | Concede):
            return
        empires = playout.game.state.world.empires
        if empires[seat].vassals or (isinstance(action, Concede) and empires[action.empire].lords):
            forks.append((seat, twin := copy(playout)))
            twin.game = playout.game.copy()

    depth, gains = finish(playout, {}, watch), []
    for seat, twin in forks:
        finish(twin, {seat: proud})
        sworn, free = (standings.scores(one.game.state.world)[seat] for one in (playout, twin))
        gains.append(sworn - free)
    return depth, gains


def _winners(playout: Playout) -> tuple[int, ...]:
    assert playout.game.ledger.result
    return playout.game.ledger.result.winners


if __name__ == "__main__":
    trials = {"duels": duels, "colours": colours, "farmer": farming}
    names = sys.argv[1:2] or list(trials)
    results = [trials[name](int(sys.argv[2]) if sys.argv[2:] else 100) for name in names]
    sys.exit(not all(results))
