"""What the three levels do differently. None of it touches the rules, the dice or the view."""

from typing import NamedTuple

from rulesets.deluxe.model.units import Kind
from rulesets.kernel.context import Level


class Doctrine(NamedTuple):
    whim: int = 5
    """How far its liking for a site, and its bids, stray from what they are worth."""
    thorough: bool = True
    """Whether it builds forward factories, breaks off a lost battle and turns on a leader."""
    luxuries: bool = True
    """Whether it pays for research and fighters, which seldom earn their price."""
    shrewd: bool = False
    """Whether it bids for the best site and takes it, sees that a picket stops a blitz, and holds
    back what a battle does not need."""
    notices: int = 100
    """Of 100 territories that it could attack, those that it thinks of, capitals aside."""
    enough: float = 0.8
    """The odds at which it sends no more against a lightly held territory."""
    least: float = 0.6
    """The odds below which it leaves one alone."""
    near: tuple[Kind, ...] = ("infantry", "armour", "infantry")
    far: tuple[Kind, ...] = ("armour", "infantry", "armour")
    """What it buys for a front that is near, and for one that is far."""


_ON_FOOT: tuple[Kind, ...] = ("infantry", "infantry", "infantry", "infantry", "armour")
DOCTRINES: dict[Level, Doctrine] = {
    "easy": Doctrine(
        whim=16, thorough=False, notices=50, enough=0.45, least=0.2, near=_ON_FOOT, far=_ON_FOOT
    ),
    "normal": Doctrine(),
    "hard": Doctrine(
        whim=2,
        luxuries=False,
        shrewd=True,
        enough=0.9,
        least=0.75,
        near=("armour", "armour", "armour", "infantry"),
        far=("armour", "armour", "armour", "armour", "armour", "infantry"),
    ),
}
