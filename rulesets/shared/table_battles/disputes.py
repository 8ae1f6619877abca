"""A report that the other side denies: a game master's ruling, or else a vote."""

from collections import Counter
from typing import Any

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire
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
    text = (
        f"{empire(seat)} disputes the report from {battle.site}. A game master who is not in "
        "this battle has 48 hours to rule."
    )
    buttons = [button(forms.BattleRule, battle)]
    if battle.jury:
        text += " Failing that, the other players' votes decide."
        buttons.append(button(forms.BattleVote, battle))
    tell(battle, ctx, text, DISPUTES, [battle.other(seat), *battle.jury], buttons)


def _finding(battle: AnyBattle, finding: Finding) -> tuple[Verdict[Any], str]:
    if battle.stage != "disputed":
        raise Refusal(f"The battle of {battle.site} is not in dispute.")
    if (seat := battle.author(finding)) is None:
        return Verdict(), "the dice"
    if seat not in battle.reports:
        raise Refusal(f"{empire(seat)} has made no report. Uphold the other, or choose the dice.")
    return Verdict(battle.reports[seat].content), f"the report of {empire(seat)}"


def rule(battle: AnyBattle, finding: Finding, ctx: Ctx) -> None:
    if set(ctx.holds).intersection(battle.sides):
        raise Refusal("You are in this battle, so another game master or a vote must settle it.")
    battle.verdict, upheld = _finding(battle, finding)
    tell(battle, ctx, f"The game master rules for {upheld} at {battle.site}.", DISPUTES)


def vote(battle: AnyBattle, seat: int, finding: Finding, ctx: Ctx) -> None:
    _, upheld = _finding(battle, finding)
    if seat not in battle.jury:
        raise Refusal("Only players who were outside this battle when it opened have a vote.")
    battle.votes[seat] = finding
    tell(battle, ctx, f"{empire(seat)} votes for {upheld} at {battle.site}.", DISPUTES)


def count_votes(battle: AnyBattle, ctx: Ctx) -> None:
    for finding, votes in Counter(battle.votes.values()).items():
        if votes * 2 > len(battle.jury):
            battle.verdict, upheld = _finding(battle, finding)
            return tell(battle, ctx, f"The vote goes to {upheld} at {battle.site}.", DISPUTES)
    return unplayed.leave(battle, "The dispute is undecided", ctx)
