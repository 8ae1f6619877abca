"""What the computer pays at auction, and where it settles."""

from rulesets.deluxe.model import economy
from rulesets.deluxe.model.actions import Bid, Capital
from rulesets.deluxe.model.geography import Geography, geography_of
from rulesets.deluxe.model.options import armies_of
from rulesets.deluxe.model.view import View
from rulesets.deluxe.rules import auctions, capitals
from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action

_SITES_WEIGHED = 70


def bid(view: View, rng: Rng) -> Action:
    assert view.auction and view.seat
    if view.auction.picker:
        geography, taken = geography_of(view.table.board), list(view.position.capitals)
        sites = rng.shuffled(capitals.free_sites(view.position, view.table))[:_SITES_WEIGHED]
        return Capital(max(sites, key=lambda land: _promise(geography, land, taken) + rng.below(7)))
    most = auctions.limit(view.position, view.auction, view.seat, view.table.options)
    if view.auction.prize == "order" and _has_neighbour(view, view.seat):
        # Whoever goes first can storm the other, or buy the infantry that prevents it.
        return Bid(max(0, most - view.table.options.infantry_cost), True)
    return Bid(min(rng.below(4), most), True)


def _has_neighbour(view: View, seat: int) -> bool:
    position, friends = view.position, armies_of(seat, view.table.options)
    around = geography_of(view.table.board).lands_by[economy.home_of(position, seat) or ""]
    return any(position.capitals.get(land, seat) not in friends for land in around)


def _promise(geography: Geography, land: str, taken: list[str]) -> int:
    """Room to grow that no rival reaches first, a coast, and no rival next door."""
    marches = geography.marches(land)
    rivals = [geography.marches(capital) for capital in taken if capital in marches]
    room = sum(
        4 - steps
        for other, steps in marches.items()
        if 0 < steps < 4 and all(steps < rival[other] for rival in rivals)
    )
    crowding = sum(6 * max(0, 4 - rival[land]) for rival in rivals)
    return min(room, 24) + 4 * bool(geography.seas_by[land]) - crowding
