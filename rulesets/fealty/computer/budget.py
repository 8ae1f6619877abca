"""The computer's round: how it shares its gold and its actions between land, works and arms."""

from collections.abc import Iterator

from rulesets.fealty.computer import tactics
from rulesets.fealty.model import hexes, land
from rulesets.fealty.model.actions import Annex, Build, Order
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules.batches import action_for
from rulesets.fealty.rules.legality import allowed
from rulesets.kernel.forms import Action, Done

_PAYBACK_ROUNDS = 10
_LAST_ROUNDS = 3
"""In these, new arms come too late, and spare gold buys land at any price."""
_WAR_INCOME = 350
"""From here on, armies win land more cheaply than it can be bought."""
_ARMIES_FOR_TANKS = 40
_WORTH_OF_A_TILE = 6
"""What owning one more is worth beyond its yield, in gold a round."""


def next_action(view: Outlook, *, wars: bool = True) -> Action:
    """Without `wars` it takes land from nature alone."""
    return action_for(next((o for o in _wanted(view, wars) if allowed(view, o)), Done()))


def _wanted(view: Outlook, wars: bool) -> Iterator[Order]:
    length, foes = view.options.length, tactics.foes(view)
    rounds_left = length - view.world.day if length else _PAYBACK_ROUNDS + 1
    investing, arming = rounds_left > _PAYBACK_ROUNDS, rounds_left > _LAST_ROUNDS
    if rounds_left:
        yield from tactics.precautions(view, foes)
    if view.actions_left:
        if (
            investing
            and view.gold_left >= view.price(Build("factory")) + 2 * view.options.works_price
        ):
            yield Build("factory")
        if arming and view.vault.armies > _ARMIES_FOR_TANKS:
            yield Build("tanks")
        if view.armies_left:
            yield from tactics.attacks(view, foes if wars else [])
        if investing:
            yield from _investments(view)
        rich = land.income(view.world, view.seat, view.options) >= _WAR_INCOME
        if not (arming and rich and view.me.colour != "white"):
            yield from map(Annex, _for_sale(view))
    if rounds_left:
        yield from tactics.recruits(view, foes)
    if view.actions_left:
        yield from map(Annex, _for_sale(view))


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
