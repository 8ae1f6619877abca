"""The journal: a hash chain of salted entries, one for each move. It holds no names or user ids."""

import hashlib
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct

from rulesets.kernel.dice import Roll
from rulesets.kernel.events import Event


class Entry(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    seq: int
    """Counted from 1. A game's revision is the `seq` of its last entry."""
    at: datetime
    actor: int
    action: dict[str, Any]
    trigger: str
    holds: tuple[int, ...] = ()
    period: int
    rules: int
    """The ruleset's revision."""
    rolls: list[Roll]
    events: list[Event]
    salt: str
    """Keeps a secret order from being guessed from its hash."""
    board: str | None = None
    """The digest of the board, where this move brought a new one."""
    commitments: dict[str, str] = {}
    """The SHA-256 of each seed that this move began: `period 3`, `hidden`."""
    state: str | None = None
    """At dawn, the SHA-256 of the game after this move."""
    checkpoint: str | None = None
    """The stored game before this move, where the rules' revision has changed since the last."""


def encode(entry: Entry) -> bytes:
    """The bytes that are hashed: JSON with sorted keys and no spaces."""
    return msgspec.json.encode(entry, order="sorted")


def decode(body: bytes | str) -> Entry:
    return msgspec.json.decode(body, type=Entry)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def first_head(campaign: str) -> str:
    return digest(campaign.encode())


def next_head(head: str, body: bytes) -> str:
    """Hashed in two steps, so that the chain can be checked with a secret entry left out."""
    return digest((head + digest(body)).encode())
