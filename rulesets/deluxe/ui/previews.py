"""What a player is told before an order from the panel, and after one that they typed."""

from collections import Counter
from contextlib import suppress

from rulesets.deluxe.computer.staff import Staff
from rulesets.deluxe.model.actions import Attack, Capital, Losses
from rulesets.deluxe.model.units import SHIPS, attack_dice, spell
from rulesets.deluxe.model.view import View
from rulesets.deluxe.model.war import War
from rulesets.deluxe.rules import capitals, orders, production
from rulesets.deluxe.rules.moving.aircraft import plan_landings
from rulesets.deluxe.rules.moving.transports import landing_seas
from rulesets.deluxe.rules.orders import must_fight
from rulesets.deluxe.ui import choices
from rulesets.deluxe.ui.forecast import outlook
from rulesets.kernel.dice import Rng
from rulesets.kernel.forms import Action, Done
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, count, listing
from rulesets.kernel.wording import Words

_IN_PERIL = 0.6


def preview(view: View, action: Action) -> Words | None:
    if isinstance(action, Capital):
        return capitals.warning(view.position, view.table, action.territory)
    if war := view.my_turn():
        if isinstance(action, Attack):
            with suppress(Refusal):
                return _attack(view, war.copy(), action)
        if isinstance(action, Done):
            return _loose_ends(view, war)
    return None


def _attack(view: View, war: War, action: Attack) -> str:
    return "\n".join([str(orders.carry_out(war, action)), *_prospects(view, war, action)])


def _prospects(view: View, war: War, action: Attack) -> list[str]:
    """What may come of an attack that has just been ordered."""
    lines = []
    for place in (*landing_seas(war, action.target), action.target):
        if action.mission == "battle" and (battle := war.battle_at(place)):
            lines.append(outlook(view, war, battle))
    if action.mission == "raid":
        dice = count(attack_dice("bomber", war.power.techs), "die", "dice")
        lines.append(f"Each bomber that gets through rolls {dice} for the IPC destroyed.")
    return lines


def _loose_ends(view: View, war: War) -> str | None:
    said = []
    if must_fight(war):
        said.append("Your attacks will be fought to the end, or to their stop rules.")
    elif lost := plan_landings(war).lost:
        said.append(f"You will lose {spell(f.piece.kind for f in lost)}, with nowhere to land.")
    if left := production.Yards(war).spread(war.turn.unplaced)[1]:
        said.append(f"As things stand you will lose {spell(left)}, with nowhere to be placed.")
    cheap = production.may_spend(war) and war.turn.budget >= 3
    if war.turn.phase == "purchase" and not war.turn.bought and cheap:
        said.append(f"You have bought nothing with your {war.turn.budget} IPC, which you keep.")
    return " ".join(said + _perils(view, war)) or None


def _perils(view: View, war: War) -> list[str]:
    """Newcomers march everything out of their capital."""
    staff, said = Staff(war, view.table.options, Rng(b"")), []
    recruits = Counter(kind for kind in war.turn.unplaced if kind not in SHIPS)
    for land in filter(war.owns, sorted(war.position.capitals)):
        guard = staff.force(land) + (recruits if land == staff.home else Counter())
        if staff.danger(land, guard) > _IN_PERIL:
            said.append(f"A rival has enough in reach to take {war.name(land)}.")
    return said


def postscript(view: View, action: Action) -> str | None:
    """Whoever types sees no panel, and so is given the odds and the next command here."""
    war = view.my_turn()
    if war is None or isinstance(action, Losses):
        return None
    if isinstance(action, Attack):
        lines = _prospects(view, war, action)
    else:
        lines = [outlook(view, war, battle) for battle in war.turn.battles if battle.rounds]
    return "\n".join([*lines, f"Next: {listing(_commands(war), 'or')}."])


def _commands(war: War) -> list[str]:
    turn = war.turn
    if turn.phase == "combat":
        may_retreat = any(battle.rounds and not battle.landed for battle in turn.battles)
        return [code("/deluxe fight"), *[code("/deluxe retreat")] * may_retreat]
    if must_fight(war):
        return ["any other attacks", f"{code('/deluxe fight')} to roll"]
    steps = {
        "buy": turn.phase == "purchase" and bool(choices.purchases(war)),
        "attack": turn.phase in ("purchase", "attack"),
        "move": turn.phase != "place",
        "place": turn.phase in ("move", "place") and production.has_choice(war),
    }
    return [*(code(f"/deluxe {verb}") for verb, open_ in steps.items() if open_), code("/done")]
