"""All that is stored about a game of League."""

from typing import Literal

from msgspec import Struct, field

from rulesets.kernel.wording import Words
from rulesets.league.model.figures import Key
from rulesets.shared.pacts import Pacts
from rulesets.shared.table_battles import Battles

Army = tuple[str, ...]
"""Figures by name, the front of the line first."""
Grade = Literal["plain", "elite"]
Post = Literal["capital", "elsewhere"]


class Call(Struct, frozen=True, forbid_unknown_fields=True):
    """The warband that an order calls for: these figures, or else one built to a grade."""

    size: int
    grade: Grade = "plain"
    figures: Army = ()
    note: str = ""
    """What a free list is, in its player's words."""


class Sortie(Struct, frozen=True, forbid_unknown_fields=True):
    """An attack as it was ordered."""

    target: str
    call: Call
    origin: str | None = None
    prizes: tuple[str, ...] = ()


class Camp(Struct, frozen=True, forbid_unknown_fields=True):
    """An army that has been paid for today, and where it is stationed."""

    place: str
    figures: Army


class Purse(Struct, frozen=True, forbid_unknown_fields=True):
    """What is left of an empire's day."""

    points: int
    camps: tuple[Camp, ...] = ()
    serving: tuple[str, ...] = ()
    """Rares and uniques that have their warband for today."""


class Realm(Struct, forbid_unknown_fields=True):
    capital: str = ""
    lord: int | None = None
    sworn_on: int = 0
    betrayals: int = 0
    joined_on: int = 0
    """A newcomer's first day of orders."""


class Council(Struct, forbid_unknown_fields=True):
    """An empire's secrets."""

    wishes: tuple[str, ...] = ()
    armies: dict[str, Army] = {}
    guards: dict[Post, str] = {}
    """The saved armies that it prefers to defend with."""
    loyal: bool = False
    attacks: list[Sortie] = []
    release: int | None = None
    confidants: set[int] = field(default_factory=set)
    purse: Purse | None = None
    """Once orders have closed."""


class Gift(Struct, frozen=True, forbid_unknown_fields=True):
    giver: int
    taker: int
    points: int


class Volunteer(Struct, frozen=True, forbid_unknown_fields=True):
    seat: int
    call: Call


class Warband(Struct, frozen=True, forbid_unknown_fields=True):
    seat: int
    origin: str
    figures: Army
    prizes: tuple[str, ...] = ()
    note: str = ""


class Front(Struct, forbid_unknown_fields=True):
    """All the fighting over one territory on one day."""

    target: str
    size: int
    attackers: list[Warband]
    defender: int | None = None
    """The owner, or whoever contests unclaimed land."""
    betrayal: bool = False
    defence: Army | None = None
    """None until it has been paid for."""
    seeds: list[int] = []
    """In a bracket, those who are still in it, best first."""
    ground: dict[int, int] = {}
    """For the attacker of each battle, who won the map roll."""
    settled: bool = False
    victor: int | None = None
    """The attacker who won, if one did."""
    betrayal_pct: int = 50
    """As it stood when the attack was made."""
    carried: bool = False
    """It was not played, and is ordered again."""

    @property
    def cap(self) -> int:
        """The most card points that may defend."""
        return self.size * self.betrayal_pct // 100 if self.betrayal else self.size

    @property
    def is_bracket(self) -> bool:
        return len(self.attackers) > 1

    def warband(self, seat: int) -> Warband:
        return next(warband for warband in self.attackers if warband.seat == seat)

    def involves(self, seat: int | None) -> bool:
        return seat is not None and seat in (self.defender, *(w.seat for w in self.attackers))


class Recap(Struct, frozen=True, forbid_unknown_fields=True):
    """A battle that the dice fought, blow by blow."""

    day: int
    place: str
    sides: tuple[int, ...]
    words: Words = field(name="text")


class Capture(Struct, frozen=True, forbid_unknown_fields=True):
    place: str
    taker: int | None
    loser: int | None
    origin: str | None = None
    """Where it was attacked from, unless it was a prize or was cut off."""


class State(Struct, forbid_unknown_fields=True):
    realms: dict[int, Realm]
    councils: dict[int, Council]
    keys: dict[str, Key]
    homes: dict[str, str]
    """Each unique's territory, by its name."""
    draft_order: list[int] = []
    listed: set[int] = field(default_factory=set)
    """Those who have sent a list for the draft."""
    day: int = 0
    phase: Literal["draft", "orders", "battles", "over"] = "draft"
    owners: dict[str, int] = {}
    cut_off: set[str] = field(default_factory=set)
    outposts: set[str] = field(default_factory=set)
    """Drafted out of touch with their capital, and safe until first linked to it."""
    done: set[int] = field(default_factory=set)
    pacts: Pacts = field(default_factory=Pacts)
    """Offers, and what has been agreed for the day that is open to them."""
    allies: list[tuple[int, int]] = []
    """Today's."""
    pacts_for_today: bool = True
    gifts: list[Gift] = []
    volunteers: list[Volunteer] = []
    fronts: list[Front] = []
    battles: Battles[Army, int] = field(default_factory=Battles)
    """On real tables. A report is the seat that won."""
    contests_open: bool = False
    time_up: bool = False
    """A table day has run its time, and closes with its last battle."""
    captures: list[Capture] = []
    recaps: list[Recap] = []
    granted: list[str] = []
    """Set aside for the next newcomer."""
