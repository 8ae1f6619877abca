"""Reading the order in a post. A roll is final, so a guess is only ever offered."""

import re
from collections.abc import Sequence
from typing import Any, get_args

from rulesets.kernel.names import DETAIL_SEPARATOR, Choice
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import Reading
from rulesets.kernel.text import bold, code
from rulesets.planets.model.actions import Attack, Defend, Direction, Expand, Order, Plan, SetPlan
from rulesets.planets.model.galaxy import Galaxy
from rulesets.planets.model.steps import DEFEND, MAX_STEPS, Step, encode
from rulesets.planets.rules import orders, plans, rolls
from rulesets.planets.ui.posts.offers import read_offer
from rulesets.planets.ui.posts.reading import Gist, gist

EXAMPLE = code("fill north, then attack") + " and a name"
_STANDING = re.compile(
    r"^\W*(standing( orders?| plan)?|"
    r"(if|when|whenever) i(['’]?m| am)? (miss a (day|turn)|away|afk))\b[:,]?",
    re.IGNORECASE | re.MULTILINE,
)


def read_post(galaxy: Galaxy, post: str, empires: Sequence[Choice]) -> Reading | None:
    """Once a player has rolled, only a clear order or an offer of theirs is worth an answer."""
    seat = galaxy.viewer
    if seat is None or seat not in galaxy.living():
        return None
    post, standing = _STANDING.subn("", post)
    spent = seat in galaxy.state.turns and not standing

    def offer() -> Reading | None:
        return None if standing else read_offer(galaxy, seat, post, empires)

    try:
        found = gist(galaxy, seat, post, empires)
    except Refusal:
        if (offered := offer()) or spent:
            return offered
        raise
    if found is None or (spent and found.doubts):
        return offer()
    doubt = next(filter(None, found.doubts), "") if found.doubts else None
    if standing:
        steps = _steps_of(found)
        summary = f"If you miss a day, {plans.describe(galaxy, steps)}"
        return Reading(SetPlan(encode(steps)), summary, doubt or "", verb="Set")
    rolls.refuse_second_roll(galaxy, seat)
    order = order_of(found)
    summary = str(orders.describe(galaxy, order))
    try:
        orders.checked(galaxy, seat, order)
    except Refusal as refusal:
        return Reading(order, summary, doubt, str(refusal))
    return Reading(order, summary, doubt)


def read_prose(galaxy: Galaxy, typed: str, empires: Sequence[Choice]) -> tuple[str, ...]:
    """The steps of a plan that was typed into a command or a dialog."""
    if galaxy.viewer not in galaxy.living() or galaxy.viewer is None:
        raise Refusal("Only a player with regions can make a plan.")
    # A phone may send a suggestion's whole line, with its detail.
    found = gist(galaxy, galaxy.viewer, re.sub(f"{DETAIL_SEPARATOR}[^,]*", "", typed), empires)
    if found is None:
        raise Refusal(f"I found no plan in that. Write one like {EXAMPLE}.")
    steps = _steps_of(found)
    if found.devote:
        raise Refusal(f"Leave that out of the steps, and set the option {code('devote')}.")
    if found.doubts:
        why = next(filter(None, found.doubts), "That is not quite clear.")
        meant = bold(plans.describe(galaxy, steps))
        raise Refusal(f"Nothing was done. {why} If you mean “{meant}”, write it so.")
    return encode(steps)


def _steps_of(found: Gist) -> list[Step]:
    if not isinstance(found.order, list):
        raise Refusal(
            "A plan can expand, attack and defend. Anything else takes a roll of its own."
        )
    if len(found.order) > MAX_STEPS:
        raise Refusal(f"A plan has {MAX_STEPS} steps at most, and that has {len(found.order)}.")
    return found.order


def order_of(found: Gist) -> Order:
    """The plain order that says the same, if there is one."""
    if not isinstance(found.order, list):
        return found.order
    steps = _steps_of(found)
    first, named = steps[0], tuple(step.where for step in steps if step.by == "region")
    alike = all((step.do, step.empire) == (first.do, first.empire) for step in steps)
    listed = alike and (len(named) == len(steps) or (len(steps) == 1 and not first.by))
    if steps == [DEFEND]:
        return Defend()
    if listed and first.do == "attack":
        return Attack(first.empire, named, found.devote)
    if listed and first.do == "expand":
        return Expand(named, None, found.devote)
    way: Any = first.where
    if len(steps) == 1 and (first.do, first.by) == ("expand", "way") and way in get_args(Direction):
        return Expand((), way, found.devote)
    return Plan(encode(steps), found.devote)
