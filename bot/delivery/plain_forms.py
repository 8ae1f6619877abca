"""What to send instead of a post that Discord rejects. Its words are never given up."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from bot.messages import markup
from bot.messages.posts import Post, mentions

IN_THE_FILE = "Discord would not show this news as a message, so it is in the file."
NO_BUTTONS = "-# Its buttons could not be shown. `/status` opens your panel."
NO_PICTURE = "-# Its picture could not be shown. Try `/map`."
NO_FILE = "-# Discord would not take its file."


def plainer(post: Post, rejected_fields: Sequence[str]) -> Post | None:
    """Without the part that Discord named, or else without one more. None if it is bare."""
    blamed = {path.partition(".")[0] for path in rejected_fields}
    steps = sorted(_STEPS, key=lambda part: part not in blamed)
    return next(filter(None, (_STEPS[part](post) for part in steps)), None)


def _without_embed(post: Post) -> Post | None:
    if not (embed := post.embed):
        return None
    lines = [embed.get("title") and f"**{embed['title']}**", embed.get("description")]
    for field in embed.get("fields", ()):
        lines += [field["name"].strip("\u200b") and f"**{field['name']}**", field["value"]]
    lines.append(embed.get("footer", {}).get("text"))
    return _adding(replace(post, embed=None), "\n".join(filter(None, lines)))


def _without_buttons(post: Post) -> Post | None:
    return _adding(replace(post, keys=()), NO_BUTTONS) if post.keys else None


def _without_pictures(post: Post) -> Post | None:
    if post.file:
        return _adding(replace(post, file=None), NO_FILE)
    if not post.picture:
        return None
    bare = _without_embed(post) or post  # An embed may point at the picture.
    return _adding(replace(bare, picture=None, story=False), NO_PICTURE)


def _as_a_file(post: Post) -> Post | None:
    content = f"{mentions(post.pings)} {IN_THE_FILE}".strip()
    if post.content.startswith(content):
        return None
    return replace(post, content=content, text_file=_joined(post.content, post.text_file))


def _adding(post: Post, text: str) -> Post:
    """What a message has no room for goes in its file."""
    first, *rest = markup.pages(_joined(post.content, text).split("\n")) or [""]
    return replace(post, content=first, text_file=_joined(*rest, post.text_file) or None)


def _joined(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))


_STEPS: dict[str, Callable[[Post], Post | None]] = {
    "embeds": _without_embed,
    "components": _without_buttons,
    "attachments": _without_pictures,
    "content": _as_a_file,
}
