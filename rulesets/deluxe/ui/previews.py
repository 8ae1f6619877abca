"""What a player is told before an order from the panel, and after one that they typed."""

from contextlib import suppress

import msgspec

from rulesets.deluxe.model.actions import Attack, Capital, Losses
from rulesets.deluxe.model.view import View
from rulesets.deluxe.model.war import War
from rulesets.deluxe.rules import capitals, orders, production
from rulesets.deluxe.rules.moving.transports import landing_seas
from rulesets.deluxe.rules.orders import must_fight
from rulesets.deluxe.ui import choices, warnings
from rulesets.deluxe.ui.forecast import outlook
from rulesets.kernel.forms import Action, Done
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, count, listing
from rulesets.kernel.wording import Phrase, Words

_NOT_YET = ("falls", "capital_fell", "capital_freed", "old_capital")


def preview(view: View, action: Action) -> Words | None:
    if isinstance(action, Capital):
        return capitals.warning(view.position, view.table, action.territory)
    said = []
    if war := view.my_turn():
        if isinstance(action, Attack):
            with suppress(Refusal):
                return _attack(view, war.copy(), action)
        if isinstance(action, Done):
            said = _loose_ends(war)
    return " ".join(filter(None, [*said, str(warnings.warning(view, action) or "")])) or None


def _attack(view: View, war: War, action: Attack) -> str:
    said = orders.carry_out(war, action)
    parts = msgspec.convert(said.facts.get("sentences", []), list[Phrase]) or [said]
    return "\n".join([" ".join(map(_foreseen, parts)), *_prospects(view, war, action)])


def _foreseen(said: Phrase) -> str:
    key = said.kind.removeprefix("deluxe.")
    return str(Phrase(f"deluxe.would.{key}", said.facts) if key in _NOT_YET else said)


def _prospects(view: View, war: War, action: Attack) -> list[str]:
    """What may come of an attack that has just been ordered."""
    lines = []
    for place in (*landing_seas(war, action.target), action.target):
        if action.mission == "battle" and (battle := war.battle_at(place)):
            lines.append(outlook(view, war, battle))
    if action.mission == "raid":
        dice = count(war.rules.attack_dice("bomber", war.power.techs), "die", "dice")
        lines.append(f"Each bomber that gets through rolls {dice} for the IPC destroyed.")
    return lines + warnings.opened_capitals(war)


def _loose_ends(war: War) -> list[str]:
    said = ["Your attacks will be fought to the end, or to their stop rules."] * must_fight(war)
    cheap = production.may_spend(war) and war.turn.budget >= war.rules.cost(
        "infantry", war.power.techs
    )
    if war.turn.phase == "purchase" and not war.turn.bought and cheap:
        said.append(f"You have bought nothing with your {war.turn.budget} IPC, which you keep.")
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
