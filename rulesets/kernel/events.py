"""What happened, who may know, and by which rule."""

from typing import Any

from msgspec import Struct, field

from rulesets.kernel.prompts import Prompt
from rulesets.kernel.wording import Phrase, Words, phrase_of


class Button(Struct, frozen=True, forbid_unknown_fields=True):
    """A prompt offered under a post. It works for whoever has that prompt when they press it."""

    key: str
    caption: Words = field(name="label")

    @property
    def label(self) -> str:
        return str(self.caption)

    @classmethod
    def of(cls, prompt: Prompt) -> "Button":
        return cls(prompt.key, prompt.caption)


class Thread(Struct, frozen=True, forbid_unknown_fields=True):
    """A side conversation, opened by the first event that names it."""

    key: str
    title: Words


class Event(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    kind: str = ""
    facts: dict[str, Any] = {}
    sentence: str = field(default="", name="text")
    """In place of a kind and its facts, in what was stored under the first revision."""
    clause: str
    audience: tuple[int, ...] | None = None
    """The seats that may know; None for everyone."""
    rolls: tuple[int, ...] = ()
    """Positions in the move's list of rolls."""
    places: tuple[str, ...] = ()
    quiet: bool = False
    """Kept for the log and the actor's reply, but neither posted nor put among a seat's news."""
    ping: tuple[int, ...] = ()
    buttons: tuple[Button, ...] = ()
    thread: Thread | None = None
    sums: Words = field(default="", name="working")
    """The sums behind it, rolls and modifiers included. Only `/why` shows them."""

    @property
    def phrase(self) -> Phrase:
        return Phrase(self.kind, self.facts) if self.kind else phrase_of(self.sentence)

    @property
    def text(self) -> str:
        return str(self.phrase)

    @property
    def working(self) -> str:
        return str(self.sums)

    def reaches(self, viewer: int | None) -> bool:
        return self.audience is None or viewer in self.audience

    @property
    def posted(self) -> bool:
        return self.audience is None and not self.quiet
