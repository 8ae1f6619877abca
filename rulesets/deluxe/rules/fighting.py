"""The combat phase: what the attacker's buttons do."""

from rulesets.deluxe.model.actions import Fight, Retreat
from rulesets.deluxe.model.state import Battle, State
from rulesets.deluxe.model.war import Ctx, War
from rulesets.deluxe.rules import orders, raids
from rulesets.deluxe.rules.battles import Engagement, due_battles, way_back
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code, listing
from rulesets.kernel.wording import say


def fight(state: State, action: Fight, ctx: Ctx) -> None:
    war = War(state.position, ctx.table)
    if not orders.must_fight(war):
        raise Refusal(f"You have no battle to fight. {code('/deluxe attack')} starts one.")
    battle = _chosen(war, action.battle)
    orders.seal(state, ctx)
    if war.turn.phase == "attack":
        war.turn.phase = "combat"
        raids.open_fire(war, state.secrets[war.seat], ctx)
    while battle:
        battle.stop_at = action.stop_at or battle.stop_at
        engagement = Engagement(war, battle, state.secrets, ctx)
        if action.how == "one_round" and not action.stop_at:
            engagement.fight_round(aloud=True)
        else:
            engagement.fight_on()
        battle = _chosen(war, None) if action.how == "every_battle" else None
    _move_on(war, ctx)


def retreat(state: State, action: Retreat, ctx: Ctx) -> None:
    war = War(state.position, ctx.table)
    battle = next((battle for battle in war.turn.battles if battle.rounds), None)
    if not war.turn.battles:
        raise Refusal("You have no battle to retreat from.")
    if battle is None:
        raise Refusal(
            "You can retreat only after a round of battle. "
            f"Before any roll, {code('/deluxe undo')} calls an attack off."
        )
    if battle.landed:
        raise Refusal("Nobody retreats from a landing.")
    if action.to and action.to not in battle.origins:
        ways = listing(map(war.name, battle.origins), "or")
        raise Refusal(
            f"You can retreat only to where attackers came from: {ways}."
            if ways
            else "Aircraft just break off, so name no place. They land after combat."
        )
    to, engagement = action.to or way_back(war, battle), Engagement(war, battle, state.secrets, ctx)
    if not action.submarines_only:
        engagement.retreat(to)
    elif to and war.mine(battle.place, ["submarine"]):
        engagement.withdraw_submarines(to)
    else:
        raise Refusal("You have no submarine in this battle.")
    _move_on(war, ctx)


def _chosen(war: War, place: str | None) -> Battle | None:
    due = due_battles(war)
    if place is None:
        return due[0] if due else None
    battle, names = war.battle_at(place), listing((war.name(b.place) for b in due), "or")
    if battle is None:
        advice = f" Fight in {names}." if due else ""
        raise Refusal(f"You have no battle in {war.name(place)}.{advice}")
    if battle not in due:
        why = "One battle at a time" if due[0].rounds else "The order is sea, landings, land"
        raise Refusal(f"{why}: fight in {names} first.")
    return battle


def _move_on(war: War, ctx: Ctx) -> None:
    if not war.turn.battles:
        war.turn.phase = "move"
        if not ctx.events:
            ctx.emit(say("deluxe.nothing_to_strike"), "A2", quiet=True)
