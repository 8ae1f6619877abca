"""How the computer wages war, at each level."""

from typing import NamedTuple

from rulesets.kernel.context import Level
from rulesets.strongholds.model.actions import Tactics


class Style(NamedTuple):
    odds: int = 160
    """The percent of a garrison's strength that it wants to attack with."""
    home_guard: int = 65
    """The percent of a threat that it keeps a stronghold's garrison equal to."""
    scout_party: int = 300
    focus: int = 8
    """The higher, the more of an army takes the most promising road."""
    fielded: int = 70
    """The percent of a rival's unaccounted points that it takes to be hidden minis."""
    gangs_up: bool = True
    explores: bool = True
    """Whether it builds a boat while there is still land to walk to."""
    counters: bool = False
    """Whether it recruits the role that beats the enemy's front rank."""
    tactics: Tactics | None = None


STYLES: dict[Level, Style] = {
    "easy": Style(odds=300, home_guard=0, focus=0, gangs_up=False),
    "normal": Style(),
    "hard": Style(
        odds=120,
        home_guard=90,
        scout_party=100,
        focus=20,
        fielded=60,
        explores=False,
        counters=True,
        tactics=Tactics(line="dearest", retreat_below=60),
    ),
}
