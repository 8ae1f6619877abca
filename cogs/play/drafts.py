"""A prompt that is part answered, written small enough to live in a button.

Nothing is stored, so a restart loses nothing. Answers are positions in their menus, with a
fingerprint of the values that they stood for: if the game has moved on, the draft is refused
rather than read as something else.
"""

from dataclasses import dataclass
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.campaign import Campaign, Person
from bot.messages.buttons import Address, Key, Style, key
from rulesets.kernel.engine.menus import Reader
from rulesets.kernel.forms import Field, fields_of
from rulesets.kernel.names import Choice
from rulesets.kernel.prompts import Prompt, fingerprint
from rulesets.kernel.refusal import Refusal

SKIPPED = "-"
CHANGED = "Things have changed since that was shown, so nothing was done."


class Draft(Struct, frozen=True):
    game_id: int
    seat: int
    """0 for an onlooker."""
    period: int
    prompt: str
    answers: tuple[str, ...] = ()
    check: str = ""
    page: int = 0

    @classmethod
    def begin(cls, campaign: Campaign, seat: int | None, prompt_key: str) -> "Draft":
        return cls(campaign.id, seat or 0, campaign.started().ledger.period, prompt_key)

    @classmethod
    def at(cls, address: Address) -> "Draft":
        seat, period, prompt, answers, check, page = address.details
        given = tuple(filter(None, answers.split(".")))
        return cls(address.game_id, int(seat), int(period), prompt, given, check, int(page))

    def key(self, label: str, kind: str, style: Style = "secondary") -> Key:
        details = (self.seat, self.period, self.prompt, ".".join(self.answers), self.check)
        return key(label, kind, self.game_id, *details, self.page, style=style)


@dataclass
class Progress:
    """A draft, read against the game as it stands."""

    draft: Draft
    reader: Reader
    prompt: Prompt
    filled: dict[str, Any]
    chosen: list[str]
    """The labels of what has been picked."""

    @classmethod
    def of(cls, draft: Draft, campaign: Campaign, person: Person) -> "Progress":
        game = campaign.started()
        if draft.period != game.ledger.period:
            raise Refusal("That button is from before the last close, so nothing was done.")
        if draft.seat and draft.seat not in campaign.seats_of(person):
            raise Refusal("That seat is no longer yours.")
        reader = Reader(game, draft.seat or None, campaign.roster)
        offered = (p for p in game.ruleset.prompts(reader.view) if p.key == draft.prompt)
        if (prompt := next(offered, None)) is None:
            raise Refusal(CHANGED)
        blank = replace(draft, answers=(), check="")
        progress = cls(blank, reader, prompt, dict(prompt.fixed), [])
        for answer in draft.answers:
            progress._take(answer)
        if progress.draft.check != draft.check:
            raise Refusal(CHANGED)
        progress.draft = draft
        return progress

    @property
    def open_fields(self) -> list[Field]:
        fields = fields_of(self.prompt.form)
        return [fields[name] for name in self.prompt.ask[len(self.draft.answers) :]]

    def choices(self) -> list[Choice]:
        """For the next open field."""
        return self.reader.offered(self.prompt.form, self.open_fields[0], self.filled)

    def skip(self) -> None:
        self._take(SKIPPED)

    def pick(self, marks: list[str]) -> None:
        """Answer with the choices whose values have these fingerprints."""
        places = {fingerprint(choice.value): index for index, choice in enumerate(self.choices())}
        if not marks or not places.keys() >= set(marks):
            raise Refusal(CHANGED)
        first, *others = sorted(places[mark] for mark in marks)
        mask = sum(1 << (index - first - 1) for index in others)
        self._take(f"{first:x}+{mask:x}" if mask else f"{first:x}")

    def _take(self, answer: str) -> None:
        if answer != SKIPPED:
            first, _, mask = (part or "0" for part in answer.partition("+"))
            bits = int(mask, 16) << 1 | 1
            indices = [int(first, 16) + n for n in range(bits.bit_length()) if bits >> n & 1]
            field, choices = self.open_fields[0], self.choices()
            if indices[-1] >= len(choices):
                raise Refusal(CHANGED)
            values = tuple(choices[index].value for index in indices)
            self.filled[field.name] = values if field.many else values[0]
            self.chosen.append(", ".join(choices[index].label for index in indices))
        answers, check = (*self.draft.answers, answer), fingerprint(self.filled)[:6]
        self.draft = replace(self.draft, answers=answers, check=check, page=0)


def can_type(field: Field) -> bool:
    """Whether a menu may not hold all that the field could be."""
    return (
        field.ask.of != "file"
        and field.item is not bool
        and not field.words
        and (field.ask.of not in ("seat", "choice"))
    )
