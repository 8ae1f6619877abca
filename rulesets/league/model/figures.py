"""Figures, what they cost, and the keys that unlock them."""

from string import capwords
from typing import Literal, NamedTuple, get_args

from msgspec import Struct
from msgspec.structs import asdict, replace

from rulesets.kernel.names import fold
from rulesets.shared.clash import Role

Rarity = Literal["common", "uncommon", "rare", "unique"]
_ALSO_WRITTEN = {
    "Mindflayer": "Illithid",
    "Giant": "Ettin Cyclops Giants",
    "Beast": "Hydra",
    "Construct": "Animate Warforged",
    "Divine": "Cleric Paladin",
    "Martial": "Fighter War Ranger Rogue Warlord",
    "Arcane": "Warlock Wizard",
}
ALIASES = {
    fold(word): meant for meant, also in _ALSO_WRITTEN.items() for word in (meant, *also.split())
}


class Key(Struct, frozen=True, order=True, forbid_unknown_fields=True, array_like=True):
    """What is written on a territory."""

    faction: str
    keyword: str

    def __str__(self) -> str:
        return f"{self.faction} {self.keyword}"


class Figure(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True):
    name: str
    cost: int
    """As printed on its card. A warband's size counts only this."""
    rarity: Rarity
    factions: tuple[str, ...]
    keywords: tuple[str, ...]
    """After aliases."""
    home: str | None
    """The name that its catalogue gives a unique's territory."""
    role: Role | None = None

    @property
    def keys(self) -> list[Key]:
        return [Key(faction, keyword) for faction in self.factions for keyword in self.keywords]

    @property
    def is_levy(self) -> bool:
        return self.name in (LEVY.name, POINTS.name)

    @property
    def one_only(self) -> bool:
        return self.rarity in ("rare", "unique")


class Card(Figure, frozen=True, kw_only=True):
    """A figure under one game's house rules."""

    power: int
    percent: int
    """Of its cost, in empire points."""

    def price(self, *, at_capital: bool = False) -> int:
        """In empire points. `at_capital` is for the defence of your own."""
        if at_capital and self.rarity != "unique":
            return self.cost
        return -(-self.cost * self.percent // 100)


class Rates(NamedTuple):
    """Each tuple runs from common to unique."""

    percents: tuple[int, ...]
    powers: tuple[int, ...]
    levy_power: int
    levy_cost: int

    def card(self, figure: Figure) -> Card:
        rank = get_args(Rarity).index(figure.rarity)
        power = self.powers[rank]
        if figure == LEVY:
            figure, power = replace(LEVY, cost=self.levy_cost), self.levy_power
        return Card(**asdict(figure), power=power, percent=self.percents[rank])


LEVY = Figure("Levy", 10, "common", (), (), None)
POINTS = Figure("(points)", 10, "common", (), (), None)
"""What a free list is made of: plain troops, for the sums and for the dice."""


def keyword_meant(written: str) -> str:
    return ALIASES.get(fold(written)) or capwords(written)
