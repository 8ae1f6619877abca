"""What is stored: the world, which everybody sees, and each seat's secret vault."""

from typing import Literal

from msgspec import Struct, field

from rulesets.fealty.model.actions import Give, Order
from rulesets.fealty.model.alignments import Colour
from rulesets.fealty.model.economy import Item, Terrain
from rulesets.fealty.model.options import FealtyOptions
from rulesets.kernel.context import Context
from rulesets.shared.pacts import Pacts

NATURE = 0
Ctx = Context[FealtyOptions]
Outcome = Literal["taken", "razed", "held"]


class Tile(Struct, forbid_unknown_fields=True, array_like=True, omit_defaults=True, gc=False):
    terrain: Terrain
    owner: int = NATURE
    works: bool = False
    town: bool = False
    walls: int = 0
    castle: bool = False
    razed: bool = False

    def income(self, options: FealtyOptions) -> int:
        built = options.works_yield * self.works + options.town_yield * self.town
        return 0 if self.razed else options.yield_of(self.terrain) + built

    def defence(self, options: FealtyOptions) -> int:
        """Before any army joins it."""
        stone = options.wall_defence * self.walls + options.castle_defence * self.castle
        return options.tile_defence + stone + options.town_defence * self.town


class Empire(Struct, forbid_unknown_fields=True, omit_defaults=True):
    joined: int
    land: list[str] = []
    """Oldest first. Only `land.transfer` changes it, together with each tile's owner."""
    colour: Colour = "white"
    converted: int | None = None
    """The round of its last voluntary conversion."""
    lords: list[int] = []
    """Oldest bond first. Only `chain` changes it, together with each lord's vassals."""
    vassals: list[int] = []
    delegates: bool = False
    factories: int = 0
    vehicles: list[Item] = []
    out: bool = False
    conquests: int = 0
    """Tiles that it has taken from other empires as Black, while those have scored."""


class Offer(Struct, forbid_unknown_fields=True):
    """An oath, a call to surrender or a levy, waiting for its answer or for the close."""

    kind: Literal["oath", "surrender", "levy"]
    sender: int
    to: tuple[int, ...]
    colour: Colour
    """What the vassal would be."""
    day: int
    gold: int = 0
    agreed: list[int] = []

    @property
    def silent(self) -> list[int]:
        return [seat for seat in self.to if seat not in self.agreed]


class Clash(Struct, frozen=True, forbid_unknown_fields=True, array_like=True):
    attacker: int
    defender: int
    tile: str
    outcome: Outcome


class World(Struct, forbid_unknown_fields=True):
    day: int = 1
    over: bool = False
    tiles: dict[str, Tile] = {}
    """Every tile that has ever been within sight of an empire."""
    empires: dict[int, Empire] = {}
    done: set[int] = field(default_factory=set)
    offers: list[Offer] = []
    rebuffs: list[tuple[int, int]] = []
    """Who was refused by whom this round."""
    pacts: Pacts = field(default_factory=Pacts)
    notices: list[tuple[int, int]] = []
    """Alliances that end at the close."""
    clashes: list[Clash] = []
    """Between empires, at the last close."""
    changed: list[str] = []
    """The tiles that changed hands at the last close."""
    ranks: dict[str, dict[int, int]] = {}
    """Places by gold and by armies at the last close. The amounts stay secret."""

    def living(self) -> list[int]:
        return [seat for seat, empire in self.empires.items() if not empire.out]


class Report(Struct, frozen=True, forbid_unknown_fields=True, array_like=True):
    day: int
    gold: int
    armies: int


class Vault(Struct, forbid_unknown_fields=True, omit_defaults=True):
    gold: int = 0
    """As at dawn: orders are paid for at the close."""
    armies: int = 0
    traps: list[str] = []
    orders: list[Order] = []
    promised: list[Give] = []
    """Those of its orders that pay a levy, and so are known to all."""
    gained: int = 0
    """Fees that it has been paid since the dawn, which its own lords tithe at the close."""
    follows: bool = True
    reports: dict[int, Report] = {}
    instructions: dict[int, str] = {}
    """Each lord's latest orders."""


class State(Struct, forbid_unknown_fields=True):
    world: World = field(default_factory=World)
    vaults: dict[int, Vault] = {}
