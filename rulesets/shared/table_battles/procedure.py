"""A battle from its opening to its verdict."""

from collections.abc import Iterable, Mapping
from typing import Any

from rulesets.kernel.events import Button
from rulesets.kernel.prompts import Prompt
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, count, empire
from rulesets.shared.table_battles import agreements, disputes, forms, unplayed, waits
from rulesets.shared.table_battles.battle import (
    AnyBattle,
    AnyBattles,
    Battle,
    Battles,
    ListT,
    Paper,
    ReportT,
    Verdict,
)
from rulesets.shared.table_battles.clauses import AGREEMENTS, DISPUTES, OPENING, REPORTS, UNPLAYED
from rulesets.shared.table_battles.forms import button
from rulesets.shared.table_battles.news import Ctx, tell


def open_battle(
    battles: Battles[ListT, ReportT],
    ctx: Ctx,
    place: str,
    attacker: int,
    defender: int,
    terms: str,
    *,
    reporting: Prompt,
    lists: Mapping[int, Paper[ListT]] | None = None,
    to_muster: Iterable[int] = (),
    follow_on: bool = False,
    out: Iterable[int] = (),
    buttons: Iterable[Prompt] = (),
) -> Battle[ListT, ReportT]:
    """Open battle number `battles.opened + 1`. The game's options must have `unplayed`.

    `terms` is its size, forts and the like. The sides in `to_muster` have a day to lock a list,
    failing which theirs in `lists` stands. Seats that are `out` have no vote in a dispute.
    """
    sides = {attacker, defender}
    battles.opened += 1
    battle: Battle[ListT, ReportT] = Battle(
        battles.opened,
        place,
        ctx.board.name(place),
        attacker,
        defender,
        "muster",
        follow_on,
        ctx.options.unplayed,
        jury=tuple(sorted(set(ctx.table.seats) - sides - ctx.computers - set(out))),
        threaded=not sides & ctx.computers,
        report_button=Button.of(reporting),
        lists=dict(lists or {}),
        locked=sides - set(to_muster),
    )
    battles.open.append(battle)
    text = f"⚔️ {bold(battle.site)}: {empire(attacker)} attacks {empire(defender)}.\n{terms}"
    if unlocked := waits.awaited(battle):
        text += "\nLock your list within a day. Both are shown together."
    if battle.threaded or unlocked:
        tell(battle, ctx, text, OPENING, battle.sides, buttons)
    if not unlocked:
        _begin(battle, ctx)
    return battle


def muster(battle: Battle[ListT, Any], seat: int, paper: Paper[ListT], ctx: Ctx) -> None:
    """Lock a side's list, which it may change until the other side has locked too."""
    if battle.stage != "muster":
        raise Refusal(f"The lists for {battle.site} have been shown, so yours cannot change.")
    battle.lists[seat] = paper
    ctx.emit(f"Your list for {battle.site}: {paper.text}", OPENING.id, to=seat)
    _lock(battle, seat, ctx)


def report(battle: Battle[Any, ReportT], seat: int, paper: Paper[ReportT], ctx: Ctx) -> None:
    """File a side's report, which the game has found to be possible."""
    battle.require_lists()
    other = battle.other(seat)
    if other in battle.reports and battle.reports[other].content == paper.content:
        return _confirm(battle, seat, ctx)
    if not battle.may_report(seat):
        raise Refusal("You have already corrected your report once, so it stands as it is.")
    battle.reports[seat] = paper
    battle.filed.append(seat)
    battle.want_dice.clear()  # Or the loser could take up an offer made before the game was played.
    text = f"{empire(seat)} reports from {battle.site}: {paper.text}"
    if battle.stage == "disputed":
        battle.votes = {s: vote for s, vote in battle.votes.items() if battle.author(vote) != seat}
        return tell(battle, ctx, text, DISPUTES, [other], [button(forms.BattleConfirm, battle)])
    if other in battle.reports:
        tell(battle, ctx, text, REPORTS)
        return disputes.dispute(battle, seat, ctx)
    battle.stage = "reported"
    answers = [button(forms.BattleConfirm, battle), button(forms.BattleDispute, battle)]
    text += f"\nIt is final in 48 hours, unless {empire(other)} disputes it."
    return tell(battle, ctx, text, REPORTS, [other], answers)


def rest(battles: AnyBattles, seat: int, ctx: Ctx) -> None:
    """What `/done` means: lists stand as they are, and the seat is ready to play."""
    for battle in battles.of(seat):
        if battle.stage == "muster" and seat not in battle.locked and seat in battle.lists:
            _lock(battle, seat, ctx)
        if battle.in_play and not battle.verdict and seat not in battle.ready:
            _ready(battle, seat, ctx)
    left = [battle for battle in battles.of(seat) if not battle.verdict]
    text = f"You have {count(len(left), 'battle')} to finish." if left else "You have no battles."
    ctx.emit(text, OPENING.id, to=seat, quiet=True)


def apply(battles: AnyBattles, actor: int, action: forms.BattleAction, ctx: Ctx) -> None:
    match action:
        case forms.BattleTimeout():
            _time_out(battles.numbered(action.battle), ctx)
        case forms.BattleRule():
            disputes.rule(battles.numbered(action.battle), action.uphold, ctx)
        case forms.BattleVote():
            disputes.vote(battles.numbered(action.battle), actor, action.uphold, ctx)
        case _:
            battle = battles.fought_by(actor, action.battle)
            battle.require_lists()
            step = next(step for form, step in _STEPS.items() if isinstance(action, form))
            step(battle, actor, ctx)


def _lock(battle: AnyBattle, seat: int, ctx: Ctx) -> None:
    if seat not in battle.locked:
        battle.locked.add(seat)
        ctx.emit(f"{empire(seat)} has locked its list for {battle.site}.", OPENING.id, quiet=True)
    if not waits.awaited(battle):
        _begin(battle, ctx)


def _begin(battle: AnyBattle, ctx: Ctx) -> None:
    battle.stage = "play"
    if ctx.computers.intersection(battle.sides):
        battle.verdict = Verdict()
        ctx.emit(f"The dice fight at {battle.site}.", AGREEMENTS.id, quiet=True)
        return
    lines = [f"{empire(s)}: {battle.lists[s].text}" for s in battle.sides if s in battle.lists]
    days = (waits.FOLLOW_ON if battle.follow_on else waits.PLAY).days
    lines.append(f"Play within {days} days, then either of you reports the result.")
    ready = button(forms.BattleReady, battle)
    tell(battle, ctx, "\n".join(lines), OPENING, buttons=[ready, battle.report_button])


def _ready(battle: AnyBattle, seat: int, ctx: Ctx) -> None:
    battle.require_play()
    if seat in battle.ready:
        raise Refusal(f"You have already said that you are ready at {battle.site}.")
    battle.ready.add(seat)
    tell(battle, ctx, f"{empire(seat)} is ready to play at {battle.site}.", UNPLAYED)


def _confirm(battle: AnyBattle, seat: int, ctx: Ctx) -> None:
    battle.verdict = Verdict(battle.report_against(seat).content)
    tell(battle, ctx, f"{empire(seat)} confirms the report from {battle.site}.", REPORTS)


def _time_out(battle: AnyBattle, ctx: Ctx) -> None:
    if battle.stage == "muster":
        _close_muster(battle, ctx)
    elif battle.stage == "reported":
        (paper,) = battle.reports.values()
        battle.verdict = Verdict(paper.content)
        tell(battle, ctx, f"Nobody objected, so the report from {battle.site} is final.", REPORTS)
    elif battle.stage == "disputed":
        disputes.count_votes(battle, ctx)
    elif battle.stage == "play" and battle.want_time == set(battle.sides):
        battle.stage = "overtime"
        tell(battle, ctx, f"The last 48 hours at {battle.site} begin.", AGREEMENTS, battle.sides)
    elif len(battle.ready) == 1:
        unplayed.forfeit(battle, battle.other(min(battle.ready)), "never said it was ready", ctx)
    else:
        unplayed.leave(battle, "Time is up", ctx)


def _close_muster(battle: AnyBattle, ctx: Ctx) -> None:
    if missing := [seat for seat in waits.awaited(battle) if seat not in battle.lists]:
        battle.stage = "play"
        unplayed.forfeit(battle, missing[0], "brought no list", ctx)
    else:
        _begin(battle, ctx)


_STEPS = {
    forms.BattleReady: _ready,
    forms.BattleConfirm: _confirm,
    forms.BattleDispute: disputes.dispute,
    forms.BattleAuto: agreements.ask_for_dice,
    forms.BattleExtend: agreements.ask_for_time,
}
