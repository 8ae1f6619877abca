"""What a game master may choose, and the board that follows from it."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from rulesets.kernel.board import BoardPlan
from rulesets.kernel.calendar import DAY, HOUR
from rulesets.kernel.files.sheets import MEGABYTES
from rulesets.kernel.options import AS_WRITTEN, START, Length, Presets, Topic
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code
from rulesets.league.model import figures
from rulesets.league.model.catalogue import read_catalogue
from rulesets.league.model.figures import LEVY, Figure, Rates
from rulesets.shared.battle_options import (
    CLASH,
    SMALLEST_BATTLE,
    TABLE,
    USUAL_SIZES,
    BattleOptions,
    continent,
    read_sizes,
)

PLAYERS = range(2, 13)
FIRST_LAND = 4
LARGEST_SIZE = 5000
MAX_ATTACKS, MAX_ALTERNATES = 10, 5
_AT_A_TABLE = {"period": 7 * DAY, "length": 8, "neutral": "free", "grace": 0}
_SCALED = ("income", "least_income", "tribute", "gift_floor", "neutral_size")
"""With free lists these keep their ratio to the smallest battle."""
_UPLOAD = START(
    "Your club's own figures, as a CSV or .xlsx file",
    of="file",
    read_file=read_catalogue,
    megabytes=MEGABYTES,
)

POINTS = Topic("Empire points")
ATTACKS = Topic("Attacks")
WARBANDS = Topic("Warbands")
ALLIES = Topic("Allies")


class LeagueOptions(BattleOptions):
    unused = ("siege_hits_on", "siege_damage")
    before_revision_2: ClassVar = {"last_pick_land": 0}
    presets: ClassVar[Presets] = {
        "quick": {
            "period": HOUR,
            "early_close": True,
            "length": 8,
            "territories_each": 8,
            "grace": 1,
        },
        AS_WRITTEN: {"armies_paid": "each_battle", "alliances": "before_orders", "gift_floor": 0},
    }

    length: Length = 21
    income: Annotated[
        int, POINTS("Empire points (EP) a day for each territory", 0, 5000, common=True)
    ] = 50
    least_income: Annotated[int, POINTS("The fewest EP that an empire has in a day", 0, 25_000)] = (
        250
    )
    last_pick_land: Annotated[
        int, POINTS("Extra territories for which the last to choose a capital is paid", 0, 20)
    ] = 3
    last_pick_days: Annotated[
        int, POINTS("Days for which the last to choose is paid so", 1, 1000)
    ] = 4
    tribute: Annotated[int, POINTS("EP that a vassal pays a day for each territory", 0, 5000)] = 10
    uncommon_price: Annotated[int, POINTS("An uncommon's EP, in percent of its card", 100, 500)] = (
        150
    )
    rare_price: Annotated[int, POINTS("A rare's EP, in percent of its card", 100, 500)] = 200
    unique_price: Annotated[int, POINTS("A unique's EP, in percent of its card", 100, 500)] = 200
    armies_paid: Annotated[
        Literal["once", "each_battle"],
        POINTS("Whether an army is paid for once a day, or in each battle"),
    ] = "once"

    attacks: Annotated[
        int, ATTACKS("An empire's attacks in a day", 1, MAX_ATTACKS, common=True)
    ] = 3
    alternates: Annotated[int, ATTACKS("Attacks that may stand by", 0, MAX_ALTERNATES)] = 2
    defences: Annotated[int, ATTACKS("How often an empire can be attacked in a day", 1, 10)] = 2
    grace: Annotated[int, ATTACKS("Days before capitals can be attacked", 0, 1000)] = 3
    prizes: Annotated[int, ATTACKS("Territories that a new lord takes as its prize", 0, 5)] = 1
    neutral: Annotated[
        Literal["levy", "free"], ATTACKS("What a lone attacker meets in land that nobody contests")
    ] = "levy"
    neutral_size: Annotated[
        int, ATTACKS("The size of a battle for unclaimed land", 10, LARGEST_SIZE)
    ] = 100
    map_dice: Annotated[
        int, ATTACKS("The defender's dice in the roll for the battle map", 1, 5)
    ] = 2
    map_die_sides: Annotated[
        int, ATTACKS("The sides of a die in the roll for the battle map", 4, 100)
    ] = 20
    order_die_sides: Annotated[
        int, ATTACKS("The sides of the die that orders the draft and seeds rival claimants", 4, 100)
    ] = 20

    unlock: Annotated[
        Literal["pair", "keyword"],
        WARBANDS("Whether a figure needs its faction as well as a keyword"),
    ] = "pair"
    levy_cost: Annotated[int, WARBANDS("The card points of one Levy", 5, 50)] = LEVY.cost
    size_step: Annotated[int, WARBANDS("The step in which sizes go", 50, 500)] = 100
    smallest_attack: Annotated[int, WARBANDS("The fewest card points in an attack", 10, 500)] = 50
    largest_size: Annotated[int, WARBANDS("The largest warband", 100, LARGEST_SIZE)] = LARGEST_SIZE
    max_figure_pct: Annotated[
        int, WARBANDS("The most of a warband that one figure may be, in percent", 10, 100)
    ] = 75
    small_waiver: Annotated[
        int, WARBANDS("A size at which max_figure_pct is waived; 0 for none", 0, LARGEST_SIZE)
    ] = 100
    large_waiver: Annotated[
        int, WARBANDS("Another size at which it is waived; 0 for none", 0, LARGEST_SIZE)
    ] = 500

    alliances: Annotated[
        Literal["with_orders", "before_orders"],
        ALLIES("Whether allies are declared before orders open"),
    ] = "with_orders"
    alliance_window: Annotated[
        int, ALLIES("The percent of the time for orders in which allies are declared", 10, 90)
    ] = 50
    gift_floor: Annotated[int, ALLIES("The EP that a gift must leave its giver", 0, 25_000)] = 250
    betrayal_pct: Annotated[
        int, ALLIES("The percent of the size with which a betrayed ally defends", 10, 100)
    ] = 50

    territories_each: Annotated[int, START("The map's territories for each player", 8, 30)] = 12
    first_land: Annotated[int, START("Territories drafted beside a capital", 0, 10)] = FIRST_LAND
    capital_gap: Annotated[int, START("The fewest steps between capitals", 1, 2)] = 1
    catalogue: Annotated[tuple[Figure, ...] | None, _UPLOAD] = None

    order_sevenths: Annotated[
        int, TABLE("The sevenths of a table day that are for orders", 1, 6)
    ] = 2
    contest_hours: Annotated[int, TABLE("Hours to contest unclaimed land", 1, 168)] = 24
    unclaimed_minutes: Annotated[int, TABLE("Minutes of play for unclaimed land", 5, 600)] = 30
    adjust_minutes: Annotated[int, TABLE("Minutes to get the armies ready", 1, 120)] = 10

    capital_fort: Annotated[int, CLASH("The points of a capital's fort", 0, 90)] = 40
    ground_power: Annotated[int, CLASH("The power gained by winning the map roll", 0, 100)] = 10
    levy_power: Annotated[int, CLASH("The Levy's power", 10, 500)] = 90
    common_power: Annotated[int, CLASH("A common's power", 10, 500)] = 100
    uncommon_power: Annotated[int, CLASH("An uncommon's power", 10, 500)] = 130
    rare_power: Annotated[int, CLASH("A rare's power", 10, 500)] = 160
    unique_power: Annotated[int, CLASH("A unique's power", 10, 500)] = 180

    def __post_init__(self) -> None:
        super().__post_init__()
        size = self.neutral_size
        if self.picks > self.territories_each:
            raise Refusal(
                f"Each player drafts a capital and {self.first_land} more territories, so "
                f"{code('territories_each')} must be at least {self.picks}."
            )
        if self.free_lists and size not in self.battle_sizes:
            raise Refusal(f"{code('neutral_size')} is {size}, but sizes are {self.sizes}.")
        if size not in self.battle_sizes:
            raise Refusal(
                f"{code('neutral_size')} is {size}, but sizes go in steps of {self.size_step} "
                f"({code('size_step')}) up to {self.largest_size} ({code('largest_size')})."
            )
        if self.least_attack > size - size % self.filler or self.largest_figure(size) < self.filler:
            raise Refusal(
                f"No warband of size {size} could attack unclaimed land. Lower "
                f"{code('smallest_attack')} or {code('levy_cost')}, or raise "
                f"{code('max_figure_pct')}."
            )
        if max(self.least_income, self.picks * self.income) < size:
            raise Refusal(
                f"Nobody could pay for a first attack of size {size}. Raise {code('income')} or "
                f"{code('least_income')}."
            )

    @classmethod
    def implied(cls, chosen: Mapping[str, Any]) -> dict[str, Any]:
        implied = super().implied(chosen)
        both = {**implied, **chosen}
        if both.get("lists") == "free":
            smallest, usual = read_sizes(str(both.get("sizes", USUAL_SIZES)))[0], cls.fields()
            implied |= {n: usual[n].default * smallest // SMALLEST_BATTLE for n in _SCALED}
        return implied | _AT_A_TABLE if both.get("battles") == "table" else implied

    @property
    def battle_sizes(self) -> range:
        usual = range(self.size_step, self.largest_size + 1, self.size_step)
        return self.free_sizes if self.free_lists else usual

    @property
    def least_attack(self) -> int:
        return self.battle_sizes[0] if self.free_lists else self.smallest_attack

    @property
    def filler(self) -> int:
        """The card points of the figure that everybody can field."""
        return figures.POINTS.cost if self.free_lists else self.levy_cost

    @property
    def picks(self) -> int:
        return 1 + self.first_land

    @property
    def last_pick_pay(self) -> int:
        return self.last_pick_land * self.income

    @property
    def targets(self) -> int:
        """How many attacks an empire may rank."""
        return self.attacks + self.alternates

    @property
    def rates(self) -> Rates:
        prices = self.uncommon_price, self.rare_price, self.unique_price
        powers = self.common_power, self.uncommon_power, self.rare_power, self.unique_power
        return Rates((100, *prices), powers, self.levy_power, self.levy_cost)

    def size_of(self, points: int) -> int:
        least, step = self.battle_sizes.start, self.battle_sizes.step
        return least + max(0, -(-(points - least) // step)) * step if points > 0 else 0

    def largest_figure(self, size: int) -> int:
        waived = self.free_lists or size in (self.small_waiver, self.large_waiver)
        return size if waived else size * self.max_figure_pct // 100


def plan(options: LeagueOptions, seats: int) -> BoardPlan:
    return continent(options.territories_each, seats)
