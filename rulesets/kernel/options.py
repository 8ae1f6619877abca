"""A game's options: its timetable and its house rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from inspect import get_annotations
from typing import Annotated, Any, ClassVar, Self

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from rulesets.kernel.calendar import DAY, HOUR, period_of, spell_period
from rulesets.kernel.forms import Ask, Field, fields_of
from rulesets.kernel.names import Choice, find
from rulesets.kernel.periods import in_periods
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import code
from rulesets.kernel.wording import fill

Presets = Mapping[str, Mapping[str, Any]]
AS_WRITTEN = "as written"
"""The preset that follows a game's source wherever our rulings depart from it."""


@dataclass(frozen=True)
class Topic:
    """A heading, which declares its options: `Annotated[int, GETS("What dubs buy", 0, 30)]`."""

    title: str
    fixed: bool = False

    def __call__(self, help: str, low: int = 0, high: int = 1_000_000, **more: Any) -> Ask:
        return Ask(help, low=low, high=high, topic=self.title, **{"fixed": self.fixed, **more})


TIMETABLE = Topic("Timetable")
START = Topic("The start", fixed=True)
Period = Annotated[int, TIMETABLE("How long a day lasts", 10, 14 * DAY, of="period", common=True)]
Length = Annotated[
    int | None, TIMETABLE("Days until the game ends by standings", 1, 1000, common=True)
]
LastDayToJoin = Annotated[
    int | None,
    START("The last day on which a newcomer may join; none for any day", 0, 1000, fixed=False),
]


class Options(Struct, forbid_unknown_fields=True):
    """The options of every game. A game adds its own, and may redeclare these with new defaults."""

    day_name: ClassVar[str] = "Day"
    """What the game calls that which `length` counts."""
    in_turns: ClassVar[bool] = False
    """Whether `period` is one player's turn and `length` counts rounds. Then `early_close` is
    not offered, since play passes on as soon as a turn ends."""
    unused: ClassVar[tuple[str, ...]] = ()
    """Inherited options that mean nothing in this game, and so are not offered."""
    presets: ClassVar[Presets] = {}
    """Named sets of house rules, with their values as they are stored."""
    before_revision_2: ClassVar[Mapping[str, Any]] = {}
    """What options that are newer than a game stand at in it, where that is not their default."""

    period: Period = DAY
    close_at: Annotated[
        str | None,
        TIMETABLE(
            "When days close: 20:00, or Thursday 19:00. None for the start's time",
            of="time",
            common=True,
        ),
    ] = None
    zone: Annotated[str, TIMETABLE("The time zone of close_at", of="zone")] = "UTC"
    length: Length = None
    early_close: Annotated[bool, TIMETABLE("Close the day as soon as everyone is done")] = False
    reminder: Annotated[
        int, TIMETABLE("The longest warning before a deadline", 10, 2 * DAY, of="period")
    ] = 3 * HOUR
    reminder_pct: Annotated[
        int, TIMETABLE("The percent of a wait that is left when its reminder comes", 5, 75)
    ] = 25
    absences_to_offer: Annotated[
        int, TIMETABLE("The absences in a row after which a seat is offered to others", 1, 30)
    ] = 3
    absences_to_pause: Annotated[
        int, TIMETABLE("The closes in a row that all must miss for the game to pause", 1, 30)
    ] = 2
    began_under: int | UnsetType = UNSET
    played_under: int | UnsetType = UNSET
    """Revisions of the rules, which the engine fills in: the game's first, and this move's."""

    def __post_init__(self) -> None:
        """Where a game refuses values that together make it unplayable."""

    @property
    def period_name(self) -> str:
        """What players call that which `length` counts."""
        if self.day_name != Options.day_name:
            return self.day_name.lower()
        return {DAY: "day", 7 * DAY: "week"}.get(self.period, "turn")

    @property
    def rolls_show_orders(self) -> bool:
        """Whether a public roll leaves nothing of its order secret, and so needs no receipt."""
        return True

    @property
    def warning(self) -> str:
        return spell_period(self.reminder)

    def began_before(self, revision: int) -> bool:
        """For a changed ruling, which a running game does not get."""
        return self.began_under is not UNSET and self.began_under < revision

    def played_before(self, revision: int) -> bool:
        """For a corrected result, which holds from a game's next move on but not in its past."""
        return self.played_under is not UNSET and self.played_under < revision

    def stored(self) -> dict[str, Any]:
        return dict(msgspec.to_builtins(replace(self, began_under=UNSET, played_under=UNSET)))

    def every_value(self) -> dict[str, Any]:
        """Each option that people can set, as it is stored."""
        return {name: msgspec.to_builtins(getattr(self, name)) for name in self.fields()}

    def with_values(self, values: Mapping[str, Any]) -> Self:
        """The same with some changed. Those that were implied stay as they are."""
        if not values:
            return self
        changed = self.settle({**self.every_value(), **values})
        return replace(changed, began_under=self.began_under, played_under=self.played_under)

    def differences(self) -> dict[str, Any]:
        """The options that are not as in the standard game."""
        standard = self.settle({})
        chosen = {name: getattr(self, name) for name in self.fields()}
        return {name: value for name, value in chosen.items() if value != getattr(standard, name)}

    def word(self, template: str) -> str:
        """A rule's text, with `{name}` standing for an option and `options` for all of them."""
        return self.called(fill(template, {**asdict(self), "options": self}))

    def called(self, text: str) -> str:
        """A rule or an option's description, with each day called what one period is here."""
        return in_periods(text, "turn" if self.in_turns else self.period_name)

    @classmethod
    def implied(cls, chosen: Mapping[str, Any]) -> dict[str, Any]:
        """Defaults that depend on what else was chosen."""
        return {}

    @classmethod
    def settle(cls, chosen: Mapping[str, Any]) -> Self:
        values = {**cls.implied(chosen), **chosen}
        if period := period_of(values.get("close_at")):
            values["period"] = period
        return msgspec.convert(values, cls)

    @classmethod
    def fields(cls) -> dict[str, Field]:
        unused = cls.unused + ("early_close",) * cls.in_turns
        return {name: field for name, field in fields_of(cls).items() if name not in unused}

    @classmethod
    def topics(cls) -> dict[str, list[Field]]:
        """The timetable, then the game's own topics, then those that it shares with others."""
        fields = cls.fields()
        own = (fields[name].ask.topic for name in get_annotations(cls) if name in fields)
        topics: dict[str, list[Field]] = {title: [] for title in (TIMETABLE.title, *own)}
        for field in fields.values():
            topics.setdefault(field.ask.topic, []).append(field)
        return topics

    @classmethod
    def named(cls, typed: str) -> Field:
        if cls.in_turns and typed == "early_close":
            raise Refusal(
                f"This game has no {code(typed)}, since play passes on as soon as a turn ends. "
                f"{code('period')} sets the longest turn."
            )
        fields = cls.fields()
        return fields[str(find(typed, [Choice(name, name) for name in fields], "option").value)]
