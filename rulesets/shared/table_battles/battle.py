"""What is on record about the battles being fought. Lists and reports are each game's own."""

from collections.abc import Collection
from typing import Any, Generic, Literal, Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from rulesets.kernel.events import Button, Thread
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire, listing
from rulesets.kernel.wording import Phrase, Words, say

T = TypeVar("T")
ListT = TypeVar("ListT")
ReportT = TypeVar("ReportT")

Stage = Literal["muster", "play", "overtime", "reported", "disputed"]
Finding = Literal["attacker", "defender", "dice"]
"""Whose report stands in a dispute, if either."""

Night = Literal["none", "coming", "results", "over"]
"""How far the day's club night is, if it has one. In `results` it waits for late ones."""

MAX_REPORTS = 2


class Paper(Struct, Generic[T], frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A list or a report, and how it reads. Equal contents agree."""

    content: T
    words: Words = field(name="text")
    drawn: bool = False
    score: tuple[int, ...] = ()
    """The attacker's and the defender's. Like `drawn`, it is only for the record."""


class Verdict(Struct, Generic[ReportT], frozen=True, forbid_unknown_fields=True):
    """A `report` stands, the `winner` has a walkover, it is `carried` over, or Clash decides."""

    report: ReportT | None = None
    winner: int | None = None
    carried: bool = False
    drawn: bool = False
    score: tuple[int, ...] = ()

    @classmethod
    def upholding(cls, paper: Paper[ReportT]) -> Self:
        return cls(paper.content, drawn=paper.drawn, score=paper.score)


class Result(Struct, frozen=True, forbid_unknown_fields=True, array_like=True):
    """One line of the campaign's record. Each pair is the attacker's, then the defender's."""

    battle: int
    """0 for one that never came to a table."""
    day: int
    site: str
    sides: tuple[int, int]
    points: tuple[int, ...]
    winner: int | None
    """None for a draw."""
    how: Literal["table", "walkover", "dice"]
    score: tuple[int, ...] = ()


class Battle(Struct, Generic[ListT, ReportT], forbid_unknown_fields=True):
    number: int
    place: str
    site: str
    """The place's name."""
    attacker: int
    defender: int
    stage: Stage
    follow_on: bool
    unplayed: Literal["auto", "defender", "carry"]
    jury: tuple[int, ...]
    threaded: bool
    report_button: Button
    """The game's own, kept until play begins."""
    lists: dict[int, Paper[ListT]] = field(default_factory=dict)
    locked: set[int] = field(default_factory=set)
    ready: set[int] = field(default_factory=set)
    want_dice: set[int] = field(default_factory=set)
    want_time: set[int] = field(default_factory=set)
    reports: dict[int, Paper[ReportT]] = field(default_factory=dict)
    filed: list[int] = field(default_factory=list)
    """Who made each report so far."""
    votes: dict[int, Finding] = field(default_factory=dict)
    verdict: Verdict[ReportT] | None = None
    points: tuple[int, ...] = ()
    """What the attacker and the defender may bring."""
    nightly: bool = False
    """It is for club night, and has no time of its own."""

    @property
    def sides(self) -> tuple[int, int]:
        return self.attacker, self.defender

    @property
    def title(self) -> Phrase:
        return say("shared.battle", site=self.site, attacker=self.attacker, defender=self.defender)

    @property
    def thread(self) -> Thread | None:
        return Thread(f"battle:{self.number}", self.title) if self.threaded else None

    @property
    def in_play(self) -> bool:
        return self.stage in ("play", "overtime")

    def require_lists(self) -> None:
        if self.stage == "muster":
            raise Refusal(f"The battle of {self.site} begins once both lists are locked.")

    def require_play(self) -> None:
        if not self.in_play:
            raise Refusal(f"The battle of {self.site} has already been reported.")

    def require_own_voice(self, seat: int, holds: Collection[int]) -> None:
        if self.other(seat) in holds:
            raise Refusal(
                f"You are {empire(seat)}'s opponent here, so you cannot agree to anything as its "
                "proxy. Report from your own seat: that stands unless it is disputed."
            )

    def report_against(self, seat: int) -> Paper[ReportT]:
        """The other side's report, which this one may confirm or dispute."""
        if (other := self.other(seat)) not in self.reports:
            raise Refusal(f"{empire(other)} has not reported from {self.site}.")
        return self.reports[other]

    def other(self, seat: int) -> int:
        return self.defender if seat == self.attacker else self.attacker

    def author(self, finding: Finding) -> int | None:
        return {"attacker": self.attacker, "defender": self.defender}.get(finding)

    def may_report(self, seat: int) -> bool:
        tries = self.filed.count(seat)
        return seat in self.sides and self.stage != "muster" and tries < MAX_REPORTS


AnyBattle = Battle[Any, Any]


class Battles(Struct, Generic[ListT, ReportT], forbid_unknown_fields=True):
    open: list[Battle[ListT, ReportT]] = field(default_factory=list)
    opened: int = 0
    settled: list[Battle[ListT, ReportT]] = field(default_factory=list)
    """Those of today whose results can still be corrected."""
    night: Night = "none"
    results: list[Result] = field(default_factory=list)
    earlier: dict[int, tuple[int, int, int]] = field(default_factory=dict)
    """Each seat's wins, draws and losses from before the campaign moved in."""
    perks: dict[str, str] = field(default_factory=dict)
    """By territory."""

    def of(self, seat: int | None) -> list[Battle[ListT, ReportT]]:
        return [battle for battle in self.open if seat in battle.sides]

    def numbered(self, number: int) -> Battle[ListT, ReportT]:
        for battle in self.open:
            if battle.number == number:
                return battle
        others = listing(f"{battle.number} ({battle.site})" for battle in self.open)
        raise Refusal(f"Battle {number} is not being fought. Open now: {others or 'none'}.")

    def of_today(self, number: int) -> Battle[ListT, ReportT]:
        """Open, or still to be corrected."""
        return next((b for b in self.settled if b.number == number), None) or self.numbered(number)

    def keep(self, battle: Battle[ListT, ReportT]) -> None:
        """Leave a settled battle open to correction. `take_settled` gives it again after one."""
        battle.reports = {}
        self.settled.append(battle)

    def decide(self, battle: Battle[ListT, ReportT], verdict: Verdict[ReportT]) -> None:
        if battle in self.settled:
            self.settled.remove(battle)
            self.open.append(battle)
        battle.verdict = verdict

    def fought_by(self, seat: int, number: int) -> Battle[ListT, ReportT]:
        battle = self.numbered(number)
        if seat not in battle.sides:
            raise Refusal(f"You are not in the battle of {battle.title}.")
        return battle

    def take_settled(self) -> list[Battle[ListT, ReportT]]:
        """Remove the battles that have a verdict, for the game to carry out."""
        settled = [battle for battle in self.open if battle.verdict]
        self.open = [battle for battle in self.open if not battle.verdict]
        return settled

    def seen_by(self, seat: int | None) -> Self:
        """Without the lists that are still another side's secret."""
        shown = [
            replace(battle, lists={s: paper for s, paper in battle.lists.items() if s == seat})
            if battle.stage == "muster"
            else battle
            for battle in self.open
        ]
        return replace(self, open=shown)


AnyBattles = Battles[Any, Any]
