"""A game is this record of functions. Its folder's `__init__` offers one as `RULESET`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Generic, TypeVar

from msgspec import Struct

from rulesets.kernel.adjustments import Adjustment
from rulesets.kernel.board import Board, BoardNeeds, BoardPlan
from rulesets.kernel.context import Context, Level, OptionsT, Table
from rulesets.kernel.dice import Gauge, Rng, Roll, by_face
from rulesets.kernel.events import Thread
from rulesets.kernel.forms import Action, Form, Query
from rulesets.kernel.names import Choice
from rulesets.kernel.options import Options
from rulesets.kernel.planning import Planning
from rulesets.kernel.positions import Sheet
from rulesets.kernel.prompts import Answer, Briefing, Prompt, Summary
from rulesets.kernel.scene import Scene
from rulesets.kernel.wording import Words

StateT = TypeVar("StateT", bound=Struct)
ViewT = TypeVar("ViewT")


class Clause(Struct, frozen=True):
    """One rule in our own words: a clause of the source (`C3`) or a ruling of ours (`R3`)."""

    id: str
    title: str
    text: str
    """A template over the options: `Dubs buy {dubs}.`"""

    def under(self, options: Options) -> "Clause":
        """As it reads in a game with these options."""
        return Clause(self.id, options.word(self.title), options.word(self.text))


class Deadline(Struct, frozen=True):
    """A wait, and the default that ends it. The kernel keeps its time, from when it first appears.

    Everything here is public.
    """

    key: str
    """Never used for another wait in the same game: `close:7`."""
    action: Action
    """What the clock does when time is up. It must end this wait."""
    label: str
    """Reads on into a time: `Day 7 closes`."""
    waiting: tuple[int, ...] = ()
    """Seats that are not yet done. They are reminded, and absent if they do nothing."""
    asked: tuple[int, ...] = ()
    """Seats with an offer to answer. Only computers are hurried by this."""
    after: timedelta | None = None
    """How long it lasts. None is a day by the game's calendar, which may close early."""
    share: float = 1.0
    """The part of that time after which it falls due."""
    minor: bool = False
    """A step on the way: never announced, reminded of or missed, and `/gm close` runs past it."""
    excused: bool = False
    """Whoever lets it pass is reminded, but is not absent."""
    remind: timedelta | None = None
    """How long before the end to remind, if not the usual."""
    thread: Thread | None = None
    """Where to remind, if not in the game's channel."""
    room: timedelta | None = None
    """Ties it to club night: the first usual close that is at least this far off."""
    before: timedelta = timedelta()
    """How long before that night it falls due."""


class Reading(Struct, frozen=True):
    """What a post asks for."""

    action: Action
    summary: str
    """The order in a few words."""
    doubt: str | None = None
    """None if it can be played at once. Otherwise its author is asked, and told any reason."""
    obstacle: str = ""
    """Why a doubtful one could not be played anyway."""
    verb: str = "Roll"
    """What agreeing to it does."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Ruleset(Generic[StateT, OptionsT, ViewT]):
    id: str
    title: str
    pitch: str
    """One line, of 80 characters at most."""
    guide: str
    """How to play, in a few lines. Like a clause, it is a template over the options."""
    players: range
    options: type[OptionsT]
    state: type[StateT]
    actions: Sequence[type[Action]]
    """All that `apply` takes: `Done`, the clock's actions, and `Joined` if ever `joinable`."""
    clauses: Sequence[Clause]

    plan: Callable[[OptionsT, int], BoardPlan]
    """The board for this many seats. It may refuse a number that does not suit the options."""
    setup: Callable[[Context[OptionsT]], StateT]
    apply: Callable[[StateT, int, Any, Context[OptionsT]], None]
    """Change the state in place, or raise a `Refusal` having changed nothing."""
    deadlines: Callable[[StateT, Table[OptionsT]], list[Deadline]]
    view: Callable[[StateT, int | None, Table[OptionsT]], ViewT]
    """All that a seat, or the public (None), may know. It may share parts of the state."""

    summary: Callable[[ViewT], Summary]
    briefing: Callable[[ViewT], Briefing]
    prompts: Callable[[ViewT], list[Prompt]]
    advised: Sequence[Prompt] = ()
    """The buttons whose commands the game's advice names, for a panel that lacks them just then."""
    choices: Callable[[ViewT, type[Form], str, Mapping[str, Any]], list[Choice]]
    """Good values for one field, given any of the others. A `bool` or `Literal` needs none."""
    scene: Callable[[ViewT], Scene]
    computer: Callable[[ViewT, Rng, Level], Action]
    """The next action of a seat that some deadline is `waiting` for or has `asked`."""
    diplomat: Callable[[ViewT, Rng, Level], Action | None] = lambda view, rng, level: None
    """Asked before `computer`: all that makes, answers, honours or breaks a pact. **Suggest**
    never asks it."""

    honours: Callable[[ViewT], list[str]] = lambda view: []
    """Lines for the last dispatch, for what others than the winner have achieved."""
    queries: Sequence[type[Query]] = ()
    answer: Callable[[ViewT, Any], Answer] | None = None
    preview: Callable[[ViewT, Any], Words | None] = lambda view, action: None
    """Odds or advice, and any `warning`, which the panel shows with a button to go ahead."""
    warning: Callable[[ViewT, Any], Words | None] = lambda view, action: None
    """What an action would waste, or do for good. Even a typed one then waits for a go-ahead."""
    revocable: Sequence[type[Action]] = ()
    """Orders that can be taken back, and so need no go-ahead when a name in them is cut short."""
    planning: Planning = Planning()  # noqa: RUF009
    """Arrows, prices and odds before an order is given, and **Suggest**."""
    postscript: Callable[[ViewT, Any], str | None] | None = None
    """Odds or advice under the reply to a typed command, given the view after it."""
    places: Callable[[ViewT], list[Choice]] | None = None
    """The places that have names, for a game whose board does not list them."""
    read_post: Callable[[ViewT, str, Sequence[Choice]], Reading | None] | None = None
    """The order in a post to the bot, given the empires' names. None for chat."""
    read_prose: Callable[[ViewT, str, Sequence[Choice]], Any] | None = None
    """The value of a `prose` field, from what was typed and the empires' names."""
    starts: Callable[[Board], list[Choice]] | None = None
    """The names by which a new seat may ask for a place to start."""
    races: Callable[[OptionsT], list[Choice]] = lambda options: []
    """Those that a new seat picks from, each with its bonus. With none, a race is only a name."""
    joinable: Callable[[ViewT], bool] = lambda view: False
    seats_each: Callable[[OptionsT], int] = lambda options: 1
    """How many seats, numbered in a row, each player holds."""
    day: Callable[[StateT], int] | None = None
    """The summary's day, where the rest of it is too dear to work out for every move."""
    own_maps: BoardNeeds | None = None
    """None for a game that cannot be played on an imported map."""
    fixed_board: bool = False
    """True if a newcomer leaves the board as it is, whatever `plan` says."""
    position: Sheet | None = None
    """How a campaign that is under way moves in from a spreadsheet."""
    seat_colours: bool = True
    """False for a game whose map is coloured by its rules, and not by seat."""
    without_pacts: str = "This game has no alliances."
    by_initiative: Sequence[str] = ()
    """The clauses that a close's initiative can decide, for which `/why` shows that draw."""
    adjustments: Sequence[Adjustment] = ()
    """What `/gm adjust` can change."""
    gauge: Callable[[OptionsT, Roll], Gauge | None] = lambda options, roll: by_face(roll)
    """What a roll counts for in a player's luck, if anything."""

    vet: Callable[[ViewT, Any], None] | None = None
    """Refusals for a seat's new orders only. A replay skips them, so they need no revision."""
    revision: int = 2
    """Raised when the same moves would give other dice, events or state. Never for wording."""
    upgrades: Sequence[Callable[[dict[str, Any]], None]] = ()
    """One step for each change to the stored state's shape, made in place on its plain form."""

    @property
    def forms(self) -> tuple[type[Form], ...]:
        return (*self.actions, *self.queries)


AnyRuleset = Ruleset[Any, Any, Any]
