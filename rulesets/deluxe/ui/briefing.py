"""A player's own page: their bids, their empire and the state of the turn."""

from rulesets.deluxe.model import economy
from rulesets.deluxe.model.options import DeluxeOptions, armies_of
from rulesets.deluxe.model.state import Auction, Phase
from rulesets.deluxe.model.units import spell
from rulesets.deluxe.model.view import View
from rulesets.deluxe.model.war import War
from rulesets.deluxe.rules import auctions, losses, production
from rulesets.deluxe.rules.orders import must_fight
from rulesets.deluxe.ui import forecast
from rulesets.kernel.prompts import Briefing
from rulesets.kernel.text import bold, count, empire, listing
from rulesets.kernel.wording import say

_STEPS: dict[Phase, str] = {
    "purchase": "Buy",
    "attack": "Attack",
    "combat": "Fight",
    "move": "Move",
    "place": "Place",
}
_MAX_BATTLES = 8


def briefing(view: View) -> Briefing:
    assert view.seat is not None
    standing = [str(line) for line in losses.describe(view.secrets.losses)]
    for place, order in sorted(view.secrets.losses_at.items()):
        here = view.table.board[place]
        standing += [f"{here.name}. {line}" for line in losses.describe(order, here.kind)]
    if view.auction:
        return Briefing(_auction(view, view.seat, view.auction), _bids(view), standing)
    war = view.my_turn()
    position = _empire(view, view.seat) + (_turn(view, war) if war else _waiting(view, view.seat))
    return Briefing(
        position, [str(said) for said in war.turn.orders if said] if war else [], standing
    )


def _auction(view: View, seat: int, auction: Auction) -> list[str]:
    cash = view.position.powers[seat].cash
    lines = [f"You have {bold(f'{cash} IPC')}. What you do not spend buys your first units."]
    options = view.table.options
    waiting = auctions.awaited(auction, options)
    if auction.picker:
        mine = "Pick your capital. A coast lets it build ships."
        return [*lines, bold(mine) if seat in waiting else f"{empire(auction.picker)} is picking."]
    lines.append(f"For sale: {bold(auctions.prize_of(view.position, auction))}.")
    crowded = len(view.table.seats) > economy.ROOMY_SITES
    if crowded and auction.prize == "capital" and options.late_pick_ipc:
        lines.append(f"Each pick after the fourth is paid {_subsidy(options)}.")
    if auction.leader:
        lines.append(f"{empire(auction.leader)} has bid {auction.high}.")
    if seat in waiting and options.auction == "open":
        lines.append("It is your bid. Only the winner pays.")
    elif seat in waiting:
        step = options.bid_step
        lines.append(f"Set the most you would pay. The bot bids for you, {step} IPC at a time.")
    return lines


def _subsidy(options: DeluxeOptions) -> str:
    return f"{options.late_pick_ipc} IPC more a turn, through round {options.late_pick_rounds}"


def _bids(view: View) -> list[str]:
    secrets, name = view.secrets, view.table.board.name
    lines = [] if secrets.maximum is None else [f"Secret maximum: {secrets.maximum} IPC."]
    if secrets.wishes:
        lines.append(f"Capital: {', then '.join(map(name, secrets.wishes))}.")
    return lines


def _empire(view: View, seat: int) -> list[str]:
    position, options = view.position, view.table.options
    power, home = position.powers[seat], economy.home_of(position, seat) or ""
    lands = count(len(economy.lands_of(position, seat)), "territory", "territories")
    capitals = economy.capitals_held(position, armies_of(seat, view.table.options))
    lines = [
        f"{bold(f'{power.cash} IPC')}, income {economy.income(position, seat, options)} from "
        f"{lands}. Capitals: {capitals} of the {economy.majority(position, options)} you need."
    ]
    if not economy.holds_home(position, seat):
        lines.append(f"Free {view.table.board.name(home)} to buy and collect again.")
    if economy.subsidy(position, seat, options):
        lines.append(f"Your late pick of capital is paid {_subsidy(options)}.")
    if power.techs:
        known = say("deluxe.techs", techs=power.techs, figures=options.tech_figures)
        lines.append(f"You have {known}.")
    return lines


def _waiting(view: View, seat: int) -> list[str]:
    position = view.position
    assert position.turn is not None
    first = position.order.index(position.turn.seat)
    queue = position.order[first + 1 :] + position.order[:first]
    names = ("you" if s == seat else empire(s) for s in queue if not economy.is_out(position, s))
    return [f"After {empire(position.turn.seat)}: {', then '.join(names) or 'nobody'}."]


def _turn(view: View, war: War) -> list[str]:
    turn = war.turn
    lines = [" › ".join(bold(s) if phase == turn.phase else s for phase, s in _STEPS.items())]
    lines.append(_advice(war))
    battles = sorted(turn.battles, key=lambda battle: not battle.rounds)
    lines += [forecast.outlook(view, war, battle) for battle in battles[:_MAX_BATTLES]]
    if more := battles[_MAX_BATTLES:]:
        lines.append(f"Also: {listing(war.name(battle.place) for battle in more)}.")
    if turn.unplaced:
        lines.append(f"To place: {spell(turn.unplaced)}.")
    return lines


def _advice(war: War) -> str:
    match war.turn.phase:
        case "purchase" if production.may_spend(war):
            return "What you buy arrives at the end of the turn."
        case "purchase":
            return "You can still attack and move."
        case "attack" if must_fight(war):
            return "Send in everything that is to attack this turn, then roll."
        case "attack":
            return "Choose what to attack. No dice are rolled yet."
        case "combat":
            return "After each round you may fight on or retreat."
        case "move":
            return "Move units that have not fought. Aircraft fly home unless you move them."
    if war.turn.unplaced:
        return "Whatever you do not place goes to your capital, or the sea beside it."
    return "Nothing is left to do but end your turn."
