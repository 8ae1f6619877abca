"""What each release is expected to hold, and the check that a stored game goes on."""

import json

from bot.history import archive
from bot.history.export import export
from bot.imports.verification import Verification
from bot.manage import powers
from tests.releases.record import HERE
from tests.support.table import MASTER, on_day, play

RELEASES = {
    path.parent.name: json.loads(path.read_text()) for path in sorted(HERE.glob("*/expected.json"))
}
TELLINGS = ("news", "text", "label")


def position_of(game):
    """Without what is kept only to be told, which the first revision kept as sentences."""

    def pruned(value):
        if isinstance(value, dict):
            return {key: pruned(inner) for key, inner in value.items() if key not in TELLINGS}
        return [pruned(inner) for inner in value] if isinstance(value, list) else value

    position = pruned(json.loads(game.dump(canonical=True)))
    turn = position["state"].get("position", {}).get("turn", {})
    turn["orders"] = len(turn.get("orders", ()))
    return position


async def check_it_plays_on(host, game_id):
    """A finished game has only to be exported again."""
    campaign = await host.games.get(game_id)
    if not campaign.over:
        game = await play(host, game_id, on_day(campaign.game.summary().day + 1))
        assert not game.ledger.result
        campaign = await powers.unseal(host.referee, game_id, MASTER, "a later export")
    check = Verification(archive.read(await export(host.database, campaign), 64))
    assert len(list(check.links())) == campaign.row.revision
    assert not check.replay.skipped
    assert position_of(check.replay.game) == position_of(campaign.game)
