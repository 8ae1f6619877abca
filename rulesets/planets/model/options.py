"""What a game master may choose, and the board that follows from it."""

from collections.abc import Mapping
from itertools import groupby
from typing import Annotated, Any, ClassVar, Literal

from rulesets.kernel.board import BoardPlan
from rulesets.kernel.calendar import DAY, HOUR
from rulesets.kernel.options import START, TIMETABLE, LastDayToJoin, Length, Options, Presets, Topic
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, listing
from rulesets.planets.model import races as race_lists
from rulesets.planets.model import superseded

PLAYERS = range(2, 21)
LARGEST_PLANET = 40

ROLLS = Topic("Rolls")
GETS = Topic("What a roll buys")
BONUSES = Topic("Capitals and bonuses")
BUILDING = Topic("Building")
FLEETS = Topic("Fleets")


class PlanetsOptions(Options):
    before_revision_2: ClassVar = {"alert_days": 3, "orbit_battle": False}
    presets: ClassVar[Presets] = {
        "quick": {
            "period": HOUR,
            "early_close": True,
            "length": 15,
            "regions_each": 8,
            "first_teleporter": 6,
            "later_teleporter": 5,
            "fleet": 3,
        },
        "live": {"period": 2, "early_close": True, "length": 25, "map": "world", "brief": True},
    }

    period: Annotated[
        int, TIMETABLE("How long a day lasts", 1, 14 * DAY, of="period", common=True)
    ] = DAY
    length: Length = 40
    pali: Annotated[int, ROLLS("How many last digits make a palindrome", 3, 5)] = 4
    orders: Annotated[
        Literal["open", "secret"],
        ROLLS("Whether a roll shows its order before the close", common=True),
    ] = "open"
    absent: Annotated[
        Literal["defend", "none"], ROLLS("What is rolled for a player who misses a day")
    ] = "defend"
    brief: Annotated[bool, ROLLS("Post a roll on one line, without player, home or race")] = False
    spill: Annotated[bool, ROLLS("Spend what is left of a roll on free regions")] = True

    dubs: Annotated[int, GETS("Regions for dubs", 0, 30, common=True)] = 4
    trips: Annotated[int, GETS("Regions for trips", 0, 30, common=True)] = 6
    pali_regions: Annotated[int, GETS("Regions for a palindrome", 0, 30)] = 6
    quads: Annotated[int, GETS("Regions for quads", 0, 30)] = 9
    digit_0: Annotated[int, GETS("Regions for a last digit of 0", 0, 30)] = 0
    digit_1: Annotated[int, GETS("Regions for a last digit of 1", 0, 30)] = 0
    digit_2: Annotated[int, GETS("Regions for a last digit of 2", 0, 30)] = 0
    digit_3: Annotated[int, GETS("Regions for a last digit of 3", 0, 30)] = 1
    digit_4: Annotated[int, GETS("Regions for a last digit of 4", 0, 30)] = 1
    digit_5: Annotated[int, GETS("Regions for a last digit of 5", 0, 30)] = 1
    digit_6: Annotated[int, GETS("Regions for a last digit of 6", 0, 30)] = 2
    digit_7: Annotated[int, GETS("Regions for a last digit of 7", 0, 30)] = 2
    digit_8: Annotated[int, GETS("Regions for a last digit of 8", 0, 30)] = 2
    digit_9: Annotated[int, GETS("Regions for a last digit of 9", 0, 30)] = 3

    low_roll: Annotated[
        int, BONUSES("The highest last digit that earns the capital bonus", 0, 9)
    ] = 2
    capital_bonus: Annotated[int, BONUSES("The capital bonus for each capital held", 0, 10)] = 1
    max_capital_bonus: Annotated[int, BONUSES("The highest capital bonus", 0, 30)] = 2
    without_capital: Annotated[
        int, BONUSES("The lowest last digit that counts once your capital is lost", 0, 9)
    ] = 5
    planet_bonus: Annotated[int, BONUSES("The bonus for each foreign planet held whole", 0, 10)] = 1
    continent_size: Annotated[
        int, BONUSES("A whole continent adds 1 for each so many regions, and at least 1", 1, 100)
    ] = 5
    map_bonuses: Annotated[
        bool, BONUSES("A continent adds what your own map's file says, where it says, instead")
    ] = True
    races: Annotated[
        str | None,
        BONUSES(
            "Races to pick at /join: standard, or a list like Orcs +1 attack; Elves +1 on 0-2",
            longest=600,
            examples=("standard",),
            fixed=True,
        ),
    ] = None

    first_teleporter: Annotated[int, BUILDING("The roll that the first teleporter needs", 0, 9)] = 8
    later_teleporter: Annotated[int, BUILDING("The roll that later teleporters need", 0, 9)] = 7
    home_beacon: Annotated[int, BUILDING("The roll that a home beacon needs", 0, 9)] = 4
    orbital_defence: Annotated[int, BUILDING("The roll that an orbital defence needs", 0, 9)] = 4
    high_alert: Annotated[int, BUILDING("The roll that high alert needs", 0, 9)] = 8
    alert_days: Annotated[
        int | None, BUILDING("Days that high alert lasts; none for until it stops a fleet", 1, 30)
    ] = None

    fleet: Annotated[int, FLEETS("The roll that a fleet without warships needs", 0, 9)] = 5
    warships: Annotated[int, FLEETS("The roll that a fleet with warships needs", 0, 9)] = 8
    unprepared_defence: Annotated[
        int, FLEETS("The roll with which an unprepared defence stops a fleet", 0, 9)
    ] = 7
    orbit_battle: Annotated[
        bool, FLEETS("A defence that sights warships may go on high alert, and delays their troops")
    ] = True
    beachhead: Annotated[
        int, FLEETS("The most regions that a landing takes, short of trips", 1, 30)
    ] = 1

    map: Annotated[
        Literal["planets", "world"], START("A planet for each player, or the Earth", common=True)
    ] = "planets"
    continents: Annotated[
        Literal["bonus", "planets", "none"],
        START("On the Earth or your own map: whether continents give a bonus or are the planets"),
    ] = "bonus"
    players_per_planet: Annotated[int, START("How many share a home planet", 1, 3, common=True)] = 1
    regions_each: Annotated[
        int, START("A planet's regions for each player who could share it", 8, LARGEST_PLANET)
    ] = 10
    capital_gap: Annotated[
        int, START("How near to another a capital may be moved, in steps", 1, 10)
    ] = 4
    last_day_to_join: LastDayToJoin = None

    @classmethod
    def implied(cls, chosen: Mapping[str, Any]) -> dict[str, Any]:
        """The Earth is crowded, and people want to start where they live."""
        return super().implied(chosen) | (
            {"capital_gap": 2} if chosen.get("map") == "world" else {}
        )

    def __post_init__(self) -> None:
        super().__post_init__()
        race_lists.read(self.races)
        if self.planet_size > LARGEST_PLANET:
            raise Refusal(
                f"A planet holds {LARGEST_PLANET} regions at most, and {code('regions_each')} × "
                f"{code('players_per_planet')} is {self.planet_size}."
            )
        if not any((*self.digits, self.dubs, self.trips, self.pali_regions, self.quads)):
            raise Refusal(
                f"No roll would buy a region. Raise {code('dubs')}, or another such rule."
            )

    @property
    def race_list(self) -> tuple[race_lists.Race, ...]:
        return race_lists.read(self.races)

    @property
    def joins_close(self) -> int | None:
        chosen = self.last_day_to_join
        return superseded.last_day_to_join(self) if chosen is None else chosen

    @property
    def rolls_show_orders(self) -> bool:
        return self.orders == "open"

    @property
    def planet_size(self) -> int:
        return self.regions_each * self.players_per_planet

    @property
    def digits(self) -> tuple[int, ...]:
        """The regions that each last digit buys."""
        return tuple(getattr(self, f"digit_{digit}") for digit in range(10))

    @property
    def digit_runs(self) -> list[tuple[str, int]]:
        """The same, with neighbours that buy alike taken together: `3 to 5`, 1."""
        runs = [(list(run), worth) for worth, run in groupby(range(10), self.digits.__getitem__)]
        return [
            (f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]), worth) for run, worth in runs
        ]

    @property
    def pali_example(self) -> str:
        return {3: "474", 4: "4774", 5: "47274"}[self.pali]

    @property
    def low_digits(self) -> str:
        return listing(map(str, range(self.low_roll + 1)), "or")

    @property
    def wasted_digits(self) -> str:
        """Those that buy nothing only because the capital is lost."""
        return listing((str(d) for d in range(self.without_capital) if self.digits[d]), "or")


def plan(options: PlanetsOptions, seats: int) -> BoardPlan:
    """The neutral planet comes first, so that a late joiner's is always a new one."""
    continents: Literal["joined", "apart"] = (
        "apart" if options.continents == "planets" else "joined"
    )
    if options.map == "world":
        return BoardPlan("earth", {"map": "world"}, continents)
    homes = -(-seats // options.players_per_planet)
    return BoardPlan("planets", {"planets": 1 + homes, "regions": options.planet_size}, continents)
