"""The steps on offer for a plan. Each label, typed back, reads as its step."""

from rulesets.kernel.names import Choice
from rulesets.kernel.text import count
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.model.steps import DEFEND, EXPAND, GUARD, HEADINGS, OTHERWISE, Step
from rulesets.planets.rules import plans, reach

MAX_OFFERED = 25
"""One page of a menu. Regions that do not fit can still be typed."""


def for_today(galaxy: Galaxy, seat: int) -> list[Choice]:
    steps = _broad(galaxy, reach.targets(galaxy, seat))
    return _menu(galaxy, seat, [s for s in steps if s.defends or plans.in_reach(galaxy, seat, s)])


def for_missed_days(galaxy: Galaxy, seat: int) -> list[Choice]:
    near = reach.targets(galaxy, seat)
    rivals = sorted(set(galaxy.living()) - {seat}, key=lambda rival: (rival not in near, rival))
    steps = [
        step
        for step in _broad(galaxy, rivals[:6])
        if step.by != "area" or plans.in_reach(galaxy, seat, step)
    ]
    return _menu(galaxy, seat, [*steps, OTHERWISE])


def _broad(galaxy: Galaxy, rivals: list[int]) -> list[Step]:
    return [
        *(Step("expand", 0, "way", way) for way in list(HEADINGS)[:4]),
        *(Step("attack", rival) for rival in rivals),
        EXPAND,
        GUARD,
        DEFEND,
        *(Step("expand", 0, "area", area) for area in galaxy.areas),
    ]


def _menu(galaxy: Galaxy, seat: int, steps: list[Step]) -> list[Choice]:
    border = sorted(reach.frontier(galaxy, seat))
    owners = {place: galaxy.owner(place) or 0 for place in border}
    regions = [Step("attack" if o else "expand", o, "region", p) for p, o in owners.items()]
    return [_choice(galaxy, seat, step) for step in [*steps, *regions][:MAX_OFFERED]]


def _choice(galaxy: Galaxy, seat: int, step: Step) -> Choice:
    label, detail = str(plans.describe_step(galaxy, step)), ""
    if step.empire and galaxy.state.pacts.between(seat, step.empire):
        detail = "breaks your pact"
    elif step.by == "area":
        free = sum(galaxy.owner(place) is None for place in galaxy.areas[step.where])
        detail = count(free, "free region")
    elif step.by == "way":
        detail = f"free land {step.where} of your capital"
    elif step.defends:
        detail = "retakes what you last lost"
    elif step == OTHERWISE:
        detail = "what follows counts only if nothing before it is in reach"
    return Choice(step.code, label[0].upper() + label[1:], detail)
