"""The catalogue of a game that brings none of its own."""

from rulesets.league.model.figures import Figure, Rarity
from rulesets.shared.clash import Role

_ROLES: dict[str, Role] = {"G": "guard", "R": "raider", "A": "archer"}
_RARITIES: tuple[Rarity, ...] = ("common", "uncommon", "rare")
_TROOPS = {
    "Crown Martial": ("Gate Pikeman 20 G", "Tollroad Lancer 40 R", "Belfry Arbalist 40 A"),
    "Crown Divine": ("Candle Slinger 10 A", "Vow Warden 30 G", "Dawn Harrier 50 R"),
    "Crown Construct": ("Spring Hound 20 R", "Bolt Cart 40 A", "Kiln Colossus 60 G"),
    "Wild Beast": ("Thorn Boar 20 R", "Quillback 30 A", "Mossback Elder 50 G"),
    "Wild Fey": ("Burr Darter 10 A", "Hawthorn Sentry 30 G", "Moth Rider 40 R"),
    "Wild Dragon": ("Bark Drakeling 30 G", "Gale Wyvern 40 R", "Ember-Throat 70 A"),
    "Deep Undead": ("Barrow Porter 10 G", "Knucklebone Archer 30 A", "Pale Courser 50 R"),
    "Deep Arcane": ("Ink Adept 20 A", "Mirror Duellist 40 R", "Ward Scrivener 50 G"),
    "Deep Vermin": ("Tunnel Skitter 10 R", "Slate Beetle 30 G", "Acid Matron 60 A"),
    "March Martial": ("Ditch Reaver 20 R", "Fen Bowman 30 A", "Palisade Captain 40 G"),
    "March Giant": ("Cairn Lout 30 G", "Scree Hurler 50 A", "Avalanche Runner 70 R"),
    "March Elemental": ("Cinder Wisp 10 A", "Dust Whirl 30 R", "Basalt Sleeper 60 G"),
}
_UNIQUES = (
    "Odrun the Unmoved 60 G",
    "The Salt Regent 60 G",
    "Vessary Quickthorn 60 R",
    "Old Ninetooth 60 R",
    "Ilveth Farcandle 60 A",
    "The Hollow Cantor 60 A",
)


def _figure(card: str, rarity: Rarity, key: str = "") -> Figure:
    name, cost, role = card.rsplit(maxsplit=2)
    words = tuple(key.split())
    return Figure(name, int(cost), rarity, words[:1], words[1:], None, _ROLES[role])


BUILT_IN = (
    *(
        _figure(card, rarity, key)
        for key, cards in _TROOPS.items()
        for card, rarity in zip(cards, _RARITIES, strict=True)
    ),
    *(_figure(card, "unique") for card in _UNIQUES),
)
