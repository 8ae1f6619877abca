"""Fealty's twelve-player trials: `python -m benchmarks.fealty [colours|farmer] [--games N]`.

Exits 1 if a bound is missed. The five-player games and the duels are in `benchmarks.balance`.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import copy
from statistics import mean, stdev
from typing import Annotated

import typer

from benchmarks.balance import Finding
from benchmarks.strategies.fealty import only_expand
from rulesets.fealty import RULESET
from rulesets.fealty.computer import budget
from rulesets.fealty.model import chain
from rulesets.fealty.model.actions import Concede, Refuse, Swear
from rulesets.fealty.model.alignments import PRIMARIES
from rulesets.fealty.model.state import World
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import honours, standings
from rulesets.kernel.engine.autoplay import Playout, choose
from rulesets.kernel.forms import Action
from rulesets.kernel.text import plain
from tests.support.trials import SERIES, Strategy, share, start

PLAYERS = 12
CHOSEN_BY = 13
"""The round in which everybody has chosen a path."""


def colours(seeds: range) -> Iterator[Finding]:
    wins: Counter[str] = Counter()
    paths: defaultdict[str, list[tuple[float, int]]] = defaultdict(list)
    honoured: Counter[str] = Counter()
    deep, gains = 0, []
    for seed in seeds:
        playout = start(RULESET, PLAYERS, seed)
        depth, gain, taken = _with_a_second_thought(playout)
        deep += depth >= 2
        gains += gain
        world = playout.game.state.world
        for seat, colour in taken.items():
            path = "a primary" if colour in PRIMARIES else colour
            paths[path].append((share(playout.game, seat), _score(playout, seat)))
        honoured.update(list(honours.awards(playout.game.view(None))))
        wins.update(
            {
                world.empires[seat].colour
                for seat in standings.winners(world, playout.game.table.options)
            }
        )
    tally = ", ".join(f"{colour} {n}" for colour, n in wins.most_common())
    yield f"wins by colour: {tally}", max(wins.values()) <= len(seeds) / 2
    for path, ends in sorted(paths.items()):
        won, points = map(mean, zip(*ends, strict=True))
        yield f"{path} in round {CHOSEN_BY}: {len(ends)}, won {won:.1%}, {points:.0f} points", True
    for title, times in honoured.most_common():
        yield f"{plain(title, {})}: given in {times}", True
    yield f"a chain two deep forms in {deep}", deep > len(seeds) / 2
    error, better = stdev(gains) / len(gains) ** 0.5, sum(gain > 0 for gain in gains)
    gained = f"{mean(gains):.0f} ± {error:.0f} points (standard error)"
    yield f"its maker gains {gained}, in {better} of {len(gains)}", mean(gains) > 2 * error


def farmer(seeds: range) -> Iterator[Finding]:
    won = 0.0
    for seed in seeds:
        playout, seat = start(RULESET, PLAYERS, seed), 1 + seed % PLAYERS
        _finish(playout, seat, only_expand)
        won += share(playout.game, seat)
    fair = len(seeds) / PLAYERS
    yield f"the farmer wins {won:g}; its share is {fair:.1f}", won <= fair


def _finish(playout: Playout, seat: int, strategy: Strategy) -> None:
    game = playout.game
    while not game.ledger.result:
        if game.awaited()[:1] == [seat] and (action := strategy(game.view(seat), seat)):
            playout.act(seat, action)
        else:
            playout.step()


def _with_a_second_thought(playout: Playout) -> tuple[int, list[int], dict[int, str]]:
    """The longest chain at any dawn, what its first maker gained over staying free, and the paths
    that were chosen."""
    game, deepest = playout.game, 0
    taken: dict[int, str] = {}
    forks: list[tuple[int, Playout]] = []
    while not game.ledger.result:
        if not (awaited := game.awaited()):
            playout.wait()
            deepest = max(deepest, *chain.levels(game.state.world).values())
            if game.day() == CHOSEN_BY:
                taken = {seat: one.colour for seat, one in game.state.world.empires.items()}
            continue
        seat, action = awaited[0], choose(game, awaited[0])
        if not forks and _deepens(game.state.world, seat, action):
            forks.append((seat, twin := copy(playout)))
            twin.game = game.copy()
        playout.act(seat, action)
    gains = [_score(playout, seat) - _score_if_free(twin, seat) for seat, twin in forks]
    return deepest, gains, taken


def _deepens(world: World, seat: int, action: Action) -> bool:
    if not isinstance(action, Swear | Concede):
        return False
    lord = action.empire if isinstance(action, Concede) else chain.receiver(world, action.empire)
    return bool(world.empires[seat].vassals or world.empires[lord].lords)


def _score_if_free(playout: Playout, seat: int) -> int:
    """The computer plays on, except that in this seat it neither swears nor yields."""

    def proud(view: Outlook, seat: int) -> Action:
        usual = choose(playout.game, seat)
        if isinstance(usual, Concede):
            return Refuse(usual.empire)
        return budget.next_action(view) if isinstance(usual, Swear) else usual

    _finish(playout, seat, proud)
    return _score(playout, seat)


def _score(playout: Playout, seat: int) -> int:
    return standings.scores(playout.game.state.world, playout.game.table.options)[seat]


def main(trials: Annotated[list[str] | None, typer.Argument()] = None, games: int = 200) -> None:
    known, held = {"colours": colours, "farmer": farmer}, True
    print(f"Fealty, {games} games of {PLAYERS} players for each trial")
    for trial in trials or known:
        for text, within in known[trial](range(SERIES, SERIES + games)):
            print(f"  {text}{'' if within else '  MISSED'}", flush=True)
            held &= within
    sys.exit(not held)


if __name__ == "__main__":
    typer.run(main)
