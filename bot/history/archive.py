"""The file that holds a campaign. Old formats stay readable, and no sender is trusted."""

import codecs
import gzip
import io
import json
import zlib
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean

FORMAT = 2
_SLICE = 2**20
_GZIP = b"\x1f\x8b"
_FOREIGN = "That file is not a Margrave campaign"
Hash = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
Part = Annotated[int, Meta(ge=1, le=999)]
Uuid = Annotated[str, Meta(pattern=r"^[0-9a-f-]{36}\Z")]


class Seat(Struct, forbid_unknown_fields=True):
    name: str
    tag: str
    colour: int
    race: str


class Archive(Struct, forbid_unknown_fields=True, omit_defaults=True):
    margrave: int
    campaign: Uuid
    ruleset: str
    scope: Literal["full", "public"]
    head: Hash
    """The last one, by which a journal that was cut short is known."""
    seats: list[Seat]
    seeds: dict[str, Hash]
    boards: dict[Hash, str]
    """Each is JSON held as text, so that reformatting the file cannot change its digest."""
    journal: list[msgspec.Raw]
    """Entries, or in a public file their faces, each with the chain's `head` after it."""
    position: str | None = None
    """The stored game, as text, from which a release that cannot replay the journal goes on."""
    part: Part = 1
    parts: Part = 1
    """A long game comes in several files. Their boards' texts join up, and so do their journals."""
    name: str | None = None


class _Label(Struct):
    margrave: int


def read(data: bytes, megabytes: int) -> Archive:
    """A file, packed with gzip or not, that is this large at most once unpacked."""
    limit = megabytes * 2**20
    if data.startswith(_GZIP):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
        except (OSError, EOFError, zlib.error):
            raise Refusal("That file is damaged: it cannot be unpacked.") from None
    if len(data) > limit:
        raise Refusal(f"That file is too large. The limit is {megabytes} MB, unpacked.")
    data = _as_utf8(data)
    try:
        return _decoded(data)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"That file is damaged: {clean(str(error))[:200]}.") from None


def _as_utf8(data: bytes) -> bytes:
    """In slices: as one string, a file takes several times its size, and keeps the GIL for long."""
    slices = (data[at : at + _SLICE] for at in range(0, len(data), _SLICE))
    try:
        texts = codecs.iterdecode(slices, json.detect_encoding(data))
        text = b"".join(map(str.encode, texts)).lstrip()
    except UnicodeError:
        raise Refusal(f"{_FOREIGN}: it is not text in UTF-8.") from None
    if not text.startswith(b"{"):
        raise Refusal(f"{_FOREIGN}: it is {'not a JSON object' if text else 'empty'}.")
    return text


def _decoded(text: bytes) -> Archive:
    try:
        archive = msgspec.json.decode(text, type=Archive)
    except msgspec.ValidationError:
        _check_format(_format_of(text))
        raise
    _check_format(archive.margrave)
    return archive


def _format_of(text: bytes) -> int:
    try:
        return msgspec.json.decode(text, type=_Label).margrave
    except msgspec.ValidationError:
        raise Refusal(f"{_FOREIGN}: it has no format number under “margrave”.") from None


def _check_format(number: int) -> None:
    if not 1 <= number <= FORMAT:
        raise Refusal(
            f"That file is in format {number}, and this Margrave reads 1 to {FORMAT}. "
            "It needs a newer release."
        )
