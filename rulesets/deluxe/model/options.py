"""What a game master can choose, and the board that follows from it."""

from collections.abc import Collection, Mapping
from typing import Annotated, ClassVar, Literal

from rulesets.deluxe.model.units import AIRCRAFT, SHIPS, TECHS, TROOPS, Kind, Tech, spell
from rulesets.kernel.board import BoardPlan
from rulesets.kernel.calendar import DAY, HOUR
from rulesets.kernel.options import START, TIMETABLE, Options, Presets, Topic
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, listing

MAX_SIDES = 20
_FACES = (
    *(f"{kind}_{role}" for kind in (*TROOPS, *AIRCRAFT, *SHIPS) for role in ("attack", "defence")),
    *("breakthrough", "jet_defence", "super_sub_attack"),
)
"""The options that name a face of the die."""

LAND = Topic("Land and victory")
PRICES = Topic("Prices")
FIRE = Topic("Attack and defence")
MOVES = Topic("Moving and carrying")
RESEARCH = Topic("Research")


class DeluxeOptions(Options):
    in_turns = True
    day_name = "Round"
    before_revision_2: ClassVar = {"late_pick_ipc": 0}
    presets: ClassVar[Presets] = {
        "quick": {
            "period": HOUR,
            "length": 8,
            "map": "small",
            "starting_ipc": 24,
            "starting_infantry": 4,
            "starting_armour": 2,
        }
    }

    period: Annotated[
        int, TIMETABLE("How long a turn lasts", 10, 14 * DAY, of="period", common=True)
    ] = DAY
    close_at: Annotated[
        str | None,
        TIMETABLE(
            "When turns run out: 20:00, or Thursday 19:00. None for one period after each begins",
            of="time",
            common=True,
        ),
    ] = None
    length: Annotated[
        int | None, TIMETABLE("Rounds until the game ends by standings", 1, 1000, common=True)
    ] = None

    territory_ipc: Annotated[int, LAND("IPC a turn from a territory", 1, 30, common=True)] = 3
    capital_ipc: Annotated[int, LAND("IPC a turn from a capital", 1, 100)] = 10
    capitals_to_win: Annotated[
        int | None, LAND("The capitals that win the game; none for more than half", 2, 6)
    ] = None

    infantry_cost: Annotated[int, PRICES("The price of infantry", 1, 100)] = 3
    armour_cost: Annotated[int, PRICES("The price of armour", 1, 100)] = 5
    fighter_cost: Annotated[int, PRICES("The price of a fighter", 1, 100)] = 12
    bomber_cost: Annotated[int, PRICES("The price of a bomber", 1, 100)] = 15
    transport_cost: Annotated[int, PRICES("The price of a transport", 1, 100)] = 8
    submarine_cost: Annotated[int, PRICES("The price of a submarine", 1, 100)] = 8
    carrier_cost: Annotated[int, PRICES("The price of a carrier", 1, 100)] = 18
    battleship_cost: Annotated[int, PRICES("The price of a battleship", 1, 100)] = 24
    aa_cost: Annotated[int, PRICES("The price of an AA gun", 1, 100)] = 5
    factory_cost: Annotated[int, PRICES("The price of a factory", 1, 100)] = 15

    die_sides: Annotated[int, FIRE("The sides of a die", 4, MAX_SIDES)] = 6
    infantry_attack: Annotated[
        int, FIRE("The highest roll that hits when infantry attacks", 1, MAX_SIDES)
    ] = 1
    infantry_defence: Annotated[
        int, FIRE("The highest roll that hits when infantry defends", 1, MAX_SIDES)
    ] = 2
    armour_attack: Annotated[
        int, FIRE("The highest roll that hits when armour attacks", 1, MAX_SIDES)
    ] = 3
    armour_defence: Annotated[
        int, FIRE("The highest roll that hits when armour defends", 1, MAX_SIDES)
    ] = 2
    fighter_attack: Annotated[
        int, FIRE("The highest roll that hits when a fighter attacks", 1, MAX_SIDES)
    ] = 3
    fighter_defence: Annotated[
        int, FIRE("The highest roll that hits when a fighter defends", 1, MAX_SIDES)
    ] = 4
    bomber_attack: Annotated[
        int, FIRE("The highest roll that hits when a bomber attacks", 1, MAX_SIDES)
    ] = 4
    bomber_defence: Annotated[
        int, FIRE("The highest roll that hits when a bomber defends", 1, MAX_SIDES)
    ] = 1
    transport_attack: Annotated[
        int, FIRE("The highest roll that hits when a transport attacks", 0, MAX_SIDES)
    ] = 0
    transport_defence: Annotated[
        int, FIRE("The highest roll that hits when a transport defends", 1, MAX_SIDES)
    ] = 1
    submarine_attack: Annotated[
        int, FIRE("The highest roll that hits when a submarine attacks", 1, MAX_SIDES)
    ] = 2
    submarine_defence: Annotated[
        int, FIRE("The highest roll that hits when a submarine defends", 1, MAX_SIDES)
    ] = 2
    carrier_attack: Annotated[
        int, FIRE("The highest roll that hits when a carrier attacks", 0, MAX_SIDES)
    ] = 1
    carrier_defence: Annotated[
        int, FIRE("The highest roll that hits when a carrier defends", 1, MAX_SIDES)
    ] = 3
    battleship_attack: Annotated[
        int, FIRE("The highest roll that hits when a battleship attacks", 1, MAX_SIDES)
    ] = 4
    battleship_defence: Annotated[
        int, FIRE("The highest roll that hits when a battleship defends", 1, MAX_SIDES)
    ] = 4
    aa_hits_on: Annotated[
        int, FIRE("The highest roll with which an AA gun hits", 1, MAX_SIDES - 1)
    ] = 1

    infantry_move: Annotated[int, MOVES("The steps that infantry moves", 1, 2)] = 1
    armour_move: Annotated[int, MOVES("The steps that armour moves", 1, 2)] = 2
    fighter_move: Annotated[int, MOVES("The steps that a fighter moves", 2, 10)] = 4
    bomber_move: Annotated[int, MOVES("The steps that a bomber moves", 2, 10)] = 6
    transport_move: Annotated[int, MOVES("The steps that a transport moves", 1, 3)] = 2
    submarine_move: Annotated[int, MOVES("The steps that a submarine moves", 1, 3)] = 2
    carrier_move: Annotated[int, MOVES("The steps that a carrier moves", 1, 3)] = 2
    battleship_move: Annotated[int, MOVES("The steps that a battleship moves", 1, 3)] = 2
    aa_move: Annotated[int, MOVES("The steps that an AA gun moves", 1, 2)] = 1
    transport_hold: Annotated[int, MOVES("The infantry that a transport takes", 1, 6)] = 2
    armour_load: Annotated[int, MOVES("The room that armour takes aboard, in infantry", 1, 6)] = 2
    aa_load: Annotated[int, MOVES("The room that an AA gun takes aboard, in infantry", 1, 6)] = 2
    carrier_deck: Annotated[int, MOVES("The fighters that a carrier takes", 1, 4)] = 2

    tech: Annotated[bool, RESEARCH("Allow research", common=True)] = True
    research_cost: Annotated[int, RESEARCH("The price of a research die", 1, 50)] = 5
    breakthrough: Annotated[
        int, RESEARCH("The lowest roll that finds a technology", 2, MAX_SIDES)
    ] = 6
    jet_defence: Annotated[int, RESEARCH("The defence of a fighter with jets", 1, MAX_SIDES)] = 5
    rocket_range: Annotated[int, RESEARCH("The steps that a rocket flies", 1, 10)] = 3
    rocket_dice: Annotated[int, RESEARCH("The dice of IPC that a rocket destroys", 1, 5)] = 1
    super_sub_attack: Annotated[int, RESEARCH("The attack of a super submarine", 1, MAX_SIDES)] = 3
    long_range: Annotated[int, RESEARCH("The steps that long range adds to aircraft", 1, 6)] = 2
    industry_discount: Annotated[
        int, RESEARCH("The IPC that industry takes off each price", 1, 10)
    ] = 1
    heavy_bomber_dice: Annotated[int, RESEARCH("The dice of a heavy bomber", 2, 5)] = 3

    map: Annotated[
        Literal["world", "small"], START("The world, or a small map for short games", common=True)
    ] = "world"
    auction: Annotated[
        Literal["proxy", "open"], START("Bid by secret maximum (quick), or openly in turn")
    ] = "proxy"
    two_armies: Annotated[bool, START("Two players lead two armies each", common=True)] = False
    capital_gap: Annotated[int, START("The fewest steps overland between two capitals", 1, 3)] = 1
    late_pick_ipc: Annotated[
        int, START("Extra IPC a turn for those who pick their capitals fifth and sixth", 0, 30)
    ] = 12
    late_pick_rounds: Annotated[int, START("Rounds for which the late picks are paid", 1, 1000)] = (
        12
    )
    starting_ipc: Annotated[int, START("The IPC that each player starts with", 2, 200)] = 12
    least_bid: Annotated[int, START("The lowest bid", 1, 10)] = 1
    bid_step: Annotated[int, START("The least by which a bid is raised", 1, 10)] = 1
    bidding_wait: Annotated[int, START("The time for a bid, in percent of a turn", 10, 100)] = 50
    starting_infantry: Annotated[int, START("The infantry in a new capital", 0, 20)] = 2
    starting_armour: Annotated[int, START("The armour in a new capital", 0, 20)] = 1
    starting_fighters: Annotated[int, START("The fighters in a new capital", 0, 10)] = 0
    starting_aa: Annotated[int, START("The AA guns in a new capital", 0, 1)] = 1
    garrison: Annotated[int, START("The infantry that guard each other territory", 0, 5)] = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.starting_ipc < 2 * self.least_bid:
            raise Refusal(
                f"Everybody pays for a capital and for the turn order, so {code('starting_ipc')} "
                f"must be at least {2 * self.least_bid}, which is twice {code('least_bid')}."
            )
        if (bulkiest := max(self.armour_load, self.aa_load)) > self.transport_hold:
            raise Refusal(
                f"Some units would fit on no transport. {code('transport_hold')} must be at least "
                f"{bulkiest}, to suit {code('armour_load')} and {code('aa_load')}."
            )
        if beyond := [code(name) for name in _FACES if getattr(self, name) > self.die_sides]:
            raise Refusal(
                f"A die has {self.die_sides} sides ({code('die_sides')}), so {listing(beyond)} "
                f"can be {self.die_sides} at most."
            )
        if self.aa_hits_on >= self.die_sides:
            raise Refusal(
                f"No aircraft would get past an AA gun. {code('aa_hits_on')} must be less than "
                f"{code('die_sides')}."
            )
        if self.two_armies and self.capitals_to_win == 2:
            raise Refusal(
                f"With {code('two_armies')} a player starts with 2 capitals, so "
                f"{code('capitals_to_win')} must be at least 3."
            )

    def cost(self, kind: Kind, techs: Collection[Tech] = ()) -> int:
        usual: int = getattr(self, f"{kind}_cost")
        return max(1, usual - self.industry_discount) if "industry" in techs else usual

    def price(self, units: Mapping[Kind, int], techs: Collection[Tech]) -> int:
        return sum(self.cost(kind, techs) * number for kind, number in units.items())

    def attack(self, kind: Kind, techs: Collection[Tech] = ()) -> int:
        usual: int = getattr(self, f"{kind}_attack", 0)
        improved = kind == "submarine" and "super_subs" in techs
        return max(usual, self.super_sub_attack) if improved else usual

    def defence(self, kind: Kind, techs: Collection[Tech] = ()) -> int:
        usual: int = getattr(self, f"{kind}_defence", 0)
        return max(usual, self.jet_defence) if kind == "fighter" and "jets" in techs else usual

    def attack_dice(self, kind: Kind, techs: Collection[Tech]) -> int:
        return self.heavy_bomber_dice if kind == "bomber" and "heavy_bombers" in techs else 1

    def movement(self, kind: Kind, techs: Collection[Tech] = ()) -> int:
        usual: int = getattr(self, f"{kind}_move", 0)
        return usual + self.long_range if "long_range" in techs and kind in AIRCRAFT else usual

    def load(self, kind: Kind) -> int:
        return getattr(self, f"{kind}_load", 1)

    @property
    def sealift_reach(self) -> int:
        """One step to board, the voyage, and one step to land."""
        return self.transport_move + 2

    @property
    def shiploads(self) -> str:
        kinds: tuple[Kind, ...] = (*TROOPS, "aa")
        return listing((spell({k: self.transport_hold // self.load(k)}) for k in kinds), "or")

    @property
    def starting_units(self) -> list[Kind]:
        numbers: dict[Kind, int] = {
            "factory": 1,
            "aa": self.starting_aa,
            "infantry": self.starting_infantry,
            "armour": self.starting_armour,
            "fighter": self.starting_fighters,
        }
        return [kind for kind, number in numbers.items() for _ in range(number)]

    @property
    def starting_force(self) -> str:
        return spell(self.starting_units)

    @property
    def tech_figures(self) -> dict[Tech, int]:
        """The number that goes with each technology's name."""
        return {
            "jets": self.defence("fighter", TECHS),
            "rockets": self.rocket_range,
            "super_subs": self.attack("submarine", TECHS),
            "long_range": self.long_range,
            "industry": self.industry_discount,
            "heavy_bombers": self.heavy_bomber_dice,
        }


def seats_each(options: DeluxeOptions) -> int:
    return 2 if options.two_armies else 1


def armies_of(seat: int, options: DeluxeOptions) -> tuple[int, ...]:
    """The seats of the player who holds this one."""
    first = seat - (seat - 1) % seats_each(options)
    return tuple(range(first, first + seats_each(options)))


def check_seats(options: DeluxeOptions, seats: int) -> None:
    if options.two_armies and seats != 4:
        raise Refusal(
            f"Two armies each is for exactly two players. Turn {code('two_armies')} off for more."
        )
    if (options.capitals_to_win or 0) > seats:
        raise Refusal(
            f"This game has {seats} capitals, so {code('capitals_to_win')} can be {seats} at most."
        )


def plan(options: DeluxeOptions, seats: int) -> BoardPlan:
    check_seats(options, seats)
    return BoardPlan("earth", {"map": options.map})
