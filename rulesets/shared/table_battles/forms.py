"""What can be said about a battle in any game, and the buttons that say it."""

from typing import Annotated

from msgspec.structs import replace

from rulesets.kernel.forms import Action, Ask, Query, fields_of, tag_of
from rulesets.kernel.prompts import Prompt
from rulesets.kernel.text import clean
from rulesets.kernel.wording import say
from rulesets.shared.table_battles.battle import AnyBattle, Finding

BattleNumber = Annotated[int, Ask("Which battle", "choice")]
LONGEST_PERK = 100
_LIST_FILE = Ask(
    "Your list as a file, which is posted for all to see",
    "file",
    read_file=lambda data, name: clean(name)[:100],
    megabytes=2,
)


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


class BattleList(BattleAction):
    """With free lists: show your army as a note or a file."""

    command = "battle list"
    note: Annotated[str | None, Ask("Your army, in your own words", longest=1000)] = None
    file: Annotated[str | None, _LIST_FILE] = None


class BattleTimeout(BattleAction):
    by = "clock"


class NightOver(Action):
    by = "clock"


class ResultEntry(Action):
    """A game master's word on a battle. Each game adds a `winner`, and whatever else it needs."""

    by = "master"
    impartial = True
    battle: BattleNumber


class SetPerk(Action):
    """Give a territory a perk, or take its perk away."""

    by = "master"
    territory: Annotated[str, Ask("Which territory", "place")]
    perk: Annotated[
        str | None, Ask("What its holder gets in every battle. Skip for none", longest=LONGEST_PERK)
    ] = None


class ResultsSheet(Query):
    """Every battle's result, as a spreadsheet."""


COMMANDS = (
    BattleReady,
    BattleConfirm,
    BattleDispute,
    BattleAuto,
    BattleExtend,
    BattleVote,
    BattleRule,
    BattleList,
)


def entering(form: type[ResultEntry]) -> Prompt:
    return Prompt(say("shared.results_button"), form, ask=tuple(fields_of(form)), kind="other")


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
