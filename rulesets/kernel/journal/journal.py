"""The journal: a hash chain of salted entries, one for each move. It holds no names or user ids.

Stored hashes are taken of these structs as they encode. So no field of theirs, or of `Event`, may
be removed, renamed or given another default. A new one needs a default, and a new export format.
"""

import hashlib
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct, field

from rulesets.kernel.dice import Roll
from rulesets.kernel.events import Event

HIDDEN = "hidden"


class Entry(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    seq: int
    """Counted from 1. A game's revision is the `seq` of its last entry."""
    day: int
    """The day in which the move was made. The start has 0, and a rewind that of its dawn's move."""
    at: datetime
    actor: int
    action: dict[str, Any]
    trigger: str
    rolled_with: str | None = None
    """What the rolls took in place of the trigger, as those of a close do."""
    holds: tuple[int, ...] = ()
    period: int
    rules: int
    """The ruleset's revision."""
    rolls: list[Roll]
    events: list[Event]
    salt: str
    """Keeps a secret order from being guessed from its hash."""
    dawn: bool = False
    board: str | None = None
    """The digest of the board, where this move brought a new one."""
    commitments: dict[str, str] = {}
    """The SHA-256 of each seed that this move began: `period 3`, `hidden`."""
    state: str | None = None
    """Where a dice period ends, the SHA-256 of the game after this move."""
    checkpoint: str | None = None
    """The stored game before this move, where the rules' revision has changed since the last."""
    earlier: str | None = None
    """For a rewind to a dawn of an earlier revision, the game as it was stored then."""
    position: str | None = None
    """Where a full export can follow, the `position_digest` of the game after this move."""

    @property
    def kind(self) -> str:
        """The action's tag, such as `rewind`."""
        return str(self.action.get("type"))

    @property
    def by_proxy(self) -> bool:
        """A proxy's order holds its seat, after any that the proxy has played."""
        return self.actor in self.holds


class Told(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """A public event, with its rolls."""

    kind: str = ""
    facts: dict[str, Any] = {}
    sentence: str = field(default="", name="text")
    clause: str
    rolls: tuple[Roll, ...] = ()


class Face(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """What anybody may know of an entry. The chain links faces, so it holds without the secrets."""

    seq: int
    day: int
    period: int
    events: list[Told]
    seal: str
    """The SHA-256 of the whole entry."""
    dawn: bool = False
    commitments: dict[str, str] = {}
    rolled_with: str | None = None
    """Left out if any roll is secret, since with the day's seed it would give that roll away."""
    receipt: str | None = None


def period_name(period: int) -> str:
    return f"period {period}"


def hidden_name(number: int) -> str:
    """Counted from 1. Each restore from a backup begins another hidden seed."""
    return HIDDEN if number == 1 else f"{HIDDEN} {number}"


def position_digest(document: str) -> str:
    """Of a stored game. It needs no knowledge of its shape, so any later release can check it."""
    return digest(msgspec.json.encode(_sets_in_order(msgspec.json.decode(document))))


def _sets_in_order(value: object) -> object:
    """A set of names is stored as a list whose order differs from one process to the next."""
    if isinstance(value, dict):
        return {key: _sets_in_order(inner) for key, inner in value.items()}
    if isinstance(value, list):
        names = all(isinstance(inner, str) for inner in value)
        return sorted(value) if names else [_sets_in_order(inner) for inner in value]
    return value


def face_of(entry: Entry, encoded: bytes = b"") -> Face:
    """`encoded` saves encoding the entry again."""
    public = [event for event in entry.events if event.audience is None]
    told = [
        Told(
            kind=event.kind,
            facts=event.facts,
            sentence=event.sentence,
            clause=event.clause,
            rolls=tuple(entry.rolls[position] for position in event.rolls),
        )
        for event in public
    ]
    return Face(
        seq=entry.seq,
        day=entry.day,
        period=entry.period,
        events=told,
        seal=digest(encoded or encode(entry)),
        dawn=entry.dawn,
        commitments=entry.commitments,
        rolled_with=trigger_shown(entry, public),
        receipt=receipt_of(entry),
    )


def trigger_shown(entry: Entry, seen: list[Event]) -> str | None:
    """What the rolls were drawn with, for a reader of `seen` who is thereby told every roll."""
    all_seen = entry.rolls and sum(len(event.rolls) for event in seen) == len(entry.rolls)
    return (entry.rolled_with or entry.trigger) if all_seen else None


def receipt_text(entry: Entry) -> str:
    """What a receipt is the SHA-256 of. It holds nothing that the actor does not know."""
    return f"{entry.salt}|{entry.actor}|{encode(entry.action).decode()}"


def receipt_of(entry: Entry) -> str | None:
    return digest(receipt_text(entry).encode()) if entry.actor > 0 else None


def encode(part: Entry | Face | dict[str, Any]) -> bytes:
    """The bytes that are hashed: JSON with sorted keys and no spaces."""
    return msgspec.json.encode(part, order="sorted")


def decode(body: bytes | str) -> Entry:
    return msgspec.json.decode(body, type=Entry)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def first_head(campaign: str) -> str:
    return digest(campaign.encode())


def next_head(head: str, face: Face) -> str:
    return digest((head + digest(encode(face))).encode())
