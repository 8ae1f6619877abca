"""One-idea players of Fealty. None of them swears or yields."""

from collections.abc import Iterable, Iterator

from benchmarks.trials import Study
from rulesets.fealty import RULESET
from rulesets.fealty.computer import budget
from rulesets.fealty.computer.politics import READY_TILES
from rulesets.fealty.model import hexes, land
from rulesets.fealty.model.actions import Align, Annex, Attack, Build, Refuse, Scout
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.rules import warfare
from rulesets.fealty.rules.batches import action_for
from rulesets.fealty.rules.building import room_for_walls
from rulesets.fealty.rules.legality import allowed
from rulesets.kernel.engine.game import Game
from rulesets.kernel.forms import Action, Form
from rulesets.shared.pacts import Decline

_RUSH_BASE = 5
"""The tiles that pay for a rush."""


def only_expand(view: Outlook, seat: int) -> Action:
    """Turn Grey for the armies, and take land from nature alone."""
    ready = view.me.colour == "white" and len(view.me.land) >= READY_TILES
    turning = [Align("grey")] * (ready and not view.ordered(Align))
    return _first(view, turning) or budget.next_action(view, wars=False)


def turtle(view: Outlook, seat: int) -> Action:
    """Stay White, buy land, and wall in whatever Black can reach."""
    return _first(view, _walls(view)) or budget.next_action(view, wars=False)


def rush(view: Outlook, seat: int) -> Action:
    """Turn Black, which may fight anybody, and make straight for the rival's oldest town."""
    rivals = [other for other in view.world.living() if other != seat]
    return _first(view, _onslaught(view, rivals[0]) if rivals else ()) or (budget.next_action(view))


def _first(view: Outlook, wishes: Iterable[Form]) -> Action | None:
    for offer in view.offers:
        if view.seat in offer.silent:
            return Refuse(offer.sender)
    for pact in view.world.pacts.offers_to(view.seat):
        return Decline(pact.proposer)
    return next((action_for(wish) for wish in wishes if allowed(view, wish)), None)


def _walls(view: Outlook) -> Iterator[Form]:
    empires, planned = view.world.empires, view.ordered(Build)
    black = (
        t for seat in view.neighbours if empires[seat].colour == "black" for t in empires[seat].land
    )
    for tile in hexes.rim(black):
        if view.tile(tile).owner == view.seat and (room := room_for_walls(view, tile, planned)):
            yield Build("wall", tile, room)


def _onslaught(view: Outlook, rival: int) -> Iterator[Form]:
    tiles, town = view.world.tiles, land.home(view.world, rival)
    nearest = sorted(view.rim, key=lambda tile: hexes.distance(tile, town))
    if len(view.me.land) >= _RUSH_BASE - 1 and not view.ordered(Align):
        yield Align("black")
    report = view.vault.reports.get(rival)
    for tile in nearest:
        if tiles[tile].owner == rival:
            armies = 2 * (tiles[tile].defence(view.options) + (report.armies // 3 if report else 0))
            if armies <= view.armies_left:
                yield Build("ships") if warfare.needs_ships(view, tile) else Attack(tile, armies)
    if len(view.me.land) < _RUSH_BASE:
        yield from map(Annex, nearest)
    elif rival not in view.neighbours:
        yield Annex(nearest[0])
    if rival in view.neighbours:
        yield Scout(rival)
        wanted = 4 * view.options.actions + len(view.me.land) - view.vault.armies
        number = min(wanted, view.gold_left // view.options.army_price)
        if number > 0 and not view.ordered(Build):
            yield Build("army", None, number)


def owners(game: Game) -> dict[str, int]:
    return {tile: seat for seat, one in game.state.world.empires.items() for tile in one.land}


def share_a_border(game: Game) -> bool:
    return any(game.view(seat).neighbours for seat in game.state.world.living())


STUDY = Study(
    ruleset=RULESET,
    strategies={"rush": rush, "turtle": turtle, "expand": only_expand},
    owners=owners,
    met=share_a_border,
)
