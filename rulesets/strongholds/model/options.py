"""What a game master may choose, and the board that follows from it."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from rulesets.kernel.board import BoardPlan
from rulesets.kernel.calendar import HOUR
from rulesets.kernel.options import AS_WRITTEN, START, Length, Presets, Topic
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, count
from rulesets.shared.battle_options import CLASH, TABLE, BattleOptions, continent
from rulesets.strongholds.model.catalogue import (
    CHEAPEST_MINI,
    DEAREST_MINI,
    Fort,
    Item,
    Size,
    Walls,
    Work,
)

PLAYERS = range(2, 9)
TERRITORIES_EACH = {2: 8, 3: 8, 4: 8, 5: 9, 6: 9, 7: 10, 8: 10}
"""More sides need more room each, if their homes are to be four steps apart."""
TABLE_LENGTH = 24
_TIERS = range(1, 6)
_VALUES = CHEAPEST_MINI, DEAREST_MINI

LAND = Topic("Land and recruits")
PRICES = Topic("Prices")
TIMES = Topic("Build times")
WALLS = Topic("Forts")
TRAVEL = Topic("Marches and boats")
VETERANS = Topic("Victory points")


class StrongholdsOptions(BattleOptions):
    unused = ("list_hours",)
    presets: ClassVar[Presets] = {
        "quick": {
            "period": HOUR,
            "early_close": True,
            "length": 12,
            "income": 200,
            "home_gap": 3,
            "road_days": 2,
            "boat_days": 2,
            "watch_tower_days": 3,
            "stronghold_days": 5,
        },
        AS_WRITTEN: {"promotion": "stats"},
    }

    length: Length = 30
    income: Annotated[int, LAND("Points a day for each territory", 0, 1000, common=True)] = 100
    garrison: Annotated[int, LAND("The least value of a mini that holds a territory", 10, 750)] = (
        100
    )
    fog: Annotated[
        Literal["forces", "full"],
        LAND("Full fog also hides who holds land beyond your borders", common=True),
    ] = "forces"
    recruit: Annotated[
        Literal["stronghold", "anywhere"], LAND("Where minis and siege weapons can be built")
    ] = "stronghold"
    smallest_mini: Annotated[int, LAND("The least value of a new mini", CHEAPEST_MINI, 750)] = 50
    largest_mini: Annotated[int, LAND("The highest value of a new mini", 100, DEAREST_MINI)] = 750
    value_step: Annotated[int, LAND("The step in which a new mini's value goes", 1, 100)] = 10

    earthworks_cost: Annotated[int, PRICES("The price of earthworks", 10, 10_000)] = 200
    siege_weapon_cost: Annotated[int, PRICES("The price of a siege weapon", 10, 10_000)] = 400
    road_cost: Annotated[int, PRICES("The price of a road", 10, 10_000)] = 500
    boat_cost: Annotated[int, PRICES("The price of a boat", 10, 10_000)] = 750
    watch_tower_cost: Annotated[int, PRICES("The price of a watch tower", 10, 10_000)] = 1000
    stronghold_cost: Annotated[int, PRICES("The price of a stronghold", 10, 10_000)] = 2000

    mini_days: Annotated[int, TIMES("Days to build a mini", 1, 30)] = 1
    earthworks_days: Annotated[int, TIMES("Days to build earthworks", 1, 30)] = 2
    siege_weapon_days: Annotated[int, TIMES("Days to build a siege weapon", 1, 30)] = 3
    road_days: Annotated[int, TIMES("Days to build a road", 1, 30)] = 4
    boat_days: Annotated[int, TIMES("Days to build a boat", 1, 30)] = 5
    watch_tower_days: Annotated[int, TIMES("Days to build a watch tower", 1, 30)] = 6
    stronghold_days: Annotated[int, TIMES("Days to build a stronghold", 1, 30)] = 10

    stronghold_wall: Annotated[int, WALLS("The wall points of a stronghold", 1, 90)] = 60
    watch_tower_wall: Annotated[int, WALLS("The wall points of a watch tower", 1, 90)] = 40
    earthworks_wall: Annotated[int, WALLS("The wall points of earthworks", 1, 90)] = 20
    stronghold_sections: Annotated[int, WALLS("The wall sections of a stronghold", 1, 20)] = 8
    watch_tower_sections: Annotated[int, WALLS("The wall sections of a watch tower", 1, 20)] = 4
    earthworks_sections: Annotated[int, WALLS("The wall sections of earthworks", 1, 20)] = 1

    march_steps: Annotated[int, TRAVEL("Borders a day off the roads", 1, 4)] = 1
    road_steps: Annotated[int, TRAVEL("Borders a day along roads", 1, 10)] = 4
    boat_room: Annotated[int, TRAVEL("The medium minis that a boat carries", 1, 50)] = 10
    large_room: Annotated[int, TRAVEL("A large mini's room aboard, in medium minis", 1, 10)] = 2
    huge_room: Annotated[int, TRAVEL("A huge mini's room aboard, in medium minis", 1, 10)] = 4
    siege_room: Annotated[int, TRAVEL("A siege weapon's room aboard, in medium minis", 0, 10)] = 2
    medium_from: Annotated[
        int, TRAVEL("The value from which a new mini is medium", 10, DEAREST_MINI)
    ] = 200
    large_from: Annotated[
        int, TRAVEL("The value from which a new mini is large", 10, DEAREST_MINI)
    ] = 500

    kill_pct: Annotated[
        int, VETERANS("Victory points (VP) for a kill, in percent of its value", 0, 100)
    ] = 10
    retreat_vp: Annotated[int, VETERANS("VP for each enemy mini that retreats", 0, 100)] = 10
    promotion: Annotated[
        Literal["value", "stats"],
        VETERANS("Whether VP only add to a mini's value, or go on the stats that you name"),
    ] = "value"
    power_price: Annotated[
        int, VETERANS("VP for a point of power, where they go on stats", 1, 50)
    ] = 3

    tier_1_minis: Annotated[int, START("Starting minis of tier 1", 0, 40)] = 1
    tier_1_value: Annotated[int, START("The value of a starting mini of tier 1", *_VALUES)] = 750
    tier_2_minis: Annotated[int, START("Starting minis of tier 2", 0, 40)] = 3
    tier_2_value: Annotated[int, START("The value of a starting mini of tier 2", *_VALUES)] = 500
    tier_3_minis: Annotated[int, START("Starting minis of tier 3", 0, 40)] = 5
    tier_3_value: Annotated[int, START("The value of a starting mini of tier 3", *_VALUES)] = 300
    tier_4_minis: Annotated[int, START("Starting minis of tier 4", 0, 40)] = 10
    tier_4_value: Annotated[int, START("The value of a starting mini of tier 4", *_VALUES)] = 200
    tier_5_minis: Annotated[int, START("Starting minis of tier 5", 0, 40)] = 20
    tier_5_value: Annotated[int, START("The value of a starting mini of tier 5", *_VALUES)] = 100
    homes: Annotated[
        Literal["dealt", "chosen"], START("Whether players spend a day choosing among the homes")
    ] = "dealt"
    home_gap: Annotated[int, START("Steps between homes, where the map allows", 1, 8)] = 4
    territories_each: Annotated[
        int | None, START("The map's territories for each side; none to suit their number", 8, 30)
    ] = None
    territories_per_port: Annotated[int, START("The territories to each port", 2, 20)] = 4
    lanes_per_port: Annotated[int, START("The most sea lanes from a port", 1, 5)] = 2
    retreat_below: Annotated[
        int,
        START("The percent of its strength at which a side retreats, until told otherwise", 0, 100),
    ] = 40

    auto_ratio: Annotated[
        int | None, TABLE("Odds from which the dice fight a table battle", 2, 100)
    ] = 5
    mini_power: Annotated[int, CLASH("A mini's power", 10, 500)] = 100

    def __post_init__(self) -> None:
        super().__post_init__()
        if max(self.starting_army, default=0) < self.garrison:
            raise Refusal(
                f"No starting mini is worth the {self.garrison} points that hold a territory. "
                f"Lower {code('garrison')}, or raise {code('tier_1_value')} or the like."
            )
        if self.picket > self.largest_mini:
            raise Refusal(
                f"No recruit could hold a territory. {code('largest_mini')} must be at least "
                f"{self.picket}, to suit {code('garrison')}, {code('smallest_mini')} and "
                f"{code('value_step')}."
            )
        if (bulkiest := max(self.large_room, self.huge_room, self.siege_room)) > self.boat_room:
            raise Refusal(
                f"Some loads would fit in no boat. {code('boat_room')} must be at least "
                f"{bulkiest}, to suit {code('large_room')}, {code('huge_room')} and "
                f"{code('siege_room')}."
            )
        if self.medium_from > self.large_from:
            raise Refusal(f"{code('medium_from')} cannot be more than {code('large_from')}.")

    @classmethod
    def implied(cls, chosen: Mapping[str, Any]) -> dict[str, Any]:
        implied = super().implied(chosen)
        at_table = {**implied, **chosen}.get("battles") == "table"
        return implied | {"length": TABLE_LENGTH} if at_table else implied

    @property
    def starting_army(self) -> dict[int, int]:
        """How many of each value."""
        numbers = Counter[int]()
        for tier, value in zip(_TIERS, self.tier_values, strict=True):
            numbers[value] += getattr(self, f"tier_{tier}_minis")
        return dict(sorted((+numbers).items(), reverse=True))

    @property
    def tier_values(self) -> list[int]:
        return [getattr(self, f"tier_{tier}_value") for tier in _TIERS]

    @property
    def mini_values(self) -> range:
        return range(self.rounded_up(self.smallest_mini), self.largest_mini + 1, self.value_step)

    @property
    def picket(self) -> int:
        """The value of the cheapest recruit that holds a territory."""
        return self.rounded_up(max(self.garrison, self.smallest_mini))

    def rounded_up(self, value: int) -> int:
        return -(-value // self.value_step) * self.value_step

    def work(self, item: Item) -> Work:
        cost = self.picket if item == "mini" else getattr(self, f"{item}_cost")
        return Work(cost, getattr(self, f"{item}_days"))

    def use_of(self, item: Item) -> str:
        return {
            "mini": "costs its own value",
            "earthworks": f"a fort of {self.earthworks_wall}",
            "siege_weapon": "breaches forts",
            "road": f"cross up to {count(self.road_steps, 'border')} a day",
            "boat": f"carries {count(self.boat_room, 'medium mini')}",
            "watch_tower": f"a fort of {self.watch_tower_wall} that sees next door",
            "stronghold": f"a fort of {self.stronghold_wall} that recruits",
        }[item]

    def walls(self, fort: Fort) -> Walls:
        return Walls(getattr(self, f"{fort}_wall"), getattr(self, f"{fort}_sections"))

    def usual_size(self, value: int) -> Size:
        return (
            "large"
            if value >= self.large_from
            else "medium"
            if value >= self.medium_from
            else "small"
        )

    def check_size(self, chosen: Size | None) -> None:
        if chosen and not self.at_table:
            raise Refusal("A mini's size follows from its value, except in a table game.")

    def bulk(self, size: Size) -> int:
        """Room aboard is counted in halves of a medium mini, to keep it whole."""
        return {"small": 1, "medium": 2, "large": 2 * self.large_room, "huge": 2 * self.huge_room}[
            size
        ]


def plan(options: StrongholdsOptions, seats: int) -> BoardPlan:
    return continent(options.territories_each or TERRITORIES_EACH[seats], seats)
