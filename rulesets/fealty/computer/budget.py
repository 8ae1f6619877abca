"""The computer's round: how it shares its gold and its actions between land, works and arms."""

from collections.abc import Iterator

from rulesets.fealty.computer import tactics
from rulesets.fealty.computer.manner import MANNERS, Manner
from rulesets.fealty.model import hexes, land
from rulesets.fealty.model.actions import Annex, Build, Order
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules.batches import action_for
from rulesets.fealty.rules.legality import allowed
from rulesets.kernel.forms import Action, Done

_LAST_ROUNDS = 3
"""In these, new arms come too late, and spare gold buys land at any price."""
_FACTORY = Build("factory")
_WORTH_OF_A_TILE = 6
"""What owning one more is worth beyond its yield, in gold a round."""


def next_action(view: Outlook, manner: Manner = MANNERS["normal"], *, wars: bool = True) -> Action:
    """Without `wars` it takes land from nature alone."""
    return action_for(next((o for o in _wanted(view, manner, wars) if allowed(view, o)), Done()))


def _wanted(view: Outlook, manner: Manner, wars: bool) -> Iterator[Order]:
    options, foes, white = view.options, tactics.foes(view), view.me.colour == "white"
    rounds_left = options.length - view.world.day if options.length else manner.payback + 1
    investing, arming = rounds_left > manner.payback, rounds_left > _LAST_ROUNDS
    if rounds_left:
        yield from tactics.precautions(view, foes, manner)
    if view.actions_left:
        spare = 2 * options.works_price
        if manner.thorough and investing and view.gold_left >= view.price(_FACTORY) + spare:
            yield _FACTORY
        if manner.thorough and arming and view.vault.armies > manner.tanks_from:
            yield Build("tanks")
        if view.armies_left:
            yield from tactics.attacks(view, foes if wars else [], manner)
        if investing:
            yield from _investments(view)
        elif white and options.white_points:
            yield from _monuments(view)
        if white or not arming or land.income(view.world, view.seat, options) < manner.war_income:
            yield from map(Annex, _for_sale(view))
    if rounds_left:
        yield from tactics.recruits(view, foes, manner)
    if view.actions_left:
        yield from map(Annex, _for_sale(view))


def _monuments(view: Outlook) -> Iterator[Order]:
    """White scores for buildings, so it buys land only while every other action can build."""
    options = view.options
    reserve = options.works_price * (view.actions_left - 1)
    dearer = options.own_points > options.white_points
    if dearer and view.gold_left >= view.price(Annex("")) + reserve:
        yield from map(Annex, _for_sale(view))
    yield Build("works")
    yield from map(Annex, _for_sale(view))
    yield from (Build("castle"), Build("town"), Build("factory"))


def _investments(view: Outlook) -> Iterator[Order]:
    """Land comes first while it pays back as fast as works do."""
    price = view.price(Annex(""))
    for tile in _for_sale(view):
        worth = view.tile(tile).income(view.options) + _WORTH_OF_A_TILE
        if worth * view.options.works_price >= price * view.options.works_yield:
            yield Annex(tile)
    if view.gold_left >= view.options.town_price + view.options.works_price * (
        view.actions_left - 1
    ):
        yield Build("town")
    yield from (
        Build(w) for w in ("repair", "works", "town") if view.options.price(w) <= view.gold_left
    )


def _for_sale(view: Outlook) -> list[str]:
    """The richest and nearest first."""
    tiles, home = view.world.tiles, view.me.land[0]
    if view.price(Annex("")) > view.gold_left:
        return []
    free = (tile for tile in view.rim if not tiles[tile].owner)
    return sorted(
        free, key=lambda tile: 3 * hexes.distance(home, tile) - tiles[tile].income(view.options)
    )
