"""What the three levels do differently. None of it touches the rules, the dice or the view."""

from typing import NamedTuple

from rulesets.kernel.context import Level


class Manner(NamedTuple):
    payback: int = 10
    """With no more rounds left than this, it stops building for income."""
    thorough: bool = True
    """Whether it scouts, builds factories and tanks, and turns Black to stop a White."""
    tanks_from: int = 40
    """The armies that make tanks worth their price."""
    war_income: int = 350
    """From this income on, it wins land with armies and no longer buys it."""
    guard: int = 150
    """The armies that it raises before all else, in percent of its strongest neighbour's."""
    reserve: int = 25
    """Those that it keeps at home, likewise."""
    margin: float = 2
    """Armies sent for each point of defence. Two win seven times in eight."""
    sure: float = 3
    """The same, with armies to spare. Three win 24 times in 25."""
    divides: bool = False
    """Whether it knows that several attacks at once divide a rival's guards."""
    wary: bool = False
    """Whether it leaves White as soon as a near empire turns Black, however far off its armies."""
    whimsical: bool = True
    """Whether its temperament has a say in its path."""


MANNERS: dict[Level, Manner] = {
    "easy": Manner(payback=15, thorough=False, guard=50, margin=1, sure=1.2),
    "normal": Manner(),
    "hard": Manner(
        tanks_from=20,
        war_income=200,
        reserve=0,
        margin=1.5,
        divides=True,
        wary=True,
        whimsical=False,
    ),
}
