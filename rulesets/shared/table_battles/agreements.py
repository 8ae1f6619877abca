"""What takes both sides' consent: more time, or handing the battle to the dice."""

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire
from rulesets.kernel.wording import say
from rulesets.shared.table_battles import forms
from rulesets.shared.table_battles.battle import AnyBattle, Verdict
from rulesets.shared.table_battles.clauses import AGREEMENTS
from rulesets.shared.table_battles.forms import button
from rulesets.shared.table_battles.news import Ctx, tell


def ask_for_dice(battle: AnyBattle, seat: int, ctx: Ctx) -> None:
    battle.require_own_voice(seat, ctx.holds)
    other = battle.other(seat)
    if other in battle.want_dice or ctx.computers.intersection(battle.sides):
        battle.verdict = Verdict()
        return tell(battle, ctx, say("shared.dice_agreed", site=battle.site), AGREEMENTS)
    if seat in battle.want_dice:
        raise Refusal(f"You have asked already. It is up to {empire(other)}.")
    battle.want_dice.add(seat)
    said = say("shared.dice_offered", seat=seat, site=battle.site)
    return tell(battle, ctx, said, AGREEMENTS, [other], [button(forms.BattleAuto, battle)])


def ask_for_time(battle: AnyBattle, seat: int, ctx: Ctx) -> None:
    battle.require_play()
    battle.require_own_voice(seat, ctx.holds)
    if battle.nightly:
        raise Refusal("Battles are played by club night, and the week does not wait for any.")
    other = battle.other(seat)
    if seat in battle.want_time and other in battle.want_time:
        raise Refusal("A battle can be extended only once.")
    if seat in battle.want_time:
        raise Refusal(f"You have asked already. It is up to {empire(other)}.")
    battle.want_time.add(seat)
    hours = ctx.options.extra_hours
    if other in battle.want_time:
        return tell(
            battle, ctx, say("shared.time_agreed", site=battle.site, hours=hours), AGREEMENTS
        )
    said = say("shared.time_asked", seat=seat, site=battle.site, hours=hours)
    return tell(battle, ctx, said, AGREEMENTS, [other], [button(forms.BattleExtend, battle)])
