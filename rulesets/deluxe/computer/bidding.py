"""What the computer pays at auction, and where it settles."""

from itertools import takewhile

from rulesets.deluxe.computer.doctrine import Doctrine
from rulesets.deluxe.model import economy
from rulesets.deluxe.model.actions import Bid, Capital
from rulesets.deluxe.model.geography import Geography, geography_of
from rulesets.deluxe.model.options import armies_of
from rulesets.deluxe.model.view import View
from rulesets.deluxe.rules import auctions, capitals
from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action

_SITES_WEIGHED = 70
_NEAR = 4
"""Land within so many steps counts for a site, and a rival any nearer is a danger."""


def bid(view: View, rng: Rng, doctrine: Doctrine) -> Action:
    assert view.auction and view.seat
    options = view.table.options
    if view.auction.picker:
        return Capital(_site(view, rng, doctrine))
    most = auctions.limit(view.position, view.auction, view.seat, options)
    if view.auction.prize == "capital" and doctrine.shrewd:
        return Bid(min(_worth_of_a_pick(view), most), True)
    if view.auction.prize == "order" and _has_neighbour(view, view.seat):
        # Whoever goes first can storm the other, or buy the infantry that prevents it.
        return Bid(max(0, most - options.infantry_cost), True)
    return Bid(min(rng.below(min(4, doctrine.whim)), most), True)


def _worth_of_a_pick(view: View) -> int:
    """Nothing in a duel, where the second sees where the first has gone, and more in a crowd."""
    options, crowd = view.table.options, len(view.table.seats) - 2
    return min(options.starting_ipc, crowd * options.infantry_cost) // 2


def _has_neighbour(view: View, seat: int) -> bool:
    position, friends = view.position, armies_of(seat, view.table.options)
    around = geography_of(view.table.board).lands_by[economy.home_of(position, seat) or ""]
    return any(position.capitals.get(land, seat) not in friends for land in around)


def _site(view: View, rng: Rng, doctrine: Doctrine) -> str:
    """Of the sites that it expects the rest of the draft to use, the best once all are taken."""
    geography, taken = geography_of(view.table.board), list(view.position.capitals)
    sites = rng.shuffled(capitals.free_sites(view.position, view.table))[:_SITES_WEIGHED]

    def liking(land: str) -> float:
        others = [capital for capital in taken if capital != land]
        return _promise(geography, land, others) + rng.below(doctrine.whim)

    to_come = min(len(sites), len(view.table.seats) - len(taken))
    for _ in range(to_come):
        taken.append(max((land for land in sites if land not in taken), key=liking))
    return max(taken[-to_come:], key=liking)


def _promise(geography: Geography, land: str, taken: list[str]) -> float:
    """Room to grow that no rival reaches first, a coast, and no rival next door."""
    marches = geography.marches(land)
    rivals = [geography.marches(capital) for capital in taken if capital in marches]
    room = share = 0.0
    for other, steps in takewhile(lambda march: march[1] <= _NEAR, marches.items()):
        lead = min((rival[other] - steps for rival in rivals), default=1)
        part = 0 if lead < 0 or not steps else 1 if lead else 0.5
        room += part * (_NEAR - steps)
        share += part * (1 - steps / 16)
    crowding = sum(3 * max(0, _NEAR - rival[land]) ** 2 for rival in rivals)
    return min(room, 24) / 2 + 1.5 * min(share, 11) + 3 * bool(geography.seas_by[land]) - crowding
