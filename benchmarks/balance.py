"""The table of docs/balance.md: `python -m benchmarks.balance GAME [TRIAL...] [--games N]`.

The trials are `crowd` (five normal computers), `hard` (duels with normal), `normal` (with easy),
and duels of hard with `random`, `rush`, `turtle` and `expand`. A game's part is its `Study` in
`benchmarks/strategies`. Exits 1 if a bound is missed.

Computers are tuned on seeds below 1000, so the figures come from others.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from importlib import import_module
from statistics import mean, median
from typing import Annotated

import typer

from benchmarks.trials import Study, watch
from rulesets.kernel.context import Level
from tests.support.trials import SERIES, duel

CROWD = 5
FOR_A_POSITION = (0.14, 0.26)
MAX_FOR_ONE_IDEA = 0.30
MAX_FOR_THE_LEADER = 0.70
MIN_FOR_A_LEVEL = 0.70
MIN_IN_A_DICE_RACE = {("planets", "hard"): 0.60}
WEAKER: dict[Level, Level] = {"hard": "normal", "normal": "easy"}
MAX_GAMES = 0.5
"""Rivals must meet early, and land change hands late, in more than this share of games."""
Finding = tuple[str, bool]
"""A line of the report, and whether it is within its bound."""


def crowd(study: Study, seeds: range) -> Iterator[Finding]:
    records = [watch(study, CROWD, seed) for seed in seeds]
    for order in records[0].wins:
        shares = [mean(each) for each in zip(*(r.wins[order] for r in records), strict=True)]
        figures = " ".join(f"{each:.0%}" for each in shares)
        least, most = FOR_A_POSITION
        yield f"wins by {order}: {figures}", least <= min(shares) and max(shares) <= most
    led = mean(record.leader_won for record in records)
    yield f"the leader at half time wins: {led:.0%}", led < MAX_FOR_THE_LEADER
    early = mean(record.met_early for record in records)
    day = median(r.days if r.met_on is None else r.met_on for r in records)
    yield f"rivals meet in the first third: {early:.0%} (median day {day:.0f})", early > MAX_GAMES
    late = [record.late_conquests for record in records]
    moving = mean(map(bool, late))
    text = f"land changes hands in the last third: {moving:.0%} (median {median(late):.0f} places)"
    yield text, moving > MAX_GAMES
    decided, days = mean(r.by_victory for r in records), median(r.days for r in records)
    yield f"days: median {days:.0f}; ended by victory: {decided:.0%}", True
    for kind, times in sorted(sum((r.deals for r in records), Counter[str]()).items()):
        yield f"{kind}: {times / len(records):.1f} a game", True


def duels(study: Study, challenger: str, seeds: range) -> Iterator[Finding]:
    for level, weaker in WEAKER.items():
        if level == challenger:
            won = mean(duel(study.ruleset, level, seed, weaker) for seed in seeds)
            least = MIN_IN_A_DICE_RACE.get((study.ruleset.id, level), MIN_FOR_A_LEVEL)
            yield f"{level} beats {weaker}: {won:.1%}", won >= least
            return
    strategy = None if challenger == "random" else study.strategies[challenger]
    won = mean(duel(study.ruleset, strategy, seed, "hard") for seed in seeds)
    yield f"{challenger} beats hard: {won:.1%}", won <= MAX_FOR_ONE_IDEA


def main(
    game: str,
    trials: Annotated[list[str] | None, typer.Argument()] = None,
    games: int = 200,
    first_seed: int = SERIES,
) -> None:
    study: Study = import_module(f"benchmarks.strategies.{game}").STUDY
    seeds, held = range(first_seed, first_seed + games), True
    print(f"{study.ruleset.title}, {games} games for each trial")
    for trial in trials or ["crowd", *WEAKER, "random", *study.strategies]:
        for text, within in crowd(study, seeds) if trial == "crowd" else duels(study, trial, seeds):
            print(f"  {text}{'' if within else '  MISSED'}", flush=True)
            held &= within
    sys.exit(not held)


if __name__ == "__main__":
    typer.run(main)
