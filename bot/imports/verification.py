"""Holding an exported campaign to its own hashes, seeds and rules, entry by entry."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from bot.history.archive import Archive
from bot.history.spool import Spool
from maps.atlas import Atlas
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.journal import journal
from rulesets.kernel.journal.chain import Chain, Flaw
from rulesets.kernel.journal.journal import Entry, Face
from rulesets.kernel.journal.replay import Replay
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import clean, count


class Verification:
    def __init__(self, archive: Archive, later: Iterable[Archive] = ()) -> None:
        """`later` are the other parts, in order, of an export that has several."""
        if archive.ruleset not in discover():
            raise Refusal(f"That file is of “{clean(archive.ruleset)[:40]}”, a game unknown here.")
        self.archive, self._lines = _joined(archive, iter(later))
        self.spool = Spool()
        self.ruleset = discover()[archive.ruleset]
        self.seeds = {name: bytes.fromhex(seed) for name, seed in archive.seeds.items()}
        self.atlases = _atlases(self.archive)
        self.chain = Chain(archive.campaign, self.seeds)
        boards = {digest: atlas.board for digest, atlas in self.atlases.items()}
        self.replay = Replay(self.ruleset, archive.campaign, self.seeds, boards, self.spool.keep)

    def links(self) -> Iterator[Entry | Face]:
        """Each entry once it has passed. Raises a `Flaw` at the first that does not."""
        chain, vouched = self.chain, None
        for line in self._lines:
            link, head = self._read(line)
            chain.add(link, head)
            if isinstance(link, Entry):
                hidden = (name for name in link.commitments if name.startswith(journal.HIDDEN))
                if chain.unchecked or not {journal.HIDDEN, *hidden} <= self.seeds.keys():
                    raise chain.flaw("a seed that it needs is missing")
                self.replay.add(link)
                vouched = link.position
            yield link
        if chain.head != self.archive.head or not chain.length:
            raise Flaw(chain.length + 1, "it is missing, since the journal ends before its head")
        if self.archive.position is not None and not _holds(self.archive.position, vouched):
            raise chain.flaw("the file's position is not the one that it commits to")

    @property
    def rechecked(self) -> str:
        """How much of a full journal was, once all of it has been read."""
        replay, total = self.replay, self.chain.length
        if not replay.older and not replay.skipped:
            return "Every move was replayed, and holds."
        said = [
            f"Of {count(total, 'move')}, {total - replay.older - replay.skipped} replayed in full."
        ]
        if replay.older:
            said.append(
                f"{replay.older} made under an earlier release replayed to the same dice and days, "
                "but their reports could not be compared."
            )
        if replay.skipped:
            said.append(f"{replay.skipped} made under other rules could not be replayed.")
        return " ".join(said)

    def _read(self, line: msgspec.Raw) -> tuple[Entry | Face, str]:
        try:
            fields = msgspec.json.decode(line, type=dict[str, Any])
            head = str(fields.pop("head", ""))
            if self.archive.scope == "full":
                return msgspec.convert(fields, Entry), head
            return msgspec.convert(fields, Face), head
        except (msgspec.DecodeError, RecursionError) as error:
            problem = f"it cannot be read ({clean(str(error))[:120]})"
            raise Flaw(self.chain.length + 1, problem) from None


def _joined(first: Archive, later: Iterator[Archive]) -> tuple[Archive, Iterator[msgspec.Raw]]:
    """All but the journal, and its lines. Boards come first, so the parts can be read in turn."""
    boards, part = dict(first.boards), first
    while not part.journal and (following := next(later, None)):
        part = following
        boards |= {digest: boards.get(digest, "") + text for digest, text in part.boards.items()}
    lines = itertools.chain(part.journal, (line for each in later for line in each.journal))
    return msgspec.structs.replace(first, boards=boards, journal=[]), lines


def _holds(position: str, digest: str | None) -> bool:
    try:
        return journal.position_digest(position) == digest
    except (msgspec.DecodeError, RecursionError):
        return False


def _atlases(archive: Archive) -> dict[str, Atlas]:
    """One that was altered is left out, so that the entry which brought it is named."""
    whole = {d: text for d, text in archive.boards.items() if journal.digest(text.encode()) == d}
    try:
        return {digest: msgspec.json.decode(text, type=Atlas) for digest, text in whole.items()}
    except msgspec.DecodeError as error:
        raise Refusal(f"That file's map cannot be read: {clean(str(error))[:120]}.") from None
