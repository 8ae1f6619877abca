"""What a game master may choose."""

from typing import Annotated, ClassVar, Literal

from rulesets.fealty.model.alignments import Colour
from rulesets.fealty.model.economy import WARES, Item, Terrain
from rulesets.kernel.board import BoardPlan
from rulesets.kernel.calendar import HOUR
from rulesets.kernel.options import AS_WRITTEN, START, TIMETABLE, Options, Presets, Topic
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code

PLAYERS = range(2, 201)

LAND = Topic("Actions and income")
PRICES = Topic("Prices")
BATTLE = Topic("Battle")
LORDS = Topic("Colours and lords")
SCORE = Topic("The score")
NEWCOMERS = Topic("New empires")


class FealtyOptions(Options):
    day_name = "Round"
    presets: ClassVar[Presets] = {
        "quick": {
            "period": HOUR,
            "early_close": True,
            "length": 12,
            "actions": 4,
            "starting_gold": 400,
            "newcomer_rounds": 2,
            "spawn": 3,
        },
        AS_WRITTEN: {"conversion": "at_once", "cooldown": 0},
    }
    before_revision_2: ClassVar = {"white_points": 0, "grey_allies": 0, "black_points": 0}

    length: Annotated[
        int | None, TIMETABLE("Rounds until the game ends by standings", 1, 1000, common=True)
    ] = 30

    actions: Annotated[int, LAND("Actions in a round", 1, 6, common=True)] = 3
    plains_yield: Annotated[int, LAND("Gold a round from plains", 0, 200)] = 10
    hills_yield: Annotated[int, LAND("Gold a round from hills", 0, 200)] = 20
    water_yield: Annotated[int, LAND("Gold a round from water", 0, 200)] = 10
    works_yield: Annotated[int, LAND("Gold a round from a farm, mine or fishery", 0, 200)] = 10
    town_yield: Annotated[int, LAND("Gold a round from a town", 0, 500)] = 30
    tiles_per_town: Annotated[
        int, LAND("The tiles that each town needs before the next", 1, 50)
    ] = 7
    max_factories: Annotated[int, LAND("The most factories", 0, 4)] = 2
    factory_actions: Annotated[int, LAND("The actions that a factory adds each round", 1, 3)] = 1
    upkeep: Annotated[int, LAND("Gold a round for each army", 0, 50)] = 3

    annex_price: Annotated[int, PRICES("The price of a tile, before annex_step", 1, 1000)] = 20
    annex_step: Annotated[int, PRICES("What each tile that you hold adds to that", 0, 100)] = 5
    works_price: Annotated[int, PRICES("The price of a farm, mine or fishery", 1, 5000)] = 50
    town_price: Annotated[int, PRICES("The price of a town", 1, 5000)] = 200
    factory_price: Annotated[int, PRICES("The price of a first factory", 1, 5000)] = 150
    army_price: Annotated[int, PRICES("The price of an army", 1, 5000)] = 30
    wall_price: Annotated[int, PRICES("The price of a wall", 1, 5000)] = 20
    castle_price: Annotated[int, PRICES("The price of a castle", 1, 5000)] = 150
    trap_price: Annotated[int, PRICES("The price of a trap", 1, 5000)] = 25
    ships_price: Annotated[int, PRICES("The price of ships", 1, 5000)] = 100
    tanks_price: Annotated[int, PRICES("The price of tanks", 1, 5000)] = 300
    aircraft_price: Annotated[int, PRICES("The price of aircraft", 1, 5000)] = 400
    repair_price: Annotated[int, PRICES("The price of repairing a razed tile", 1, 5000)] = 30
    scout_price: Annotated[int, PRICES("The price of scouting an empire", 1, 5000)] = 20

    battle_dice: Annotated[int, BATTLE("The d6 that each side throws", 1, 3)] = 2
    tile_defence: Annotated[int, BATTLE("The defence of a bare tile", 1, 20)] = 1
    town_defence: Annotated[int, BATTLE("The defence that a town adds", 0, 50)] = 2
    wall_defence: Annotated[int, BATTLE("The defence that a wall adds", 1, 20)] = 2
    max_walls: Annotated[int, BATTLE("The most walls on a tile", 1, 10)] = 3
    castle_defence: Annotated[int, BATTLE("The defence that a castle adds", 1, 100)] = 8
    trap_kills: Annotated[int, BATTLE("The attackers that a trap kills", 1, 20)] = 2
    tank_bonus: Annotated[int, BATTLE("The percent that tanks add to an attack", 1, 200)] = 25
    aircraft_range: Annotated[
        int, BATTLE("The hexes that aircraft reach, and that the map shows", 2, 4, fixed=True)
    ] = 2
    nature_defence: Annotated[int, BATTLE("Nature's defence, before it stiffens", 1, 50)] = 2
    nature_step: Annotated[
        int, BATTLE("The tiles held for each point that nature gains", 1, 100)
    ] = 8
    loser_loss: Annotated[int, BATTLE("The percent of its armies that the loser loses", 0, 100)] = (
        50
    )
    winner_loss: Annotated[
        int, BATTLE("What the winner loses, in percent of the weaker side", 0, 100)
    ] = 25
    lord_aid: Annotated[int, BATTLE("The percent of its idle armies that a lord lends", 0, 100)] = (
        50
    )
    loot: Annotated[int, BATTLE("The gold that razing loots", 0, 500)] = 20

    conversion: Annotated[
        Literal["at_close", "at_once"], LORDS("When a change of colour or an oath takes effect")
    ] = "at_close"
    cooldown: Annotated[int, LORDS("Rounds from one change of colour to the next", 0, 20)] = 3
    tithe_pct: Annotated[
        int, LORDS("The percent that a vassal pays its lord", 0, 50, common=True)
    ] = 10
    ransom_pct: Annotated[int, LORDS("The percent of its gold that a surrender costs", 0, 100)] = 50
    max_lords: Annotated[int, LORDS("The most lords that one oath can go to", 1, 9)] = 9
    offer_rounds: Annotated[
        int, LORDS("The closes after which an unanswered offer lapses", 1, 10)
    ] = 2

    own_points: Annotated[int, SCORE("Points for each tile of your own", 1, 10)] = 2
    vassal_points: Annotated[int, SCORE("Points for each tile under you", 0, 10)] = 1
    realm_share: Annotated[int, SCORE("The other tiles of your realm that make a point", 1, 20)] = 4
    white_points: Annotated[int, SCORE("White's points for each of its buildings", 0, 10)] = 3
    grey_allies: Annotated[
        int, SCORE("The allies, largest first, whose tiles are a point each to Grey", 0, 10)
    ] = 2
    black_points: Annotated[
        int, SCORE("Black's points for each tile that it has taken from a rival", 0, 10)
    ] = 1

    starting_gold: Annotated[
        int, NEWCOMERS("The gold that an empire starts with", 0, 5000, common=True)
    ] = 100
    newcomer_rounds: Annotated[
        int, NEWCOMERS("Rounds in which a new empire is safe, and gives no gold", 0, 30)
    ] = 5
    spawn: Annotated[int, NEWCOMERS("The fewest hexes from a newcomer to a town", 3, 12)] = 4
    spawn_spread: Annotated[int, NEWCOMERS("How many hexes further that town may be", 0, 6)] = 2

    plains_share: Annotated[int, START("The share of the world that is plains", 1, 10)] = 3
    hills_share: Annotated[int, START("The share of the world that is hills", 0, 10)] = 1
    water_share: Annotated[int, START("The share of the world that is water", 0, 10)] = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.town_yield + min(self.plains_yield, self.hills_yield):
            raise Refusal(
                f"A first tile could yield nothing. Raise {code('town_yield')}, or else both "
                f"{code('plains_yield')} and {code('hills_yield')} must be at least 1."
            )

    @property
    def at_once(self) -> bool:
        return self.conversion == "at_once"

    @property
    def terrains(self) -> list[Terrain]:
        """Each is equally likely."""
        shares: dict[Terrain, int] = {
            "plains": self.plains_share,
            "hills": self.hills_share,
            "water": self.water_share,
        }
        return [terrain for terrain, share in shares.items() for _ in range(share)]

    @property
    def most_lords(self) -> int:
        """No more than could all be paid."""
        return min(self.max_lords, 100 // max(1, self.tithe_pct))

    @property
    def scoring(self) -> str:
        return (
            f"{self.own_points} for each tile of your own, {self.vassal_points} for each under "
            f"you, and 1 for every {self.realm_share} others in your realm"
        )

    @property
    def rewards(self) -> dict[Colour, str]:
        """What the colours without a realm score for, beyond their land."""
        allies = "ally" if self.grey_allies == 1 else f"{self.grey_allies} allies"
        offered: dict[Colour, tuple[int, str]] = {
            "white": (self.white_points, f"{self.white_points} for each building"),
            "grey": (self.grey_allies, f"1 for each tile of its largest {allies}"),
            "black": (self.black_points, f"{self.black_points} for each tile taken from a rival"),
        }
        return {colour: words for colour, (number, words) in offered.items() if number}

    @property
    def reward_list(self) -> str:
        """Sentences to follow `scoring`."""
        return "".join(f" {c.title()} adds {words}." for c, words in self.rewards.items())

    @property
    def price_list(self) -> str:
        return "; ".join(f"{what} {self.price(what)} ({self.effect(what)})" for what in WARES)

    def price(self, what: Item) -> int:
        return int(getattr(self, f"{what}_price"))

    def effect(self, what: Item) -> str:
        return self.word(WARES[what].effect)

    def actions_with(self, factories: int) -> int:
        return self.actions + self.factory_actions * factories

    def yield_of(self, terrain: Terrain) -> int:
        return int(getattr(self, f"{terrain}_yield"))

    def next_tile_price(self, tiles_held: int) -> int:
        return self.annex_price + self.annex_step * tiles_held

    def wild_defence(self, tiles_held: int) -> int:
        """Nature stiffens against the large, so that a rival's land becomes the cheaper prize."""
        return self.nature_defence + tiles_held // self.nature_step

    def tithe(self, amount: int) -> int:
        """A lord's share, of a new vassal's gold and then of all that the vassal gains."""
        return amount * self.tithe_pct // 100

    def ransom(self, gold: int) -> int:
        """What conceding costs: the ransom itself, and then a tithe of the rest."""
        first = gold * self.ransom_pct // 100
        return first + self.tithe(gold - first)


def plan(options: FealtyOptions, seats: int) -> BoardPlan:
    return BoardPlan("endless")
