"""A battle from its opening to its verdict."""

from collections.abc import Iterable, Mapping
from typing import Any

from rulesets.kernel.events import Button
from rulesets.kernel.prompts import Prompt
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean
from rulesets.kernel.wording import Phrase, lines, say
from rulesets.shared import superseded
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
from rulesets.shared.table_battles.clauses import (
    AGREEMENTS,
    DISPUTES,
    FREE_LISTS,
    OPENING,
    REPORTS,
    RESULTS,
    UNPLAYED,
)
from rulesets.shared.table_battles.forms import button
from rulesets.shared.table_battles.news import Ctx, tell


def open_battle(
    battles: Battles[ListT, ReportT],
    ctx: Ctx,
    place: str,
    attacker: int,
    defender: int,
    terms: Phrase,
    *,
    reporting: Prompt,
    lists: Mapping[int, Paper[ListT]] | None = None,
    to_muster: Iterable[int] = (),
    follow_on: bool = False,
    out: Iterable[int] = (),
    buttons: Iterable[Prompt] = (),
    points: tuple[int, ...] = (),
) -> Battle[ListT, ReportT]:
    """Open battle number `battles.opened + 1`. The game's options are `BattleOptions`.

    `terms` is its size, forts and the like. The sides in `to_muster` have time to lock a list,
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
        points=points if superseded.keeps_results(ctx.options) else (),
        nightly=battles.night != "none",
    )
    battles.open.append(battle)
    unlocked = bool(waits.awaited(battle))
    said = say(
        "shared.battle_opened",
        site=battle.site,
        attacker=attacker,
        defender=defender,
        terms=terms,
        mustering=unlocked,
        hours=waits.hours_to_answer(ctx.options, ctx.options.list_hours, nightly=battle.nightly),
    )
    if battle.threaded or unlocked:
        tell(battle, ctx, said, OPENING, battle.sides, buttons)
    if not unlocked:
        _begin(battle, ctx)
    return battle


def muster(battle: Battle[ListT, Any], seat: int, paper: Paper[ListT], ctx: Ctx) -> None:
    """Lock a side's list, which it may change until the other side has locked too."""
    if battle.stage != "muster":
        raise Refusal(f"The lists for {battle.site} have been shown, so yours cannot change.")
    battle.lists[seat] = paper
    ctx.emit(say("shared.your_list", site=battle.site, list=paper.words), OPENING.id, to=seat)
    _lock(battle, seat, ctx)


def report(battle: Battle[Any, ReportT], seat: int, paper: Paper[ReportT], ctx: Ctx) -> None:
    """File a side's report, which the game has found to be possible."""
    battle.require_lists()
    battle.require_own_voice(seat, ctx.holds)
    other = battle.other(seat)
    if other in battle.reports and battle.reports[other].content == paper.content:
        return _confirm(battle, seat, ctx)
    if not battle.may_report(seat):
        raise Refusal("You have already corrected your report once, so it stands as it is.")
    battle.reports[seat] = paper
    battle.filed.append(seat)
    battle.want_dice.clear()  # Or the loser could take up an offer made before the game was played.
    said = say("shared.reported", seat=seat, site=battle.site, report=paper.words)
    if battle.stage == "disputed":
        battle.votes = {s: vote for s, vote in battle.votes.items() if battle.author(vote) != seat}
        answers = [button(forms.BattleConfirm, battle), *disputes.ways_to_settle(battle)]
        return tell(battle, ctx, said, DISPUTES, [other, *battle.jury], answers)
    if other in battle.reports:
        tell(battle, ctx, said, REPORTS)
        return disputes.dispute(battle, seat, ctx)
    battle.stage = "reported"
    answers = [button(forms.BattleConfirm, battle), button(forms.BattleDispute, battle)]
    hours = ctx.options.answer_hours
    said = lines(said, say("shared.final_unless", other=other, hours=hours, night=battle.nightly))
    return tell(battle, ctx, said, REPORTS, [other], answers)


def enter(
    battles: Battles[Any, ReportT], battle: Battle[Any, ReportT], paper: Paper[ReportT], ctx: Ctx
) -> None:
    """A game master's word is final, but of their own battle it is only a report."""
    seat, correcting = min(set(ctx.holds) & set(battle.sides), default=0), bool(battle.verdict)
    if not seat:
        battle.stage = "play"
        battles.decide(battle, Verdict.upholding(paper))
        said = say("shared.entered", site=battle.site, report=paper.words, again=correcting)
        # In the channel, where those who were not at the table see it too.
        return ctx.emit(said, RESULTS.id, places=[battle.place], ping=battle.sides * correcting)
    if not correcting:
        return report(battle, seat, paper, ctx)
    other, battle.reports = battle.other(seat), {seat: paper}
    battle.filed.append(seat)
    said = say("shared.amends", seat=seat, other=other, site=battle.site, report=paper.words)
    return tell(battle, ctx, said, RESULTS, [other], [button(forms.BattleConfirm, battle)])


def rest(battles: AnyBattles, seat: int, ctx: Ctx) -> None:
    """What `/done` means: lists stand as they are, and the seat is ready to play."""
    for battle in battles.of(seat):
        if battle.stage == "muster" and seat not in battle.locked and seat in battle.lists:
            _lock(battle, seat, ctx)
        if battle.in_play and not battle.verdict and seat not in battle.ready:
            _ready(battle, seat, ctx)
    left = [battle for battle in battles.of(seat) if not battle.verdict]
    ctx.emit(say("shared.battles_left", battles=len(left)), OPENING.id, to=seat, quiet=True)


def apply(battles: AnyBattles, actor: int, action: forms.BattleAction, ctx: Ctx) -> None:
    match action:
        case forms.BattleTimeout():
            time_out(battles.numbered(action.battle), ctx)
        case forms.BattleConfirm() if (battle := battles.of_today(action.battle)).verdict:
            if actor not in battle.sides:
                raise Refusal(f"You are not in the battle of {battle.title}.")
            _confirm(battle, actor, ctx)
            battles.decide(battle, battle.verdict)
        case forms.BattleList():
            _show_list(battles.fought_by(actor, action.battle), actor, action, ctx)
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
        ctx.emit(say("shared.list_locked", seat=seat, site=battle.site), OPENING.id, quiet=True)
    if not waits.awaited(battle):
        _begin(battle, ctx)


def _begin(battle: AnyBattle, ctx: Ctx) -> None:
    battle.stage = "play"
    if ctx.computers.intersection(battle.sides):
        battle.verdict = Verdict()
        ctx.emit(say("shared.dice_fight", site=battle.site), AGREEMENTS.id, quiet=True)
        return
    lists = [{"seat": s, "list": battle.lists[s].words} for s in battle.sides if s in battle.lists]
    days = None if battle.nightly else waits.days_to_play(battle, ctx.options)
    ready = button(forms.BattleReady, battle)
    tell(
        battle,
        ctx,
        say("shared.lists_shown", lists=lists, days=days),
        OPENING,
        buttons=[ready, battle.report_button],
    )


def _show_list(battle: AnyBattle, seat: int, action: forms.BattleList, ctx: Ctx) -> None:
    if not ctx.options.free_lists:
        raise Refusal("This game's armies are its own figures, which the battle's post lists.")
    note, file = clean(action.note or ""), clean(action.file or "")
    if note or file:
        said = say("shared.own_list", seat=seat, site=battle.site, note=note, file=file)
        tell(battle, ctx, said, FREE_LISTS)
    else:
        ctx.emit(say("shared.nothing_shown", command=action.command), FREE_LISTS.id, to=seat)


def _ready(battle: AnyBattle, seat: int, ctx: Ctx) -> None:
    battle.require_play()
    if seat in battle.ready:
        raise Refusal(f"You have already said that you are ready at {battle.site}.")
    battle.ready.add(seat)
    tell(battle, ctx, say("shared.ready", seat=seat, site=battle.site), UNPLAYED)


def _confirm(battle: AnyBattle, seat: int, ctx: Ctx) -> None:
    battle.require_own_voice(seat, ctx.holds)
    battle.verdict = Verdict.upholding(battle.report_against(seat))
    tell(battle, ctx, say("shared.confirmed", seat=seat, site=battle.site), REPORTS)


def time_out(battle: AnyBattle, ctx: Ctx) -> None:
    if battle.stage == "muster":
        _close_muster(battle, ctx)
    elif battle.stage == "reported":
        (paper,) = battle.reports.values()
        battle.verdict = Verdict.upholding(paper)
        tell(battle, ctx, say("shared.report_final", site=battle.site), REPORTS)
    elif battle.stage == "disputed":
        disputes.count_votes(battle, ctx)
    elif battle.stage == "play" and battle.want_time == set(battle.sides):
        battle.stage = "overtime"
        tell(
            battle,
            ctx,
            say("shared.overtime", site=battle.site, hours=ctx.options.extra_hours),
            AGREEMENTS,
            battle.sides,
        )
    elif len(battle.ready) == 1:
        unplayed.forfeit(battle, battle.other(min(battle.ready)), "shared.never_ready", ctx)
    else:
        unplayed.leave(battle, "shared.time_up", ctx)


def _close_muster(battle: AnyBattle, ctx: Ctx) -> None:
    if missing := [seat for seat in waits.awaited(battle) if seat not in battle.lists]:
        battle.stage = "play"
        unplayed.forfeit(battle, missing[0], "shared.no_list", ctx)
    else:
        _begin(battle, ctx)


_STEPS = {
    forms.BattleReady: _ready,
    forms.BattleConfirm: _confirm,
    forms.BattleDispute: disputes.dispute,
    forms.BattleAuto: agreements.ask_for_dice,
    forms.BattleExtend: agreements.ask_for_time,
}
