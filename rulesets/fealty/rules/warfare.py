"""Who may attack what, and with what chance."""

from collections import Counter
from functools import cache
from itertools import product

from rulesets.fealty.model import hexes
from rulesets.fealty.model.actions import Align
from rulesets.fealty.model.alignments import FIGHTS
from rulesets.fealty.model.view import Outlook
from rulesets.kernel.wording import Phrase, say, sentences


def peace_with(view: Outlook, other: int) -> Phrase | None:
    """Why the viewer may not fight another empire."""
    mine, theirs = view.me.colour, view.world.empires[other]
    if other == view.seat:
        return say("fealty.your_own")
    if theirs.colour not in FIGHTS[mine]:
        if mine == "white":
            return sentences(say("fealty.white_fights_nobody"), way_to_arms(view))
        return say(
            "fealty.at_peace", other=other, theirs=theirs.colour, mine=mine, foes=FIGHTS[mine]
        )
    if theirs.colour == "white" and view.is_newcomer(other):
        return say("fealty.newcomer", other=other, round=view.comes_of_age(other))
    if other in view.allies:
        return say("fealty.your_ally", other=other)
    return None


def way_to_arms(view: Outlook) -> Phrase:
    """What a White who wants to fight has still to do."""
    if view.ordered(Align) or view.oath or view.surrender:
        return say("fealty.still_white")
    return say("fealty.convert_first")


def in_range(view: Outlook) -> tuple[str, ...]:
    """The tiles close enough to attack, water aside."""
    tiles = view.rim
    for _ in range(view.options.aircraft_range - 1 if "aircraft" in view.me.vehicles else 0):
        tiles += hexes.rim((*view.me.land, *tiles))
    return tiles


def needs_ships(view: Outlook, tile: str) -> bool:
    """For a tile in range. Aircraft can take off from water, but cannot take it."""
    tiles, vehicles = view.world.tiles, view.me.vehicles
    if "ships" in vehicles:
        return False
    if tiles[tile].terrain == "water":
        return True
    return "aircraft" not in vehicles and not any(
        tiles[here].owner == view.seat and tiles[here].terrain != "water"
        for here in hexes.neighbours(tile)
    )


def seen_defence(view: Outlook, tile: str) -> int:
    """What the map shows. An owner's armies and traps come on top."""
    ground = view.world.tiles[tile]
    rules = view.options
    return ground.defence(rules) if ground.owner else rules.wild_defence(len(view.me.land))


def tank_bonus(view: Outlook) -> int:
    """In percent."""
    return view.options.tank_bonus * ("tanks" in view.me.vehicles)


def beats(armies: int, throw: int, defence: int, answer: int, *, tanks: int) -> bool:
    return armies * throw * (100 + tanks) > defence * answer * 100


def wins(armies: int, defence: int, *, dice: int, tanks: int = 0) -> int:
    """Out of the `36**dice` ways in which both sides' dice can fall."""
    return sum(
        ways * other_ways
        for (throw, ways), (answer, other_ways) in product(_totals(dice).items(), repeat=2)
        if beats(armies, throw, defence, answer, tanks=tanks)
    )


def chance(view: Outlook, armies: int, defence: int) -> float:
    dice = view.options.battle_dice
    return wins(armies, defence, dice=dice, tanks=tank_bonus(view)) / int(36**dice)


@cache
def _totals(dice: int) -> Counter[int]:
    return Counter(map(sum, product(range(1, 7), repeat=dice)))
