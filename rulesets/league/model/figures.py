"""Figures, what they cost, and the keys that unlock them."""

from string import capwords
from typing import Literal

from msgspec import Struct

from rulesets.kernel.names import fold
from rulesets.shared.clash import POWER, Role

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
    def power(self) -> int:
        return POWER["levy" if self.name == LEVY.name else self.rarity]

    @property
    def one_only(self) -> bool:
        return self.rarity in ("rare", "unique")

    def price(self, *, at_capital: bool = False) -> int:
        """In empire points. `at_capital` is for the defence of your own."""
        if self.rarity == "common" or (at_capital and self.rarity != "unique"):
            return self.cost
        return self.cost * 2 if self.one_only else self.cost + -(-self.cost // 2)


LEVY = Figure("Levy", 10, "common", (), (), None)


def keyword_meant(written: str) -> str:
    return ALIASES.get(fold(written)) or capwords(written)
