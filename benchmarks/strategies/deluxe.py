"""Deluxe with one idea. Each borrows the computer's judgement for whatever its idea leaves open."""

from collections.abc import Callable, Mapping, Sequence

from benchmarks.trials import Study
from rulesets.deluxe import RULESET
from rulesets.deluxe.computer import marches, offensive, spending
from rulesets.deluxe.computer.staff import SKIRMISH, Staff
from rulesets.deluxe.model.actions import Advance, Bid, Buy, Capital, Move
from rulesets.deluxe.model.geography import geography_of
from rulesets.deluxe.model.units import TROOPS, spell
from rulesets.deluxe.model.view import View
from rulesets.deluxe.rules import auctions, capitals, production
from rulesets.deluxe.rules.orders import must_fight
from rulesets.kernel.dice import Rng
from rulesets.kernel.engine.game import Game
from rulesets.kernel.forms import Action
from tests.support.trials import Strategy

WORTH_A_TRY = 0.4
"""Low enough that one starting army attacks another."""


def _playing(opening: Callable[[Staff], None], moves: Callable[[Staff], None] | None) -> Strategy:
    """A strategy from its purchases and attacks, and its moves after combat."""

    def play(view: View, seat: int) -> Action | None:
        war = view.my_turn()
        if war is None or must_fight(war) or war.turn.phase == "place":
            return None
        staff = Staff(war.copy(), Rng(b"", str(view.position.round)))
        if war.turn.phase == "purchase":
            staff.give(Advance())
            opening(staff)
        elif moves is None:
            return None
        else:
            while staff.war.turn.phase != "move":
                staff.give(Advance())
            moves(staff)
            staff.give(Advance())
        return staff.orders()

    return play


def _spend(staff: Staff, tanks: float) -> None:
    """That share of the budget on armour, and the rest on infantry."""
    war = staff.war
    armour = int(war.turn.budget * tanks) // staff.options.cost("armour")
    infantry = (war.turn.budget - armour * staff.options.cost("armour")) // staff.options.cost(
        "infantry"
    )
    if production.may_spend(war) and armour + infantry:
        staff.give(Buy(spell({"infantry": infantry, "armour": armour})))


def _storm(staff: Staff, land: str, least: float) -> None:
    recruits = offensive.recruits_for(staff, land)
    kinds = [kind for _, kind in recruits]
    force = {kind: kinds.count(kind) for kind in kinds}
    if kinds and kinds[0] in TROOPS and staff.odds(force, staff.defence_of(land)) >= least:
        offensive.send(staff, land, recruits)


def _charge(staff: Staff) -> None:
    _spend(staff, tanks=0.6)
    _storm(staff, staff.objective, WORTH_A_TRY)
    staff.guard_capitals()
    for land in sorted(staff.war.held):
        ahead = staff.next_step(land)
        if ahead != staff.objective and not staff.war.is_sea(ahead) and staff.hostile(ahead):
            _storm(staff, ahead, 0.6)


def rush(view: View, seat: int) -> Action | None:
    """Pick last and settle next door, pay anything to go first, and storm the capital."""
    if not view.auction:
        return _playing(_charge, None)(view, seat)
    if not view.auction.picker:
        most = auctions.limit(view.position, view.auction, seat, view.table.options)
        return Bid(most if view.auction.prize == "order" and _close(view) else 0)
    geography, sites = (
        geography_of(view.table.board),
        capitals.free_sites(view.position, view.table),
    )
    doors = [
        n for capital in view.position.capitals for n in geography.lands_by[capital] if n in sites
    ]
    return Capital(max(doors, key=lambda land: len(geography.lands_by[land]))) if doors else None


def _close(view: View) -> bool:
    one, other = view.position.capitals
    return other in view.table.board[one].neighbours


def _dig_in(staff: Staff) -> None:
    _spend(staff, tanks=0.2)
    staff.guard_capitals()
    _storm(staff, staff.objective, 0.9)
    for land, steps in staff.geography.marches(staff.home).items():
        if steps <= 2 and staff.hostile(land):
            offensive.assault(staff, land)


def _stay_home(staff: Staff) -> None:
    """Once the land nearby is taken, everything gathers in the capital."""
    near = staff.geography.marches(staff.home)
    if any(steps <= 2 and staff.hostile(land) for land, steps in near.items()):
        marches.march(staff)
        return
    for land, steps in near.items():
        if 0 < steps <= 2 and (idle := staff.idle(land)):
            staff.give(
                Move(min(staff.geography.lands_by[land], key=near.__getitem__), spell(idle), land)
            )


def _spread(staff: Staff) -> None:
    spending.buy(staff)
    staff.guard_capitals()
    _storm(staff, staff.objective, 0.9)
    for land in staff.geography.lands:
        if staff.hostile(land) and len(staff.war.enemies(land)) <= SKIRMISH:
            offensive.assault(staff, land)


turtle = _playing(_dig_in, _stay_home)
"""Hold the land within two steps with mostly infantry, and sally only at sure odds."""
expand = _playing(_spread, None)
"""Take all that is lightly held, by land or sea, and fight no army but for a sure capital."""


def met(game: Game) -> bool:
    owners, board = game.state.position.owners, game.table.board
    return any(
        owners.get(n, seat) != seat for p, seat in owners.items() for n in board[p].neighbours
    )


def orders(game: Game) -> Mapping[str, Sequence[int]]:
    position = game.state.position
    return {"draft": list(position.capitals.values()), "turn": position.order}


STUDY = Study(
    ruleset=RULESET,
    strategies={"rush": rush, "turtle": turtle, "expand": expand},
    owners=lambda game: game.state.position.owners,
    met=met,
    orders=orders,
)
