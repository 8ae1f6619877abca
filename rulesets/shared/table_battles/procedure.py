"""A battle from its opening to its verdict."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from rulesets.kernel.context import Context
from rulesets.kernel.events import Button
from rulesets.kernel.prompts import Prompt
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import Clause
from rulesets.kernel.text import bold, count, empire
from rulesets.shared.table_battles import forms, waits
from rulesets.shared.table_battles.battle import (
    AnyBattle,
    AnyBattles,
    Battle,
    Battles,
    Finding,
    ListT,
    Paper,
    ReportT,
    Verdict,
)
from rulesets.shared.table_battles.clauses import AGREEMENTS, DISPUTES, OPENING, REPORTS, UNPLAYED
from rulesets.shared.table_battles.forms import button

Ctx = Context[Any]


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
        _tell(battle, ctx, text, OPENING, battle.sides, buttons)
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
    _require_lists(battle)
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
        return _tell(battle, ctx, text, DISPUTES, [other], [button(forms.BattleConfirm, battle)])
    if other in battle.reports:
        _tell(battle, ctx, text, REPORTS)
        return _dispute(battle, seat, ctx)
    battle.stage = "reported"
    answers = [button(forms.BattleConfirm, battle), button(forms.BattleDispute, battle)]
    text += f"\nIt is final in 48 hours, unless {empire(other)} disputes it."
    return _tell(battle, ctx, text, REPORTS, [other], answers)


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
            _rule(battles.numbered(action.battle), action.uphold, ctx)
        case forms.BattleVote():
            _vote(battles.numbered(action.battle), actor, action.uphold, ctx)
        case _:
            battle = battles.fought_by(actor, action.battle)
            _require_lists(battle)
            step = next(step for form, step in _STEPS.items() if isinstance(action, form))
            step(battle, actor, ctx)


def _tell(
    battle: AnyBattle,
    ctx: Ctx,
    text: str,
    clause: Clause,
    ping: Iterable[int] = (),
    buttons: Iterable[Prompt | Button] = (),
) -> None:
    places = [battle.place]
    ctx.emit(text, clause.id, places=places, ping=ping, buttons=buttons, thread=battle.thread)


def _require_lists(battle: AnyBattle) -> None:
    if battle.stage == "muster":
        raise Refusal(f"The battle of {battle.site} begins once both lists are locked.")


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
    _tell(battle, ctx, "\n".join(lines), OPENING, buttons=[ready, battle.report_button])


def _require_play(battle: AnyBattle) -> None:
    if not battle.in_play:
        raise Refusal(f"The battle of {battle.site} has already been reported.")


def _ready(battle: AnyBattle, seat: int, ctx: Ctx) -> None:
    _require_play(battle)
    if seat in battle.ready:
        raise Refusal(f"You have already said that you are ready at {battle.site}.")
    battle.ready.add(seat)
    _tell(battle, ctx, f"{empire(seat)} is ready to play at {battle.site}.", UNPLAYED)


def _ask_for_dice(battle: AnyBattle, seat: int, ctx: Ctx) -> None:
    other = battle.other(seat)
    if other in battle.want_dice or ctx.computers.intersection(battle.sides):
        battle.verdict = Verdict()
        return _tell(battle, ctx, f"The dice will fight at {battle.site}.", AGREEMENTS)
    if seat in battle.want_dice:
        raise Refusal(f"You have asked already. It is up to {empire(other)}.")
    battle.want_dice.add(seat)
    text = f"{empire(seat)} offers to let the dice fight at {battle.site}."
    return _tell(battle, ctx, text, AGREEMENTS, [other], [button(forms.BattleAuto, battle)])


def _ask_for_time(battle: AnyBattle, seat: int, ctx: Ctx) -> None:
    _require_play(battle)
    other = battle.other(seat)
    if seat in battle.want_time and other in battle.want_time:
        raise Refusal("A battle can be extended only once.")
    if seat in battle.want_time:
        raise Refusal(f"You have asked already. It is up to {empire(other)}.")
    battle.want_time.add(seat)
    if other in battle.want_time:
        return _tell(battle, ctx, f"Agreed: 48 more hours at {battle.site}.", AGREEMENTS)
    text = f"{empire(seat)} asks for 48 more hours at {battle.site}."
    return _tell(battle, ctx, text, AGREEMENTS, [other], [button(forms.BattleExtend, battle)])


def _their_report(battle: AnyBattle, seat: int) -> Paper[Any]:
    if (other := battle.other(seat)) not in battle.reports:
        raise Refusal(f"{empire(other)} has not reported from {battle.site}.")
    return battle.reports[other]


def _confirm(battle: AnyBattle, seat: int, ctx: Ctx) -> None:
    battle.verdict = Verdict(_their_report(battle, seat).content)
    _tell(battle, ctx, f"{empire(seat)} confirms the report from {battle.site}.", REPORTS)


def _dispute(battle: AnyBattle, seat: int, ctx: Ctx) -> None:
    _their_report(battle, seat)
    if battle.stage == "disputed":
        raise Refusal(f"The battle of {battle.site} is already in dispute.")
    battle.stage = "disputed"
    text = (
        f"{empire(seat)} disputes the report from {battle.site}. A game master who is not in "
        "this battle has 48 hours to rule."
    )
    buttons = [button(forms.BattleRule, battle)]
    if battle.jury:
        text += " Failing that, the other players' votes decide."
        buttons.append(button(forms.BattleVote, battle))
    _tell(battle, ctx, text, DISPUTES, [battle.other(seat), *battle.jury], buttons)


def _finding(battle: AnyBattle, finding: Finding) -> tuple[Verdict[Any], str]:
    if battle.stage != "disputed":
        raise Refusal(f"The battle of {battle.site} is not in dispute.")
    if (seat := battle.author(finding)) is None:
        return Verdict(), "the dice"
    if seat not in battle.reports:
        raise Refusal(f"{empire(seat)} has made no report. Uphold the other, or choose the dice.")
    return Verdict(battle.reports[seat].content), f"the report of {empire(seat)}"


def _rule(battle: AnyBattle, finding: Finding, ctx: Ctx) -> None:
    if set(ctx.holds).intersection(battle.sides):
        raise Refusal("You are in this battle, so another game master or a vote must settle it.")
    battle.verdict, upheld = _finding(battle, finding)
    _tell(battle, ctx, f"The game master rules for {upheld} at {battle.site}.", DISPUTES)


def _vote(battle: AnyBattle, seat: int, finding: Finding, ctx: Ctx) -> None:
    _, upheld = _finding(battle, finding)
    if seat not in battle.jury:
        raise Refusal("Only players who were outside this battle when it opened have a vote.")
    battle.votes[seat] = finding
    _tell(battle, ctx, f"{empire(seat)} votes for {upheld} at {battle.site}.", DISPUTES)


def _time_out(battle: AnyBattle, ctx: Ctx) -> None:
    if battle.stage == "muster":
        _close_muster(battle, ctx)
    elif battle.stage == "reported":
        (paper,) = battle.reports.values()
        battle.verdict = Verdict(paper.content)
        _tell(battle, ctx, f"Nobody objected, so the report from {battle.site} is final.", REPORTS)
    elif battle.stage == "disputed":
        _count_votes(battle, ctx)
    elif battle.stage == "play" and battle.want_time == set(battle.sides):
        battle.stage = "overtime"
        _tell(battle, ctx, f"The last 48 hours at {battle.site} begin.", AGREEMENTS, battle.sides)
    elif len(battle.ready) == 1:
        _forfeit(battle, battle.other(min(battle.ready)), "never said it was ready", ctx)
    else:
        _leave_unplayed(battle, "Time is up", ctx)


def _close_muster(battle: AnyBattle, ctx: Ctx) -> None:
    if missing := [seat for seat in waits.awaited(battle) if seat not in battle.lists]:
        battle.stage = "play"
        _forfeit(battle, missing[0], "brought no list", ctx)
    else:
        _begin(battle, ctx)


def _forfeit(battle: AnyBattle, seat: int, why: str, ctx: Ctx) -> None:
    battle.verdict = Verdict(winner=battle.other(seat))
    _tell(battle, ctx, f"{empire(seat)} {why}, and forfeits at {battle.site}.", UNPLAYED)


def _count_votes(battle: AnyBattle, ctx: Ctx) -> None:
    for finding, votes in Counter(battle.votes.values()).items():
        if votes * 2 > len(battle.jury):
            battle.verdict, upheld = _finding(battle, finding)
            return _tell(battle, ctx, f"The vote goes to {upheld} at {battle.site}.", DISPUTES)
    return _leave_unplayed(battle, "The dispute is undecided", ctx)


def _leave_unplayed(battle: AnyBattle, why: str, ctx: Ctx) -> None:
    by_dice = battle.unplayed == "auto"
    battle.verdict = Verdict(winner=None if by_dice else battle.defender)
    outcome = "the dice will fight" if by_dice else f"{empire(battle.defender)} holds"
    _tell(battle, ctx, f"{why}, so {outcome} at {battle.site}.", UNPLAYED)


_STEPS = {
    forms.BattleReady: _ready,
    forms.BattleConfirm: _confirm,
    forms.BattleDispute: _dispute,
    forms.BattleAuto: _ask_for_dice,
    forms.BattleExtend: _ask_for_time,
}
