"""A report that the other side denies: a game master's ruling, or else a vote."""

from collections import Counter
from typing import Any

from rulesets.kernel.prompts import Prompt
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire
from rulesets.kernel.wording import Phrase, say
from rulesets.shared.table_battles import forms, unplayed
from rulesets.shared.table_battles.battle import AnyBattle, Finding, Verdict
from rulesets.shared.table_battles.clauses import DISPUTES
from rulesets.shared.table_battles.forms import button
from rulesets.shared.table_battles.news import Ctx, tell


def dispute(battle: AnyBattle, seat: int, ctx: Ctx) -> None:
    battle.report_against(seat)
    if battle.stage == "disputed":
        raise Refusal(f"The battle of {battle.site} is already in dispute.")
    battle.stage = "disputed"
    said = say(
        "shared.disputed",
        seat=seat,
        site=battle.site,
        jury=bool(battle.jury),
        hours=ctx.options.ruling_hours,
    )
    tell(battle, ctx, said, DISPUTES, [battle.other(seat), *battle.jury], ways_to_settle(battle))
    if seat not in battle.reports:
        said = say("shared.report_wanted", site=battle.site)
        ctx.emit(said, DISPUTES.id, to=seat, quiet=True, buttons=[battle.report_button])


def ways_to_settle(battle: AnyBattle) -> list[Prompt]:
    ways = [forms.BattleRule, *[forms.BattleVote] * bool(battle.jury)]
    return [button(form, battle) for form in ways]


def _finding(battle: AnyBattle, finding: Finding) -> tuple[Verdict[Any], Phrase]:
    if battle.stage != "disputed":
        raise Refusal(f"The battle of {battle.site} is not in dispute.")
    if (seat := battle.author(finding)) is None:
        return Verdict(), say("shared.finding", seat=None)
    if seat not in battle.reports:
        raise Refusal(f"{empire(seat)} has made no report. Uphold the other, or choose the dice.")
    return Verdict.upholding(battle.reports[seat]), say("shared.finding", seat=seat)


def rule(battle: AnyBattle, finding: Finding, ctx: Ctx) -> None:
    if set(ctx.holds).intersection(battle.sides):
        raise Refusal("You are in this battle, so another game master or a vote must settle it.")
    battle.verdict, upheld = _finding(battle, finding)
    tell(battle, ctx, say("shared.ruled", upheld=upheld, site=battle.site), DISPUTES)


def vote(battle: AnyBattle, seat: int, finding: Finding, ctx: Ctx) -> None:
    _, upheld = _finding(battle, finding)
    if seat not in battle.jury:
        raise Refusal("Only players who were outside this battle when it opened have a vote.")
    if set(ctx.holds).intersection(battle.sides):
        raise Refusal("You are in this battle, so you cannot vote on it as a proxy.")
    battle.votes[seat] = finding
    tell(battle, ctx, say("shared.voted", seat=seat, upheld=upheld, site=battle.site), DISPUTES)


def count_votes(battle: AnyBattle, ctx: Ctx) -> None:
    for finding, votes in Counter(battle.votes.values()).items():
        if votes * 2 > len(battle.jury):
            battle.verdict, upheld = _finding(battle, finding)
            return tell(
                battle, ctx, say("shared.vote_won", upheld=upheld, site=battle.site), DISPUTES
            )
    return unplayed.leave(battle, "shared.undecided", ctx)
