"""What can be said about a battle in any game, and the buttons that say it."""

from typing import Annotated

from msgspec.structs import replace

from rulesets.kernel.forms import Action, Ask, tag_of
from rulesets.kernel.prompts import Prompt
from rulesets.kernel.wording import say
from rulesets.shared.table_battles.battle import AnyBattle, Finding

BattleNumber = Annotated[int, Ask("Which battle", "choice")]


class BattleAction(Action):
    battle: BattleNumber


class BattleReady(BattleAction):
    """Say that you are ready to play. If only you are when time runs out, you win."""

    command = "battle ready"


class BattleConfirm(BattleAction):
    """Agree with your opponent's report, which makes it final."""

    command = "battle confirm"


class BattleDispute(BattleAction):
    """Object to your opponent's report."""

    command = "battle dispute"


class BattleAuto(BattleAction):
    """Let the dice fight a battle, if your opponent agrees."""

    command = "battle auto"


class BattleExtend(BattleAction):
    """Take more time for a battle, if your opponent agrees."""

    command = "battle extend"


class BattleVote(BattleAction):
    """Vote on a dispute between two other players."""

    command = "battle vote"
    uphold: Annotated[Finding, Ask("Whose report stands")]


class BattleRule(BattleAction):
    """Game master: settle a dispute that you are not part of."""

    command = "battle rule"
    by = "master"
    impartial = True
    uphold: Annotated[Finding, Ask("Whose report stands")]


class BattleTimeout(BattleAction):
    by = "clock"


COMMANDS = (
    BattleReady,
    BattleConfirm,
    BattleDispute,
    BattleAuto,
    BattleExtend,
    BattleVote,
    BattleRule,
)


def as_offered(reporting: Prompt, battle: AnyBattle, seat: int) -> Prompt:
    """A game's prompt to report, which for a side that has reported is one to correct."""
    if seat not in battle.reports:
        return reporting
    return replace(reporting, caption=f"Correct: {battle.site}", kind="other")


def button(form: type[BattleAction], battle: AnyBattle) -> Prompt:
    ask = ("uphold",) if form in (BattleVote, BattleRule) else ()
    # An answer to one report must not pass for an answer to its correction.
    about = str(len(battle.filed)) if form in (BattleConfirm, BattleDispute) else ""
    label = say("shared.battle_button", action=tag_of(form), site=battle.site)
    return Prompt(label, form, {"battle": battle.number}, ask, about=about)
