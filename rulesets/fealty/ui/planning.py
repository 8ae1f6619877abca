"""Orders before they are given: their price, and an attack's odds."""

from rulesets.fealty.model.actions import AttackTiles
from rulesets.fealty.model.state import State, Vault
from rulesets.fealty.model.view import Outlook
from rulesets.fealty.ui.choices import attack_odds
from rulesets.kernel.forms import Action
from rulesets.kernel.planning import Planning
from rulesets.kernel.text import count


def _quote(view: Outlook, action: Action, after: Outlook | None) -> str | None:
    if after and (price := view.gold_left - after.gold_left) > 0:
        return f"Costs {price} gold."
    if isinstance(action, AttackTiles):
        return f"It {attack_odds(view, action.tiles, action.armies)}."
    return None


def _ticket(view: Outlook, action: Action, after: Outlook | None) -> str:
    if isinstance(action, AttackTiles):
        odds, guarded, _ = attack_odds(view, action.tiles, action.armies).partition(" if ")
        return f"{count(action.armies, 'army', 'armies')} · {odds}{' unguarded' * bool(guarded)}"
    price = view.gold_left - after.gold_left if after else 0
    return f"{price} gold" if price > 0 else ""


def _known_state(view: Outlook) -> State:
    """A conversion at once reaches into other vaults, which are taken to be empty."""
    others = {seat: Vault() for seat in view.world.empires if view.options.at_once}
    return State(view.world, others | {view.seat: view.vault})


PLANNING = Planning(known_state=_known_state, quote=_quote, ticket=_ticket)
