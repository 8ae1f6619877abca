"""A prompt that is part answered, written small enough to live in a button.

Nothing is stored, so a restart loses nothing. Answers are positions in their menus, with a
fingerprint of the values that they stood for: if the game has moved on, the draft is refused
rather than read as something else.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import field as default
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.campaign import Campaign, Person
from bot.messages.buttons import MAX_OPTIONS, Address, Key, Style, key
from rulesets.kernel.engine.menus import Reader
from rulesets.kernel.forms import Field, fields_of
from rulesets.kernel.names import Choice
from rulesets.kernel.prompts import Prompt, fingerprint
from rulesets.kernel.refusal import Refusal

SKIPPED = "-"
THEN = ","
"""Follows each pick of a ranked answer, but for the last of one that is finished."""
MAX_RANKED = 12
"""As many picks as fit in a button."""
MAX_ANSWERS = 54
"""Characters, likewise."""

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
    area: str = ""
    """A letter for each area that has been entered, on the way to one of many places."""
    camera: str = ""

    @classmethod
    def begin(cls, campaign: Campaign, seat: int | None, prompt_key: str) -> "Draft":
        return cls(campaign.id, seat or 0, campaign.started().ledger.period, prompt_key)

    @classmethod
    def at(cls, address: Address) -> "Draft":
        seat, period, prompt, answers, check, page, *view = address.details
        given = tuple(filter(None, answers.split(".")))
        return cls(address.game_id, int(seat), int(period), prompt, given, check, int(page), *view)

    def key(self, label: str, kind: str, style: Style = "secondary") -> Key:
        details = (self.seat, self.period, self.prompt, ".".join(self.answers), self.check)
        view = (self.area, self.camera) if self.area or self.camera else ()
        return key(label, kind, self.game_id, *details, self.page, *view, style=style)

    def verify(self, campaign: Campaign, person: Person) -> None:
        campaign.require_period(self.period)
        if self.seat:
            campaign.require_seat(person, self.seat)


@dataclass
class Progress:
    """A draft, read against the game as it stands."""

    draft: Draft
    reader: Reader
    prompt: Prompt
    filled: dict[str, Any]
    picks: list[tuple[Field, list[Choice]]] = default(default_factory=list)
    """What has been picked for each field that is answered."""
    ranking: list[Choice] = default(default_factory=list)
    """The picks so far of a ranked or gathered answer that is not finished."""
    undone: Choice | None = None
    """What `back` took away, so that the menu can open where it was."""
    _menus: dict[tuple[str, ...], list[Choice]] = default(default_factory=dict)

    @classmethod
    def of(cls, draft: Draft, campaign: Campaign, person: Person) -> "Progress":
        game = campaign.started()
        draft.verify(campaign, person)
        reader = Reader(game, draft.seat or None, campaign.roster)
        offered = (p for p in game.ruleset.prompts(reader.view) if p.key == draft.prompt)
        if (prompt := next(offered, None)) is None:
            raise Refusal(CHANGED)
        progress = cls(draft, reader, prompt, {})
        progress._retrace(draft.answers)
        if progress.draft.check != draft.check:
            raise Refusal(CHANGED)
        progress.draft = draft
        return progress

    @property
    def open_fields(self) -> list[Field]:
        fields = fields_of(self.prompt.form)
        return [fields[name] for name in self.prompt.ask[len(self._finished) :]]

    @property
    def chosen(self) -> list[str]:
        return [", ".join(choice.label for choice in choices) for _, choices in self.picks]

    def choices(self) -> list[Choice]:
        """For the next open field."""
        if (answers := self._finished) not in self._menus:
            field = self.open_fields[0]
            self._menus[answers] = self.reader.offered(self.prompt.form, field, self.filled)
        return self._menus[answers]

    def is_asked(self) -> bool:
        """Whether the next open field is put to the player, rather than passed over."""
        field = self.open_fields[0]
        idle_count = field.item is int and not field.required and not field.nullable
        return bool(self.choices()) or (
            can_type(field) and field.ask.of == "value" and not idle_count
        )

    @property
    def gathers(self) -> bool:
        """Whether the next answer is several picks from a menu of several pages."""
        field = self.open_fields[0]
        return field.many and field.ask.of != "place" and len(self.choices()) > MAX_OPTIONS

    def skip(self) -> None:
        """Leave a field out, or end a ranking with the picks that it has."""
        self._take(self.draft.answers[-1].removesuffix(THEN) if self.ranking else SKIPPED)

    def pick(self, marks: list[str]) -> None:
        """Answer with the choices whose values have these fingerprints."""
        if not self.open_fields:
            raise Refusal(CHANGED)
        places = {fingerprint(choice.value): index for index, choice in enumerate(self.choices())}
        if not marks or not places.keys() >= set(marks):
            raise Refusal(CHANGED)
        if self.open_fields[0].ask.ranked:
            self._rank([places[mark] for mark in marks])
            return
        earlier = _indices(self.draft.answers[-1]) if self.ranking else []
        first, *others = sorted({*earlier, *(places[mark] for mark in marks)})
        mask = sum(1 << (index - first - 1) for index in others)
        as_mask, as_list = f"{first:x}+{mask:x}", _listed([first, *others])
        self._take(min(as_list, as_mask, key=len) + THEN * self.gathers)
        if len(".".join(self.draft.answers)) > MAX_ANSWERS:
            raise Refusal("That is more than a button can hold. Press Type it, and name them.")

    def back(self) -> bool:
        """Undo the last answer that was asked for, or a ranking's last pick, if there is one."""
        if not self.draft.answers:
            return False
        *earlier, last = self.draft.answers
        self._retrace(earlier)
        if last == SKIPPED:
            return self.is_asked() or self.back()
        indices = _indices(last)
        self.undone = self.choices()[indices[-1]]
        if self.open_fields[0].ask.ranked:
            ended_by_hand = not last.endswith(THEN) and len(indices) < self._most_ranked
            if kept := indices if ended_by_hand else indices[:-1]:
                self._take(_listed(kept) + THEN)
        return True

    @property
    def _finished(self) -> tuple[str, ...]:
        return self.draft.answers[:-1] if self.ranking else self.draft.answers

    @property
    def _most_ranked(self) -> int:
        return min(self.open_fields[0].ask.most, len(self.choices()), MAX_RANKED)

    def _rank(self, indices: list[int]) -> None:
        earlier = _indices(self.draft.answers[-1]) if self.ranking else []
        ranked, area = list(dict.fromkeys([*earlier, *indices])), self.draft.area
        self._take(_listed(ranked) + THEN * (len(ranked) < self._most_ranked))
        self.draft = replace(self.draft, area=area if self.ranking else "")

    def _retrace(self, answers: Sequence[str]) -> None:
        self.draft = replace(self.draft, answers=(), check="", page=0, area="", camera="")
        self.filled, self.picks, self.ranking = dict(self.prompt.fixed), [], []
        for answer in answers:
            self._take(answer)

    def _take(self, answer: str) -> None:
        if not self.open_fields:
            raise Refusal(CHANGED)
        field, answers, picked = self.open_fields[0], (*self._finished, answer), []
        if answer != SKIPPED:
            indices, choices = _indices(answer), self.choices()
            if max(indices) >= len(choices):
                raise Refusal(CHANGED)
            picked = [choices[index] for index in indices]
        values = tuple(choice.value for choice in picked)
        self.ranking = picked if answer.endswith(THEN) else []
        if picked and not self.ranking:
            self.filled[field.name] = values if field.many else values[0]
            self.picks.append((field, picked))
        check = fingerprint([self.filled, values] if self.ranking else self.filled)[:6]
        self.draft = replace(self.draft, answers=answers, check=check, page=0, area="", camera="")


def _listed(indices: Sequence[int]) -> str:
    return THEN.join(f"{index:x}" for index in indices)


def _indices(answer: str) -> list[int]:
    """From a list of positions, or the first with a mask of those that follow it."""
    answer = answer.removesuffix(THEN)
    if "+" not in answer:
        return [int(index, 16) for index in answer.split(THEN)]
    first, mask = (int(part, 16) for part in answer.split("+"))
    bits = mask << 1 | 1
    return [first + n for n in range(bits.bit_length()) if bits >> n & 1]


def can_type(field: Field) -> bool:
    """Whether a menu may not hold all that the field could be."""
    return (
        field.ask.of != "file"
        and field.item is not bool
        and not field.words
        and (field.ask.of not in ("seat", "choice"))
    )
