"""What happened, who may know, and by which rule."""

from msgspec import Struct

from rulesets.kernel.prompts import Prompt


class Button(Struct, frozen=True, forbid_unknown_fields=True):
    """A prompt offered under a post. It works for whoever has that prompt when they press it."""

    key: str
    label: str

    @classmethod
    def of(cls, prompt: Prompt) -> "Button":
        return cls(prompt.key, prompt.label)


class Thread(Struct, frozen=True, forbid_unknown_fields=True):
    """A side conversation, opened by the first event that names it."""

    key: str
    title: str


class Event(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    text: str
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
    working: str = ""
    """The sums behind it, rolls and modifiers included. Only `/why` shows them."""

    def reaches(self, viewer: int | None) -> bool:
        return self.audience is None or viewer in self.audience

    @property
    def posted(self) -> bool:
        return self.audience is None and not self.quiet
