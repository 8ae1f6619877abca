"""What a game of Deluxe remembers."""

from typing import Literal

import msgspec
from msgspec import Struct, field

from rulesets.deluxe.model.actions import Order, Withdrawal
from rulesets.deluxe.model.units import Kind, Tech
from rulesets.kernel.wording import Words

GARRISON = 0
"""The seat of the units that belong to nobody."""

Phase = Literal["purchase", "attack", "combat", "move", "place"]
Casualty = Kind | Literal["loaded transport"]


class Record(Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Piece(Record):
    """One unit. Everything after `cargo` is forgotten when its turn ends."""

    kind: Kind
    seat: int
    cargo: tuple["Piece", ...] = ()
    route: tuple[str, ...] = ()
    """Everywhere that it has been this turn, if it has moved."""
    halted: bool = False
    fought: bool = False
    raiding: bool = False
    beach: str = ""
    """Where a transport and its troops are to land in combat."""
    unloaded: int = 0
    """The load that a transport has put ashore."""


class Power(Record):
    cash: int
    techs: tuple[Tech, ...] = ()


class Battle(Record):
    place: str
    defender: int
    origins: tuple[str, ...] = ()
    """The neighbouring places that attackers marched or sailed in from."""
    stop_at: int | None = None
    rounds: int = 0
    landed: bool = False
    blockaded: bool = False
    """Its landing has had to fight its way through at sea."""
    attacker_lost: tuple[Kind, ...] = ()
    defender_lost: tuple[Kind, ...] = ()


class Report(Record):
    """A line of the dispatch that follows the turn."""

    words: Words = field(name="text")
    clause: str
    places: tuple[str, ...] = ()


class Turn(Record):
    seat: int
    held: tuple[str, ...]
    """The territories held when the turn began."""
    budget: int
    """What can still be spent. Plunder taken this turn cannot."""
    phase: Phase = "purchase"
    researched: bool = False
    bought: list[Kind] = []
    unplaced: list[Kind] = []
    built: dict[str, int] = {}
    """How many units each factory has made."""
    launched: list[tuple[str, str]] = []
    """The sea of each new ship, and the factory that it counts against for now."""
    battles: list[Battle] = []
    rocket: str = ""
    orders: list[Words | None] = []
    """What can still be taken back. A step to the next phase has no words."""
    reports: list[Report] = []
    arrows: list[tuple[str, str]] = []
    taken: list[str] = []
    skirmishes: list[Battle] = []
    """Finished battles with garrisons, which the dispatch sums up in a line."""


class Position(Record):
    """The table as anybody can see it."""

    powers: dict[int, Power]
    capitals: dict[str, int] = {}
    """Each capital, and the seat that founded it."""
    owners: dict[str, int] = {}
    pieces: dict[str, list[Piece]] = {}
    order: list[int] = []
    round: int = 1
    turn: Turn | None = None
    late_picks: list[int] = []
    """The seats that are paid for picking their capitals late."""

    def techs(self, seat: int | None) -> tuple[Tech, ...]:
        """A garrison has none."""
        return self.powers[seat].techs if seat else ()

    def copy(self) -> "Position":
        return _DECODER.decode(msgspec.msgpack.encode(self))


_DECODER = msgspec.msgpack.Decoder(Position)


class Auction(Record):
    prize: Literal["capital", "order"]
    bidders: list[int]
    """Those still without the prize. During the bidding, the first is the one to speak."""
    rolled: bool = False
    high: int = 0
    leader: int = 0
    passes: int = 0
    picker: int = 0
    """The winner who has yet to pick a capital."""
    proxies: list[int] = []
    """Those for whom the bot may bid."""
    waits: int = 0


class LossOrder(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    land: tuple[Casualty, ...] = ("infantry", "armour", "fighter", "bomber")
    sea: tuple[Casualty, ...] = (
        "transport",
        "submarine",
        "fighter",
        "bomber",
        "carrier",
        "battleship",
        "loaded transport",
    )
    withdraw: Withdrawal = "when_helpless"
    keep_one: bool = True


class Secrets(Record):
    """What only one seat knows."""

    maximum: int | None = None
    wishes: list[str] = []
    losses: LossOrder = field(default_factory=LossOrder)
    losses_at: dict[str, LossOrder] = {}

    def loss_order(self, place: str) -> LossOrder:
        return self.losses_at.get(place, self.losses)


class Aftermath(Record):
    """The last turn, as the map shows it."""

    seat: int
    arrows: list[tuple[str, str]]
    taken: list[str]


class State(Record):
    position: Position
    secrets: dict[int, Secrets]
    auction: Auction | None = None
    checkpoint: Position | None = None
    """The position after the last die, from which `orders` lead to the present one."""
    orders: list[Order] = []
    aftermath: Aftermath | None = None
