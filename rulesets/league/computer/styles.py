"""What the computer cares about, at each level."""

from typing import NamedTuple

from rulesets.kernel.context import Level


class Style(NamedTuple):
    """Worths are counted in unclaimed territories."""

    rival: float = 1.5
    capital: float = 5.0
    gateway: float = 0.8
    """Added for land from which a rival's capital can be attacked."""
    own_gateway: float = 0.8
    """The same for its own capital."""
    leader: float = 1.5
    """Added for the land of a runaway leader."""
    keep: float = 0.1
    """The part of the pool that is never spent on attacks."""
    own_capital: float = 3.0
    """What it would cost to leave the capital sure to fall, if a rival in reach came for it."""
    spending: float = 0.5
    """What the whole pool is worth unspent."""
    idle_attack: float = 0.3
    """What is lost for each later attack that could not be paid for."""
    whim: int = 10
    """The percent by which it misjudges a worth, either way."""


STYLES: dict[Level, Style] = {
    "easy": Style(capital=1.5, gateway=0, own_gateway=0, leader=0, own_capital=0, whim=50),
    "normal": Style(),
    "hard": Style(rival=2, capital=12, gateway=1.5, own_gateway=1, own_capital=7, whim=0),
}
