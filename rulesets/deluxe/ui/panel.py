"""The buttons: each phase offers its own business, and the way on to the next."""

from msgspec.structs import replace

from rulesets.deluxe.model import actions
from rulesets.deluxe.model.state import Auction, Battle
from rulesets.deluxe.model.view import View
from rulesets.deluxe.model.war import War
from rulesets.deluxe.rules import auctions, production, research, sweeps
from rulesets.deluxe.rules.battles import due_battles
from rulesets.deluxe.rules.losses import USUAL
from rulesets.deluxe.rules.orders import must_fight
from rulesets.deluxe.ui import choices
from rulesets.kernel.forms import Done
from rulesets.kernel.prompts import Prompt, fingerprint, rare

_MOVE_FIELDS = ("origin", "units")
ADVISED = (
    Prompt("Pick your capital", actions.Capital),
    Prompt("Research", actions.Research),
    Prompt("Attack", actions.Attack),
    Prompt("Fight to the end", actions.Fight),
    Prompt("Retreat", actions.Retreat),
    Prompt("Move", actions.Move),
    Prompt("Take back the last", actions.Undo),
    Prompt("End turn", Done),
)


def prompts(view: View) -> list[Prompt]:
    if view.seat is None:
        return []
    if view.auction:
        return _auction(view, view.seat, view.auction)
    war = view.my_turn()
    return (_turn(view, war) if war else []) + _standing(view)


def _auction(view: View, seat: int, auction: Auction) -> list[Prompt]:
    if seat == auction.picker:
        return [Prompt("Pick your capital", actions.Capital, ask=("territory",))]
    offered, about = [], str(auction.waits)
    due = seat in auctions.awaited(auction, view.table.options)
    is_open = view.table.options.auction == "open"
    if due and is_open:
        offered.append(Prompt("Bid", actions.Bid, ask=("amount",), about=about))
        offered += [Prompt("Pass", actions.Bid, {"amount": 0}, about=about)] * bool(auction.leader)
    if seat in auction.bidders:
        label = "Change your maximum" if seat in auction.proxies else "Set a secret maximum"
        secret = Prompt(label, actions.Bid, {"maximum": True}, ("amount",))
        offered.append(secret if due and not is_open else replace(secret, kind="other"))
    if due and not is_open and view.secrets.maximum is not None:
        offered.append(Prompt(f"Keep it at {view.secrets.maximum}", Done, about=about))
    if seat not in view.position.capitals.values() and choices.sites(view):
        offered.append(
            Prompt("Choose a capital in advance", actions.Capital, ask=("territory",), kind="other")
        )
    if view.secrets.wishes:
        offered.append(Prompt("Empty your list", actions.ForgetCapitals, kind="undo", rare=True))
    return offered


def _turn(view: View, war: War) -> list[Prompt]:
    turn = war.turn
    phases = {"purchase": _purchase, "attack": _attack, "combat": _combat, "move": _move}
    offered = phases.get(turn.phase, _place)(view, war)
    last = turn.phase == "place" or (turn.phase == "move" and not production.has_choice(war))
    about = f"{view.position.round}:{turn.seat}"
    offered.append(Prompt("End turn", Done, kind="main" if last else "other", about=about))
    if turn.orders:
        about = fingerprint([about, turn.orders])
        label = "Take back the last" if turn.orders[-1] else "Back a phase"
        offered.append(Prompt(label, actions.Undo, kind="undo", about=about))
    if len(list(filter(None, turn.orders))) > 1:
        everything = {"count": min(len(turn.orders), 999)}
        offered.append(
            Prompt("Take back all", actions.Undo, everything, kind="undo", about=about, rare=True)
        )
    return offered


def _next(view: View, war: War, label: str) -> Prompt:
    about = f"{view.position.round}:{war.seat}:{war.turn.phase}"
    return Prompt(f"Next: {label}", actions.Advance, about=about)


def _purchase(view: View, war: War) -> list[Prompt]:
    offered = []
    if choices.purchases(war):
        offered.append(
            Prompt("Buy more" if war.turn.bought else "Buy", actions.Buy, ask=("units",))
        )
    offered.append(_next(view, war, "attack"))
    if not research.hindrance(war):
        offered.append(Prompt("Research", actions.Research, ask=("dice",), kind="other"))
    return offered


def _attack(view: View, war: War) -> list[Prompt]:
    offered = []
    if any(sweeps.easy_targets(war)):
        offered.append(Prompt("Quick attacks", actions.Sweep, ask=("targets",)))
    if any(choices.targets(war, "battle")):
        offered.append(Prompt("Attack", actions.Attack, ask=("target", *_MOVE_FIELDS)))
        way = ("target", *_MOVE_FIELDS, "via")
        offered.append(rare("Attack by a chosen way", actions.Attack, *way))
    if any(choices.targets(war, "raid")):
        raid = {"mission": "raid"}
        offered.append(Prompt("Raid", actions.Attack, raid, ("target", *_MOVE_FIELDS), "other"))
    if any(choices.targets(war, "rocket")):
        offered.append(
            Prompt("Rocket", actions.Attack, {"mission": "rocket"}, ("target",), "other")
        )
    return offered + (_combat(view, war) if must_fight(war) else [_next(view, war, "move")])


def _combat(view: View, war: War) -> list[Prompt]:
    battles, due = war.turn.battles, due_battles(war)
    if not due:
        return [Prompt("Roll the dice", actions.Fight, {"how": "every_battle"})]
    about = fingerprint([view.position.round, battles])
    which = ("battle",) if len(due) > 1 else ()
    label = "Fight all to the end" if len(battles) > 1 else "Fight to the end"
    offered = [
        Prompt(label, actions.Fight, {"how": "every_battle"}, about=about),
        Prompt("Fight one round", actions.Fight, ask=which, about=about),
    ]
    whole = {"how": "to_the_end"}
    if len(battles) > 1:
        offered.append(
            Prompt("Fight one battle", actions.Fight, whole, which, "other", about, rare=True)
        )
    if choices.stops(war, None):
        asked = (*which, "stop_at")
        offered.append(
            Prompt("Fight until…", actions.Fight, whole, asked, "other", about, rare=True)
        )
    return offered + _retreats(war, due[0], about)


def _retreats(war: War, battle: Battle, about: str) -> list[Prompt]:
    if not battle.rounds or battle.landed:
        return []
    where = ("to",) if len(battle.origins) > 1 else ()
    offered = [Prompt("Retreat", actions.Retreat, ask=where, about=about)]
    if 0 < len(war.mine(battle.place, ["submarine"])) < len(war.attackers(battle.place)):
        only = {"submarines_only": True}
        offered.append(Prompt("Withdraw submarines", actions.Retreat, only, where, "other", about))
    return offered


def _move(view: View, war: War) -> list[Prompt]:
    offered = []
    if any(choices.destinations(war)):
        offered.append(Prompt("Move", actions.Move, ask=("to", *_MOVE_FIELDS)))
        way = ("to", *_MOVE_FIELDS, "via")
        offered.append(rare("Move by a chosen way", actions.Move, *way))
    return offered + [_next(view, war, "place")] * production.has_choice(war)


def _place(view: View, war: War) -> list[Prompt]:
    return [Prompt("Place", actions.Place, ask=("at", "units"))] if choices.berths(war) else []


def _standing(view: View) -> list[Prompt]:
    form, secrets = actions.Losses, view.secrets
    offered = [
        Prompt("Losses on land", form, ask=("land", "keep_one"), kind="standing"),
        Prompt("Losses at sea", form, ask=("sea", "withdraw"), kind="standing"),
    ]
    if view.seat in view.position.owners.values() and not view.my_turn():
        offered.append(Prompt("Losses in one place", form, ask=("at", "land"), kind="standing"))
    if secrets.losses != USUAL:
        offered.append(Prompt("Usual losses", form, {"reset": True}, kind="standing"))
    if secrets.losses_at:
        offered.append(Prompt("Forget a place", form, {"reset": True}, ("at",), "standing"))
    return offered
