"""The limits of Discord that simcord does not check, held against everything that a test sent."""

from collections import Counter

EPHEMERAL = 64
AUTOCOMPLETE_RESULT = 8


def _text_in(command):
    own = len(command.get("name", "")) + len(command.get("description", ""))
    children = command.get("options", []) + command.get("choices", [])
    return own + len(str(command.get("value", ""))) + sum(map(_text_in, children))


def _check_request(request):
    body = request.json
    if request.method == "PUT" and request.path.endswith("/commands"):
        assert len(body) <= 100
        assert all(_text_in(command) <= 8000 for command in body)
    if not isinstance(body, dict):
        return
    if body.get("type") == AUTOCOMPLETE_RESULT:
        choices = body["data"]["choices"]
        assert len(choices) <= 25
        assert all(1 <= len(c["name"]) <= 100 and len(str(c["value"])) <= 100 for c in choices)
    assert len(str(body.get("nonce", ""))) <= 25
    assert all(len(file.get("description") or "") <= 1024 for file in body.get("attachments", []))
    if request.method == "POST" and request.path.startswith("/webhooks/"):
        assert body["flags"] & EPHEMERAL, "a follow-up was public"
    if body.get("content"):
        assert body["allowed_mentions"]["parse"] == [], "a message could ping anybody"


def check_limits(env):
    for request in env.http_requests:
        _check_request(request)
    for interaction in env.backend.interactions.values():
        assert interaction.responded, "an interaction was never answered"
        assert not interaction.loading or interaction.message_id not in env.backend.messages.get(
            interaction.channel_id, {}
        ), "an interaction was left thinking"
    messages = [m for channel in env.backend.messages.values() for m in channel.values()]
    assert all(file["size"] <= 10 * 2**20 for m in messages for file in m.attachments)
    assert not any(
        mark in f"{m.content}{m.embeds}{m.components}" for m in messages for mark in "⟦⟪⦃"
    )
    posts = [r for r in env.http_requests if r.method == "POST" and r.path.endswith("/messages")]
    bodies = Counter((r.json["nonce"], r.json["content"]) for r in posts if "nonce" in r.json)
    assert len({nonce for nonce, _ in bodies}) == len(bodies), "two posts shared a nonce"
