"""One game's battle commands, and what its panel and its computer make of the open battles."""

from collections.abc import Mapping
from typing import Any, cast

from msgspec import defstruct
from msgspec.structs import replace

from rulesets.kernel.forms import Action, Form
from rulesets.kernel.names import Choice
from rulesets.kernel.prompts import Prompt, rare
from rulesets.kernel.text import empire
from rulesets.shared.battle_options import BattleOptions
from rulesets.shared.table_battles import forms, waits
from rulesets.shared.table_battles.battle import AnyBattle, AnyBattles, Finding
from rulesets.shared.table_battles.forms import BattleAction

_ASKS: dict[type[BattleAction], str] = {
    forms.BattleAuto: "Let the dice fight",
    forms.BattleExtend: "Ask for more time",
}


class Desk:
    def __init__(self, game: str) -> None:
        self._own: dict[type[Form], type[BattleAction]] = {
            form: _named_for(game, form) for form in forms.COMMANDS
        }
        self.actions: tuple[type[Action], ...] = (*self._own.values(), forms.BattleTimeout)
        """For the ruleset's `actions`: `/<game> battle ready` and the rest."""

    def form(self, shared: type[BattleAction]) -> type[Any]:
        """This game's own command for one of `forms`."""
        return self._own[shared]

    def prompts(self, battles: AnyBattles, seat: int | None) -> list[Prompt]:
        """All but the game's own prompts to muster and to report."""
        found = [
            forms.button(form, battle)
            for battle in battles.open
            for form in forms.COMMANDS
            if _allows(battle, seat, form) and (form not in _ASKS or _was_asked(battle, seat, form))
        ]
        found += [
            rare(label, form, "battle")
            for form, label in _ASKS.items()
            if any(_allows(b, seat, form) and not _was_asked(b, seat, form) for b in battles.open)
        ]
        found += [
            forms.button(forms.BattleConfirm, battle)
            for battle in battles.settled
            if seat in battle.sides and battle.reports and seat not in battle.reports
        ]
        return [replace(prompt, form=self._own[prompt.form]) for prompt in found]

    def club_prompts(
        self,
        battles: AnyBattles,
        seat: int | None,
        options: BattleOptions,
        entry: type[forms.ResultEntry],
    ) -> list[Prompt]:
        """The organiser's, the results, and showing a free list."""
        found = [forms.entering(entry)] * bool(_to_enter(battles))
        if options.free_lists and battles.of(seat):
            found.append(rare("Show my list", self.form(forms.BattleList), "battle", "note"))
        if battles.results:
            found.append(rare("Results as a spreadsheet", forms.ResultsSheet))
        if options.at_table:
            found.append(rare("Set a perk", forms.SetPerk, "territory", "perk"))
        return found

    def choices(
        self,
        battles: AnyBattles,
        seat: int | None,
        form: type[Form],
        name: str,
        filled: Mapping[str, Any],
    ) -> list[Choice]:
        """For any field of `actions`, and for the `battle` of a game's own forms."""
        if name == "uphold":
            named = (battle for battle in battles.open if battle.number == filled.get("battle"))
            return [choice for battle in named for choice in _findings(battle)]
        if name != "battle":
            return []
        if issubclass(form, forms.ResultEntry):
            return [
                Choice(battle.number, str(battle.title), _state_of(battles, battle))
                for battle in _to_enter(battles)
            ]
        shared = next((base for base in forms.COMMANDS if issubclass(form, base)), None)
        fitting = [b for b in battles.open if shared and _allows(b, seat, shared)]
        if shared is forms.BattleConfirm:
            fitting += [b for b in battles.settled if seat in b.sides and b.reports]
        # With none that fits, a name still reaches the rules, which say why it will not do.
        return [
            Choice(battle.number, str(battle.title), _progress(battle), (battle.site,))
            for battle in fitting or battles.of(seat)
        ]

    def lines(self, battles: AnyBattles, seat: int | None) -> list[str]:
        """For a seat's briefing."""
        return [
            f"⚔️ {battle.title} · {_progress(battle)}"
            + ", and only a report can be upheld: give yours" * (seat in _unheard(battle))
            for battle in battles.of(seat)
        ]

    def warning(self, battles: AnyBattles, seat: int | None, action: Action) -> str | None:
        """What an action that settles a battle makes final."""
        number = action.battle if isinstance(action, BattleAction) else None
        today = (*battles.open, *battles.settled)
        if (battle := next((b for b in today if b.number == number), None)) is None:
            return None
        if isinstance(action, forms.BattleRule):
            return _ruling(battle, action.uphold)
        if seat is None or seat not in battle.sides:
            return None
        other = battle.other(seat)
        if isinstance(action, forms.BattleConfirm) and other in battle.reports:
            return f"{_report(battle, other)}\nConfirming makes this final."
        if isinstance(action, forms.BattleAuto) and other in battle.want_dice:
            reported = ", in place of any report" * bool(battle.reports)
            return f"The dice fight at {battle.site} at once{reported}, and that is final."
        return None

    def computer(self, battles: AnyBattles, seat: int) -> Action | None:
        """What a computer that is awaited does, apart from mustering. It never holds one up."""
        for battle in battles.open:
            if seat not in waits.awaited(battle) or battle.stage == "muster":
                continue
            if battle.stage == "disputed":
                return cast(Action, self.form(forms.BattleVote)(battle.number, "dice"))
            answer = forms.BattleConfirm if battle.stage == "reported" else forms.BattleAuto
            return self._own[answer](battle.number)
        return None


def _named_for(game: str, form: type[BattleAction]) -> type[BattleAction]:
    namespace = {"command": f"{game} {form.command}", "__doc__": form.__doc__}
    own = defstruct(form.__name__, [], bases=(form,), module=form.__module__, namespace=namespace)
    return cast(type[BattleAction], own)


def _allows(battle: AnyBattle, seat: int | None, form: type[BattleAction]) -> bool:
    if seat is None or seat not in battle.sides:
        voting = form is forms.BattleVote and seat in waits.awaited(battle)
        return battle.stage == "disputed" and (voting or form is forms.BattleRule)
    answerable = battle.other(seat) in battle.reports
    allowed: dict[type[BattleAction], bool] = {
        forms.BattleReady: battle.in_play and seat not in battle.ready,
        forms.BattleConfirm: answerable,
        forms.BattleDispute: answerable and battle.stage == "reported",
        forms.BattleAuto: battle.stage != "muster" and seat not in battle.want_dice,
        forms.BattleExtend: battle.in_play and not battle.nightly and seat not in battle.want_time,
    }
    return allowed.get(form, False)


def _was_asked(battle: AnyBattle, seat: int | None, form: type[BattleAction]) -> bool:
    return bool((battle.want_dice if form is forms.BattleAuto else battle.want_time) - {seat})


def _findings(battle: AnyBattle) -> list[Choice]:
    reports = [
        Choice(role, f"The report of {empire(seat)}", str(battle.reports[seat].words))
        for role, seat in zip(("attacker", "defender"), battle.sides, strict=True)
        if seat in battle.reports
    ]
    return [*reports, Choice("dice", "Neither: let the dice fight")]


def _unheard(battle: AnyBattle) -> list[int]:
    """The sides in a dispute that have not given their own account."""
    return [s for s in battle.sides if battle.stage == "disputed" and s not in battle.reports]


def _report(battle: AnyBattle, seat: int) -> str:
    return f"{empire(seat)} reports from {battle.site}: {battle.reports[seat].words}"


def _ruling(battle: AnyBattle, finding: Finding) -> str | None:
    author = battle.author(finding)
    if battle.stage != "disputed" or (author and author not in battle.reports):
        return None  # The rules refuse it, and say why.
    upheld = _report(battle, author) if author else "The dice fight at once."
    unheard = [f"{empire(seat)} has not given a report yet." for seat in _unheard(battle)]
    return "\n".join([upheld, *unheard, "Your ruling is final."])


def _to_enter(battles: AnyBattles) -> list[AnyBattle]:
    today = (battle for battle in (*battles.open, *battles.settled) if battle.threaded)
    return sorted(today, key=lambda battle: battle.number)


def _state_of(battles: AnyBattles, battle: AnyBattle) -> str:
    for result in battles.results if battle.verdict else ():
        if result.battle == battle.number:
            return f"✓ {empire(result.winner)} won" if result.winner else "✓ a draw"
    return _progress(battle) + _claim(battle)


def _claim(battle: AnyBattle) -> str:
    """The first line of the report that awaits an answer, so that a slip shows."""
    reports = battle.reports.values() if battle.stage == "reported" else ()
    return "".join(f": {str(report.words).splitlines()[0]}" for report in reports)


def _progress(battle: AnyBattle) -> str:
    match battle.stage:
        case "muster":
            return "choosing lists"
        case "reported":
            return f"reported, waiting for {empire(waits.awaited(battle)[0])}"
        case "disputed":
            return "in dispute"
    return "to be played"
