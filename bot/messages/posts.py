"""What the channel is told. A post is worded when it is stored; only its picture is made later."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.campaign import Campaign
from bot.messages import markup
from bot.messages.buttons import Key, Style, key
from rulesets.kernel.events import Button, Event, Thread
from rulesets.kernel.prompts import Prompt, fingerprint
from rulesets.kernel.ruleset import Deadline
from rulesets.kernel.text import count, plain

MAX_BUTTONS = 20
_SEE_THE_FILE = "… The file has it all."


class Post(Struct, frozen=True, omit_defaults=True):
    """One Discord message."""

    content: str
    embed: dict[str, Any] | None = None
    keys: tuple[Key, ...] = ()
    pings: tuple[int, ...] = ()
    picture: int | None = None
    """The revision whose map it shows."""
    story: bool = False
    """It also carries the timelapse and the chart, up to that revision."""
    text_file: str | None = None
    file: tuple[str, bytes] | None = None
    """A name, and its contents."""
    thread: Thread | None = None
    direct: bool = False
    """For the one person whom it pings, by direct message if they take those."""
    corrects: bool = False
    """It is no message of its own, but a line of the invitation."""

    def dump(self) -> str:
        return msgspec.json.encode(self).decode()

    @classmethod
    def load(cls, body: str) -> "Post":
        return msgspec.json.decode(body, type=cls)

    @property
    def is_plain(self) -> bool:
        return self == Post(self.content)

    def joined(self, later: "Post") -> "Post | None":
        """Both as one message, if they are plain and short enough."""
        gap = "\n\n" if "\n" in self.content + later.content else "\n"
        content = self.content + gap + later.content
        plain = self.is_plain and later.is_plain
        return Post(content) if plain and markup.size(content) <= markup.MESSAGE_LIMIT else None


def panel_key(campaign: Campaign) -> Key:
    return key("Open my panel", "panel", campaign.id, style="primary")


def offer_key(campaign: Campaign, button: Button | Prompt, style: Style = "secondary") -> Key:
    return key(plain(button.label, campaign.roster), "offer", campaign.id, button.key, style=style)


def mark_of(campaign: Campaign, wait: Deadline) -> str:
    """Names a deadline in a button. After a rewind, the same day's deadline is another."""
    return fingerprint([wait.key, campaign.row.rewinds])


def deadline_line(campaign: Campaign, wait: Deadline | None = None) -> str:
    game = campaign.started()
    others = [] if wait else game.deadlines()
    wait = wait or game.next_deadline()
    if wait is None:
        return "The game is over."
    if game.ledger.paused_at:
        return "⏸️ The clock is stopped until a game master uses `/gm resume`."
    due = game.ledger.timers[wait.key].due
    timers = game.ledger.timers
    alike = sum(bool(other.thread) and timers[other.key].due == due for other in others) - 1
    more = f", as for {count(alike, 'other battle')}" * (bool(wait.thread) and alike > 0)
    return f"⏳ {markup.markdown(wait.label, campaign.roster)} {markup.when(due)}{more}."


def pinged(campaign: Campaign, events: Sequence[Event]) -> tuple[int, ...]:
    seats = (seat for event in events for seat in event.ping)
    return tuple(dict.fromkeys(user for seat in seats for user in campaign.users_at(seat)))


def mentions(users: Sequence[int]) -> str:
    return " ".join(f"<@{user}>" for user in users)


def stands_alone(event: Event) -> bool:
    """Whether an event needs a message of its own, even at dawn."""
    return bool(event.buttons or event.thread)


def notices(
    campaign: Campaign,
    events: Sequence[Event],
    closing_lines: Sequence[str] = (),
    keys: Sequence[Key] = (),
) -> list[Post]:
    """Public events as plain messages. The last one ends with `closing_lines` and `keys`."""
    runs = [list(run) for _, run in groupby(events, lambda e: stands_alone(e) and id(e))]
    return [
        post
        for run in runs
        for post in notice(campaign, run, *((closing_lines, keys) if run is runs[-1] else ((), ())))
    ]


def notice(
    campaign: Campaign,
    events: list[Event],
    closing_lines: Sequence[str],
    keys: Sequence[Key],
    only: tuple[int, ...] = (),
) -> list[Post]:
    """It pings whomever the events concern, or `only` some of them."""
    roster, pings, thread = campaign.roster, only or pinged(campaign, events), events[0].thread
    lines = [markup.markdown(event.text, roster) for event in events]
    *earlier, last = markup.pages([mentions(pings), *lines, *closing_lines])
    offers = [
        offer_key(campaign, button)
        for event in events
        for button in event.buttons
        if thread or not (event.ping and all(map(campaign.by_computer, event.ping)))
    ]
    thread = thread and Thread(thread.key, plain(str(thread.title), roster))

    def post(content: str, buttons: Sequence[Key] = ()) -> Post:
        named = tuple(user for user in pings if f"<@{user}>" in content)
        return Post(content, keys=tuple(buttons), pings=named, thread=thread)

    buttons = [*offers[:MAX_BUTTONS], *keys]
    if earlier and offers and not pings:
        return [_continued(post(earlier[0], buttons), [*earlier[1:], last], lines)]
    return [*map(post, earlier), post(last, buttons)]


def _continued(post: Post, rest: list[str], lines: list[str]) -> Post:
    """A list to act on stays one post with its buttons: it goes on in an embed, then in a file."""
    shown, *more = markup.pages(rest, markup.EMBED_LIMIT - markup.size(_SEE_THE_FILE) - 1)
    whole = markup.unmarked("\n".join(lines)) if more else None
    embed = {"description": f"{shown}\n{_SEE_THE_FILE}" if more else shown}
    return replace(post, embed=embed, text_file=whole)
