"""Actions and queries: typed, documented forms from which commands and menus are built."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Literal, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Struct

CLOCK = 0
"""The actor of whatever nobody did: a deadline, a reminder, a late joiner's arrival."""
MASTER = -1
"""The actor of a game master's powers. Seats are counted from 1."""


@dataclass(frozen=True)
class Ask:
    """How to ask a person for a field: `site: Annotated[str, Ask("Where to land", "place")]`.

    A field is a `str`, `int`, `bool` or `Literal` of strings, a `tuple[..., ...]` of one of them
    (typed with commas), or any of those `| None`. A field without an `Ask` is never asked for.
    """

    help: str
    of: Literal["value", "place", "seat", "choice", "period", "time", "zone", "file"] = "value"
    """`place` holds a place's id, `seat` a seat's number, `choice` a value from `choices`."""
    menu: str = ""
    """What to ask above a menu, where `help` says how to type the answer."""
    low: int = 0
    high: int = 1_000_000
    longest: int = 100
    most: int = 25
    """The most items in a tuple."""
    read_file: Callable[..., Any] | None = None
    """For `file`: turns an upload's bytes and name into the field's value, or refuses. An option's
    also gets a `Dialogue`, and an action's file is posted with the first news of it."""
    megabytes: int = 10
    """For `file`: the largest upload."""
    ranked: bool = False
    """The order of a tuple matters, so the panel takes one pick at a time."""
    examples: tuple[str, ...] = ()
    """For free text: values to offer, though others may be typed."""
    prose: bool = False
    """What is typed for it is a sentence, which the ruleset's `read_prose` makes a value of."""
    topic: str = "Other"
    """For an option: the heading that it is listed under."""
    fixed: bool = False
    """For an option: it shapes the board or the start, so a running game cannot change it."""
    common: bool = False
    """For an option: one of the few that are offered first."""


@dataclass(frozen=True)
class Field:
    name: str
    ask: Ask
    item: Any
    """The type of the value, or of each item of a tuple."""
    words: tuple[str, ...]
    """The values of a `Literal`."""
    many: bool
    nullable: bool
    required: bool
    default: Any


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Form(Struct, tag=_snake_case, forbid_unknown_fields=True):
    """The docstring's first line describes its command. Journals store the class's name."""

    command: ClassVar[str] = ""
    """Its slash command, such as `league battle report`. Empty for the panel alone."""
    by: ClassVar[Literal["seat", "master", "clock"]] = "seat"
    impartial: ClassVar[bool] = False
    """A game master's action whose own rules keep it from their seats, so it needs no consent."""
    answers_offer: ClassVar[bool] = False
    """It settles a public offer between the actor and its `empire`, whose buttons then go."""


class Action(Form):
    """Something that changes a game."""


class Query(Form):
    """A question, answered privately from the asker's view. Onlookers may ask too."""


class Done(Action):
    """Say that you have finished for now."""


class Joined(Action):
    """A new seat arrives in a game that has begun."""

    by = "clock"
    seat: int


def tag_of(form: type[Form]) -> str:
    return str(form.__struct_config__.tag)


def summary_of(form: type[Form]) -> str:
    return (inspect.getdoc(form) or "").split("\n")[0]


@cache
def fields_of(form: type[Struct]) -> dict[str, Field]:
    """The fields that people fill in, in their declared order."""
    hints = get_type_hints(form, include_extras=True)
    return {
        info.name: _field(info, *get_args(hints[info.name])[:2])
        for info in msgspec.structs.fields(form)
        if get_origin(hints[info.name]) is Annotated
    }


def _field(info: msgspec.structs.FieldInfo, hint: Any, ask: Ask) -> Field:
    nullable = get_origin(hint) in (Union, UnionType)
    if nullable:
        (hint,) = (part for part in get_args(hint) if part is not NoneType)
    many = get_origin(hint) is tuple and ask.of != "file"
    item = get_args(hint)[0] if many else hint
    words = get_args(item) if get_origin(item) is Literal else ()
    default = None if info.default is msgspec.NODEFAULT else info.default
    return Field(
        info.name, ask, str if words else item, words, many, nullable, info.required, default
    )
