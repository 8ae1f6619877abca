"""`margrave simulate`."""

import asyncio
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Annotated

import msgspec
import typer
from rich.console import Console
from rich.progress import Progress

from bot.cli.map import read_map
from bot.cli.rules import GameOptions, RuleSets, chosen
from bot.manage.board_choice import OwnBoard, needs_of
from bot.offline.simulation import Report, Simulation
from maps.custom.fitting import fit
from rulesets.kernel.context import LEVELS, Level
from rulesets.kernel.engine.discovery import ruleset_named
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import AnyRuleset
from rulesets.kernel.text import count, listing, plain

USUAL_PLAYERS = 4


def simulate(
    ruleset: Annotated[str, typer.Argument(help="Which game, such as planets.")],
    players: Annotated[int, typer.Option(help="How many players.")] = USUAL_PLAYERS,
    seed: Annotated[int, typer.Option(help="The first game's seed; each next is one more.")] = 1,
    days: Annotated[int | None, typer.Option(help="End by standings on this day.")] = None,
    games: Annotated[int, typer.Option(min=1, help="How many games.")] = 1,
    board: Annotated[
        Path | None, typer.Option("--map", metavar="BOARD", help="Play on this imported map.")
    ] = None,
    option: GameOptions = None,
    sets: RuleSets = None,
    random: Annotated[int, typer.Option(min=0, help="The last N seats play at random.")] = 0,
    level: Annotated[
        list[str] | None,
        typer.Option(metavar="SEAT=LEVEL", help="A seat plays easy, normal or hard: 2=hard."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="A folder for one game's pictures and campaign.json.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
) -> None:
    """Play games between computer players."""
    rules = ruleset_named(ruleset)
    values = chosen(rules, sets, [*(option or ()), *[f"length={days}"] * (days is not None)])
    own = _fitted(board, rules) if board else None
    simulation = Simulation(rules, players, values, random, own, _levels(level or []))
    if out:
        _prepare(out, games)
    reports = _play(simulation, range(seed, seed + games), out)
    print(msgspec.json.encode({"games": reports}).decode() if json else _prose(reports))


def _levels(typed: list[str]) -> dict[int, Level]:
    levels: dict[int, Level] = {}
    for each in typed:
        seat, _, name = (part.strip() for part in each.lower().partition("="))
        level = next((level for level in LEVELS if level == name), None)
        if not (seat.isdecimal() and level):
            raise Refusal(
                f"--level takes a seat and {listing(LEVELS, 'or')}, such as 2=hard, not “{each}”."
            )
        if levels.setdefault(int(seat), level) != level:
            raise Refusal(f"--level gives seat {int(seat)} two levels.")
    return levels


def _fitted(path: Path, rules: AnyRuleset) -> OwnBoard:
    needs, imported = needs_of(rules), read_map([path])
    atlas, notes = fit(imported, needs)
    own = OwnBoard(imported.name, msgspec.json.encode(atlas), len(imported.lands), notes)
    typer.echo(plain(str(own), {}), err=True)
    return own


def _prepare(folder: Path, games: int) -> None:
    if games > 1:
        raise Refusal("--out records one game, so it cannot go with --games.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot make the folder {folder}: {error.strerror}.") from None


def _play(simulation: Simulation, seeds: range, out: Path | None) -> list[Report]:
    length = simulation.options["length"]
    reports: list[Report] = []
    with Progress(console=Console(stderr=True)) as bar:
        task = bar.add_task(simulation.ruleset.title, total=len(seeds))

        def on_day(day: int) -> None:
            bar.update(task, completed=len(reports) + (day - 1) / length)

        for seed in seeds:
            if out:
                reports.append(asyncio.run(simulation.record(seed, out, on_day)))
            else:
                reports.append(simulation.play(seed, on_day))
        on_day(1)
    return reports


def _prose(reports: list[Report]) -> str:
    wins = Counter(seat for report in reports for seat in report.winners)
    if len(reports) == 1:
        how = "by victory" if reports[0].ended_by == "victory" else "on the standings"
        seats = listing(f"seat {seat}" for seat in sorted(wins))
        return f"Won by {seats} {how} after {count(reports[0].days, 'day')}."
    victories = sum(report.ended_by == "victory" for report in reports)
    return "\n".join(
        [
            f"{len(reports)} games, {victories} ended by victory, "
            f"median length {median(report.days for report in reports):g} days.",
            *(f"Seat {seat} won {n} ({n / len(reports):.0%})." for seat, n in sorted(wins.items())),
        ]
    )


def register(app: typer.Typer) -> None:
    app.command()(simulate)
