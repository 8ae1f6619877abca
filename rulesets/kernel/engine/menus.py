"""The values on offer for a field, and the names that it understands."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from rulesets.kernel.board import named_places
from rulesets.kernel.engine import reading
from rulesets.kernel.engine.game import Game
from rulesets.kernel.forms import Field, Form, fields_of
from rulesets.kernel.names import Choice
from rulesets.kernel.ruleset import AnyRuleset
from rulesets.kernel.text import Roster, is_marked, plain


def offered(
    ruleset: AnyRuleset, view: Any, form: type[Form], field: Field, filled: Mapping[str, Any]
) -> list[Choice]:
    """What a menu shows for a field."""
    return ruleset.choices(view, form, field.name, filled) or reading.fixed_choices(field)


def empires(roster: Roster) -> list[Choice]:
    return [Choice(seat, e.name, e.player, (e.tag, e.player)) for seat, e in sorted(roster.items())]


def places(game: Game, view: Any) -> list[Choice]:
    if game.ruleset.places:
        return game.ruleset.places(view)
    return named_places(game.table.board)


def spelled(choices: list[Choice], roster: Roster) -> list[Choice]:
    """Choices with their marks filled in."""
    return [
        replace(c, label=plain(c.label, roster), detail=plain(c.detail, roster))
        if is_marked(c.label + c.detail)
        else c
        for c in choices
    ]


class Reader:
    """Reads what one viewer types."""

    def __init__(self, game: Game, viewer: int | None, roster: Roster) -> None:
        self.game = game
        self.roster = roster
        self.view = game.view(viewer)

    def known(self, form: type[Form], field: Field, filled: Mapping[str, Any]) -> list[Choice]:
        """Every name that a field takes. The rules, not the reader, say why one will not do."""
        match field.ask.of:
            case "seat":
                return empires(self.roster)
            case "place":
                return spelled(places(self.game, self.view), self.roster)
            case "choice":
                return self.offered(form, field, filled)
        return []

    def offered(self, form: type[Form], field: Field, filled: Mapping[str, Any]) -> list[Choice]:
        return spelled(offered(self.game.ruleset, self.view, form, field, filled), self.roster)

    def read(
        self,
        form: type[Form],
        typed: Mapping[str, str],
        filled: Mapping[str, Any] | None = None,
        guessed: list[Choice] | None = None,
    ) -> dict[str, Any]:
        values = dict(filled or {})
        for name, field in fields_of(form).items():
            if name in typed and field.ask.prose and (read_prose := self.game.ruleset.read_prose):
                values[name] = read_prose(self.view, typed[name], empires(self.roster))
            elif name in typed:
                known = self.known(form, field, values)
                usable = partial(self._usable, form, field, values)
                values[name] = reading.read(field, typed[name], known, usable, guessed)
        return values

    def _usable(self, form: type[Form], field: Field, filled: Mapping[str, Any]) -> list[Choice]:
        """A game has no choices for the kernel's own forms, such as an adjustment."""
        return self.offered(form, field, filled) if form in self.game.ruleset.forms else []
