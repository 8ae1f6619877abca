"""`margrave verify`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.history.volumes import Volumes
from bot.imports.verification import Verification
from rulesets.kernel.journal.chain import Flaw
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import count

WRONG = 1
NOT_REPLAYED = 3
MEGABYTES = 1024


def verify(
    file: Annotated[
        list[Path],
        typer.Argument(help="An exported campaign, such as campaign.json, or all of its parts."),
    ],
) -> None:
    """Replay an exported campaign, and check every roll, order and result in it.

    Exits with 0 if all holds, 1 at the first entry that is wrong, 2 if the file cannot be read,
    and 3 if its chain and dice hold but its moves cannot all be rechecked.
    """
    parts = _gathered(file).opened()
    check = Verification(next(parts), parts)
    try:
        _print_heads(check)
    except Flaw as flaw:
        print(flaw)
        raise typer.Exit(WRONG) from None
    chain, replay = check.chain, check.replay
    entries = count(chain.length, "entry", "entries")
    print(f"The chain of {entries} and {count(chain.checked, 'roll')} hold.")
    if check.archive.scope == "public":
        waiting = f" {count(chain.unchecked, 'roll')} cannot be checked yet." * bool(
            chain.unchecked
        )
        print(f"This is the public record, whose orders are sealed, so none was replayed.{waiting}")
    else:
        print(check.rechecked)
    print("Compare the heads with those in the game's channel: a forger can recompute a chain.")
    if check.archive.scope == "public" or replay.skipped or replay.older:
        raise typer.Exit(NOT_REPLAYED)


def _gathered(files: list[Path]) -> Volumes:
    volumes = Volumes(MEGABYTES)
    for file in files:
        try:
            if not volumes.add(file.read_bytes()):
                raise Refusal(f"{file} and {files[0]} are not parts of one export.")
        except OSError as error:
            raise Refusal(f"Cannot read {file}: {error.strerror}.") from None
    if volumes.missing:
        raise Refusal(f"This export has {volumes.parts} files. Name {volumes.missing} too.")
    return volumes


def _print_heads(check: Verification) -> None:
    day, options = 0, check.ruleset.options
    for link in check.links():
        if link.dawn or link.commitments:
            when = f"{options.day_name} {link.day}{'' if options.in_turns else ' closed'}"
            when = when if link.day else "Start"
            when = "New seed" if not link.dawn else "Rewind" if link.day < day else when
            print(f"{when:<16} entry {link.seq:<6} {check.chain.head}")
        day = link.day


def register(app: typer.Typer) -> None:
    app.command()(verify)
