"""All that a game of Strongholds remembers."""

from typing import Literal

from msgspec import Struct, field

from rulesets.shared.clash import Role
from rulesets.shared.table_battles import Battles
from rulesets.strongholds.model.catalogue import Fort, Item, Size
from rulesets.strongholds.model.options import StrongholdsOptions

LineOrder = Literal["cheapest", "dearest", "guards", "raiders", "archers"]
Refuge = Literal["origin", "strongest", "stronghold"]


class Stored(Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Feat(Struct, frozen=True, forbid_unknown_fields=True, array_like=True):
    day: int
    place: str
    won: bool


class Mini(Stored):
    id: str
    """Its owner's own count while hidden. That would tell on the army's size, so a veteran gets
    a new one from the count of all veterans: `V7`."""
    kind: str
    value: int
    role: Role
    size: Size
    place: str
    revealed: bool = False
    name: str = ""
    figure: str = ""
    figure_cost: int = 0
    stats: str = ""
    earned: int = 0
    battles: int = 0
    wins: int = 0
    feats: tuple[Feat, ...] = ()
    """Its latest battles."""
    fled: bool = False
    """It has retreated during this close."""
    bought: dict[str, int] = {}
    """The victory points that have gone on each stat, where the game is played so."""

    @property
    def label(self) -> str:
        return self.name or f"{self.kind} {self.id}"


class March(Stored, tag="march"):
    path: tuple[str, ...]
    """From where it stands to where it is going."""
    minis: tuple[str, ...]
    siege: int = 0
    boats: int = 0
    goal: str = ""
    """Where reinforcements are bound, if this leg does not get them there."""


class Project(Stored, tag="project"):
    item: Item
    sites: tuple[str, ...]
    """One territory, or both ends of a road."""
    days_left: int
    count: int = 1
    value: int = 0
    role: Role | None = None
    size: Size | None = None

    def cost(self, options: StrongholdsOptions) -> int:
        return self.count * (self.value or options.work(self.item).cost)


class Promotion(Stored, tag="promotion"):
    mini: str
    shares: tuple[int, ...]
    """The points to take from each purse."""
    stat: str = ""


Order = March | Project | Promotion


class Purse(Stored):
    """The victory points from one battle, and who may have them."""

    place: str
    points: int
    minis: tuple[str, ...]


class Realm(Stored):
    """One side. Rivals see only its revealed minis, and the fields down to `out`."""

    territories: int = 0
    unaccounted: int = 0
    """Its starting army and income, less all it has revealed. Anybody could work this out."""
    out: bool = False
    home: str = ""
    minis: dict[str, Mini] = field(default_factory=dict)
    recruited: int = 0
    bank: int = 0
    boats: dict[str, int] = field(default_factory=dict)
    siege: dict[str, int] = field(default_factory=dict)
    projects: list[Project] = field(default_factory=list)
    purses: list[Purse] = field(default_factory=list)
    orders: list[Order] = field(default_factory=list)
    journeys: list[March] = field(default_factory=list)
    """During a close, the legs that reinforcements have just marched."""
    sightings: dict[str, int] = field(default_factory=dict)
    """The enemy points that its watch towers counted at dawn."""
    came_from: dict[str, str] = field(default_factory=dict)
    """For each territory entered during this close, the one before."""
    wishes: tuple[str, ...] = ()
    line: LineOrder = "cheapest"
    retreat_below: int = 40
    refuge: Refuge = "origin"


class Front(Stored):
    """A territory with more than one side in it."""

    place: str
    defender: int
    challengers: list[int]
    """The first two fight next, and their winner goes to the back."""
    last_stand: bool = False
    """The challengers came here in retreat."""
    rounds: int = 0
    table_battle: int | None = None


class Outcome(Struct, frozen=True, forbid_unknown_fields=True):
    """How a battle ended. The loser's living minis retreat, and the winner's hold."""

    winner: int
    dead: tuple[str, ...] = ()


class State(Stored):
    lanes: dict[str, tuple[str, ...]]
    """Every port, with those that its boats can reach."""
    homes: tuple[str, ...]
    realms: dict[int, Realm]
    day: int = 1
    phase: Literal["homes", "orders", "battles", "over"] = "orders"
    done: set[int] = field(default_factory=set)
    control: dict[str, int] = field(default_factory=dict)
    forts: dict[str, list[Fort]] = field(default_factory=dict)
    roads: dict[str, list[str]] = field(default_factory=dict)
    veterans: int = 0
    """How many minis have ever been revealed."""
    initiative: list[int] = field(default_factory=list)
    fronts: list[Front] = field(default_factory=list)
    routed: list[tuple[int, str]] = field(default_factory=list)
    """The beaten sides that have yet to leave their battlefields."""
    table: Battles[None, Outcome] = field(default_factory=Battles)
    battlefields: list[str] = field(default_factory=list)
    assaults: list[tuple[int, str, str]] = field(default_factory=list)
    """Who attacked at the last close, from which territory, and which."""
    changed: list[str] = field(default_factory=list)
    """What changed hands at the last close."""
    granted: list[str] = field(default_factory=list)
    """Set aside for the next newcomer."""
