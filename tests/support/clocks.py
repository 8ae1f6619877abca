"""A running game of Ann and Bob in the real bot, and things that happen to its clock."""

from datetime import timedelta

from tests.support.records import exported, verified
from tests.support.server import seeded_bot

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


class Clocked:
    def __init__(self, server):
        self.server = server

    @classmethod
    async def begin(cls, server, ruleset, players=None, **options):
        """Past any draft or auction, so that a whole day or turn lies ahead."""
        await server.begin(ruleset.id, players or [server.ann, server.bob], **options)
        clocked = cls(server)
        while (await clocked.game()).next_deadline().key.startswith(("draft", "homes", "auction")):
            await server.do(server.gm, "gm close")
        return clocked

    @property
    def now(self):
        return self.server.env.now()

    async def game(self):
        return (await self.server.campaign()).game

    async def due(self):
        game = await self.game()
        return game.ledger.timers[game.next_deadline().key].due

    async def expect(self, due):
        """To the minute, since simcord's clock also moves by itself."""
        assert abs(await self.due() - due) <= MINUTE, f"{await self.due()} is not {due}"

    async def wait(self, span):
        await self.server.wait(span.total_seconds())

    async def outage(self, span):
        await self.server.env.bot.close()
        await self.wait(span)
        await self.server.env.restart_bot(seeded_bot())

    async def pause(self, span):
        await self.server.do(self.server.gm, "gm pause")
        await self.wait(span)
        await self.server.do(self.server.gm, "gm resume")

    async def check_replay(self):
        """The export is played again from its first move, to the stored position."""
        check = verified(await exported(self.server, self.server.gm))
        game = await self.game()
        assert check.replay.game.dump(canonical=True) == game.dump(canonical=True)
        assert check.replay.game.table.options == game.table.options
