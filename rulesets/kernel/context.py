"""All that rules can reach beyond their own state."""

from collections.abc import Iterable
from datetime import datetime
from typing import Generic, Literal, TypeVar, get_args

from msgspec import Struct

from rulesets.kernel.board import Board
from rulesets.kernel.dice import Dice, Rng
from rulesets.kernel.events import Button, Event, Thread
from rulesets.kernel.forms import CLOCK
from rulesets.kernel.options import Options
from rulesets.kernel.prompts import Prompt
from rulesets.kernel.wording import Phrase

OptionsT = TypeVar("OptionsT", bound=Options)
_LOTS = 10**9
Level = Literal["easy", "normal", "hard"]
"""How well a computer plays. All three have the same rules, dice and view as a person."""
LEVELS: tuple[Level, ...] = get_args(Level)


class Table(Struct, Generic[OptionsT], frozen=True):
    """What everybody at a game knows from the start."""

    board: Board
    options: OptionsT
    seats: tuple[int, ...]


class Founding(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What a new seat asked for, by names from the ruleset's `starts` and `races`."""

    start: str = ""
    race: str = ""
    again: bool = False
    """Its player has lost an empire in this game already."""
    level: Level = "normal"
    """Of the computer that plays it."""


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    winners: tuple[int, ...]
    ended_by: Literal["victory", "time", "master", "concession"]


class Context(Generic[OptionsT]):
    """One move's surroundings. Rules refuse before they roll, emit or change anything."""

    def __init__(
        self,
        table: Table[OptionsT],
        now: datetime,
        dice: Dice,
        hidden_seed: bytes,
        holds: tuple[int, ...] = (),
        computers: Iterable[int] = (),
    ) -> None:
        self.table = table
        self.board = table.board
        self.options = table.options
        self.now = now
        self.holds = holds
        """The seats played by the game master who is acting."""
        self.computers = frozenset(computers)
        """The seats that no person plays, and that cannot come to a real table."""
        self.foundings: dict[int, Founding] = {}
        """For the seats that this move adds."""
        self.events: list[Event] = []
        self.dawned = False
        self.reseeded = False
        """The dice period ends with this move, as it does at every dawn."""
        self.result: Result | None = None
        self._dice = dice
        self._hidden_seed = hidden_seed
        self._rolls_told = 0

    def roll(self, purpose: str, sides: int, seat: int = CLOCK) -> int:
        """A fair number from 1 to `sides`. It goes with the next event, to its audience."""
        return self._dice.roll(purpose, sides, seat)

    def initiative(self, seats: Iterable[int]) -> list[int]:
        """The seats in a freshly drawn order."""
        return sorted(sorted(seats), key=lambda seat: -self.roll("initiative", _LOTS, seat))

    def hidden(self, key: str) -> Rng:
        """The same stream for the same key all game long, from a seed revealed only at the end."""
        return Rng(self._hidden_seed, f"rules|{key}")

    def emit(
        self,
        phrase: Phrase,
        clause: str,
        *,
        to: int | Iterable[int] | None = None,
        places: Iterable[str] = (),
        quiet: bool = False,
        ping: Iterable[int] = (),
        buttons: Iterable[Prompt | Button] = (),
        thread: Thread | None = None,
        working: Phrase | None = None,
    ) -> None:
        """Tell everyone, or only the seats `to`. See `Event` for the rest."""
        audience = None if to is None else (to,) if isinstance(to, int) else tuple(sorted(to))
        rolls = tuple(range(self._rolls_told, len(self._dice.rolls)))
        self._rolls_told += len(rolls)
        offered = tuple(each if isinstance(each, Button) else Button.of(each) for each in buttons)
        self.events.append(
            Event(
                kind=phrase.kind,
                facts=phrase.facts,
                clause=clause,
                audience=audience,
                rolls=rolls,
                places=tuple(places),
                quiet=quiet,
                ping=tuple(ping),
                buttons=offered,
                thread=thread,
                sums=working or "",
            )
        )

    def dawn(self) -> None:
        """End the dice period with this move, and post its public events with the map."""
        self.dawned = self.reseeded = True

    def finish(self, winners: Iterable[int], ended_by: Literal["victory", "time"]) -> None:
        """End the game. The last dispatch names the winners."""
        self.result = Result(tuple(sorted(winners)), ended_by)
        self.dawn()
