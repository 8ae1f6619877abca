"""Taking one person's names and id out of words that are already written."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from bot.campaign import FORGOTTEN
from bot.messages import markup
from bot.messages.posts import Post

_BEFORE_A_PERSON = r"(?:(?<=\*\*)|(?<=\()|(?<=[:,] )|(?<=by )|(?<=for ))"
"""Anybody can take any nickname, so one is looked for only where a person is named."""


class Redaction:
    def __init__(
        self, user_id: int, names: Iterable[str], empires: dict[str, str], others: Iterable[str]
    ) -> None:
        """`empires` gives their new names. `others` are left alone, even if they contain one."""
        self._user_id = user_id
        anywhere = _spellings({name: name for name in others} | empires)
        people = _spellings(dict.fromkeys(names, FORGOTTEN))
        self._instead = people | anywhere | {f"<@{user_id}>": FORGOTTEN}
        patterns = (
            (_BEFORE_A_PERSON if old in people and old not in anywhere else r"(?<!\w)")
            + re.escape(old)
            for old in sorted(filter(None, self._instead), key=len, reverse=True)
        )
        self._pattern = re.compile(rf"(?:{'|'.join(patterns)})(?!\w)")

    def text(self, text: str) -> str:
        return self._pattern.sub(lambda found: self._instead[found[0]], text)

    def post(self, post: Post) -> Post | None:
        """None if it was for them alone."""
        if post.direct and self._user_id in post.pings:
            return None
        keys = (key for key in post.keys if str(self._user_id) not in repr(key))
        return replace(
            post,
            content=markup.fit(self.text(post.content).split("\n"), markup.MESSAGE_LIMIT),
            embed=post.embed and self._embed(post.embed),
            keys=tuple(replace(key, label=self.text(key.label)) for key in keys),
            pings=tuple(user for user in post.pings if user != self._user_id),
            text_file=post.text_file and self.text(post.text_file),
            thread=post.thread and replace(post.thread, title=self.text(str(post.thread.title))),
        )

    def _embed(self, embed: dict[str, Any]) -> dict[str, Any]:
        fields = [
            each | {part: self.text(each[part]) for part in ("name", "value")}
            for each in embed.get("fields", ())
        ]
        words = {part: self.text(embed[part]) for part in embed.keys() & {"title", "description"}}
        return embed | words | {"fields": fields}


def _spellings(names: dict[str, str]) -> dict[str, str]:
    """As typed, and as Markdown has them."""
    return names | {markup.markdown(old): markup.markdown(new) for old, new in names.items()}
