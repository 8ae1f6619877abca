"""The six alignments: who may fight whom, and what each may become."""

from typing import Literal

Colour = Literal["white", "grey", "red", "green", "blue", "black"]
Price = Literal["free", "fealty"]

COLOURS: tuple[Colour, ...] = ("white", "grey", "red", "green", "blue", "black")
PRIMARIES: tuple[Colour, ...] = ("red", "green", "blue")
FEUDAL: tuple[Colour, ...] = (*PRIMARIES, "black")
"""The colours that have lords and vassals."""

FIGHTS: dict[Colour, tuple[Colour, ...]] = {
    "white": (),
    "grey": ("red", "green", "blue", "black"),
    "red": ("grey", "green", "blue", "black"),
    "green": ("grey", "red", "blue", "black"),
    "blue": ("grey", "red", "green", "black"),
    "black": COLOURS,
}
BECOMES: dict[Colour, dict[Colour, Price]] = {
    "white": {"grey": "free", "red": "free", "green": "free", "blue": "free", "black": "free"},
    "grey": {"red": "fealty", "green": "fealty", "blue": "fealty", "black": "free"},
    "red": {"grey": "free", "green": "fealty", "blue": "fealty", "black": "free"},
    "green": {"grey": "free", "red": "fealty", "blue": "fealty", "black": "free"},
    "blue": {"grey": "free", "red": "fealty", "green": "fealty", "black": "free"},
    "black": {},
}
EPITHETS: dict[Colour, str] = {
    "white": "Pure",
    "grey": "Insular",
    "red": "Fierce",
    "green": "Earthy",
    "blue": "Serene",
    "black": "Dark",
}
