"""What a step that cannot be taken back would lose: aircraft, purchases, a capital, the game."""

from collections import Counter

from rulesets.deluxe.computer.staff import Staff
from rulesets.deluxe.model import economy
from rulesets.deluxe.model.actions import Capital, Fight, Retreat
from rulesets.deluxe.model.options import armies_of
from rulesets.deluxe.model.units import SHIPS, UNITS, spell
from rulesets.deluxe.model.view import View
from rulesets.deluxe.model.war import War
from rulesets.deluxe.rules import battles, capitals, production
from rulesets.deluxe.rules.moving.aircraft import plan_landings
from rulesets.deluxe.rules.orders import must_fight
from rulesets.deluxe.ui import forecast
from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action, Done
from rulesets.kernel.text import bold, empire, listing
from rulesets.kernel.wording import Words

_IN_PERIL = 0.6


def warning(view: View, action: Action) -> Words | None:
    if isinstance(action, Capital) and view.auction and view.auction.picker == view.seat:
        said_of_site = capitals.warning(view.position, view.table, action.territory)
        return None if said_of_site and said_of_site.kind == "deluxe.site_inland" else said_of_site
    if (war := view.my_turn()) is None:
        return None
    said: list[str] = []
    if isinstance(action, Fight) and war.turn.phase == "attack":
        said = _lost_landings(view, war) + opened_capitals(war)
        said += ["Until the first die, you can take your attacks back."] * bool(said)
    elif isinstance(action, Retreat) and not action.submarines_only:
        said = _crashes(_after_retreat(war.copy(), action))
    elif isinstance(action, Done):
        said = _lost_landings(view, war) if must_fight(war) else _crashes(war)
        if left := production.Yards(war).spread(war.turn.unplaced)[1]:
            said.append(f"As things stand you will lose {spell(left)}, with nowhere to be placed.")
        said += [_peril(war, land) for land in _in_peril(war)] + _endings(view, war)
    return " ".join(said) or None


def opened_capitals(war: War) -> list[str]:
    """Newcomers march everything out of their capital."""
    pieces = (unit for _, piece in war.everywhere(UNITS) for unit in (piece, *piece.cargo))
    left = {place for piece in pieces for place in piece.route[:1]}
    shipped = any(ship.cargo or ship.unloaded for _, ship in war.everywhere(["transport"]))
    return [_peril(war, land) for land in _in_peril(war) if shipped or land in left]


def _in_peril(war: War) -> list[str]:
    staff = Staff(war, Rng(b""))
    recruits = Counter(kind for kind in war.turn.unplaced if kind not in SHIPS)
    return [
        land
        for land in filter(war.owns, sorted(war.position.capitals))
        if staff.danger(land, staff.force(land) + (recruits if land == staff.home else Counter()))
        > _IN_PERIL
    ]


def _peril(war: War, land: str) -> str:
    return f"A rival has enough in reach to take {war.name(land)}, a capital."


def _lost_landings(view: View, war: War) -> list[str]:
    return [
        f"No troops can get through {listing(map(war.name, seas))} to {war.name(battle.place)}."
        for battle in war.turn.battles
        if (seas := forecast.blockades(war, battle)) and not forecast.passage(view, war, battle)
    ]


def _crashes(war: War) -> list[str]:
    lost = [flyer.piece.kind for flyer in plan_landings(war).lost]
    return [f"You will lose {spell(lost)}, with nowhere to land."] if lost else []


def _after_retreat(war: War, action: Retreat) -> War:
    for battle in [battle for battle in war.turn.battles if battle.rounds]:
        war.turn.battles.remove(battle)
        if to := action.to or battles.way_back(war, battle):
            for ship in war.mine(battle.place, SHIPS):
                war.travel(ship, (battle.place, to))
    return war


def _endings(view: View, war: War) -> list[str]:
    """A rival's win that this player will have no other turn to prevent."""
    position, options = war.position, view.table.options
    own, at = armies_of(war.seat, options), position.order.index(war.seat)
    last_round = position.round == options.length
    coming = position.order[at + 1 :] + ([] if last_round else position.order[:at])
    coming = [seat for seat in coming if not economy.is_out(position, seat)]
    for seat in coming:
        held = economy.capitals_held(position, armies_of(seat, options))
        if seat in own:
            return []
        if held >= economy.majority(position, options):
            when = "as soon as this turn ends" if seat == coming[0] else "when its turn begins"
            return [f"{bold(f'{empire(seat)} wins {when}')}, if it still has its {held} capitals."]
    if coming or not last_round:
        return []
    merits = {seat: economy.merit(position, seat, options) for seat in position.order}
    best = [seat for seat, merit in merits.items() if merit == max(merits.values())]
    if set(best) <= set(own):
        return []
    return [f"{bold('This ends the game')}, with {listing(map(empire, best))} in the lead."]
