"""The referee and a real database without Discord, on a clock that tests set."""

from contextlib import asynccontextmanager

from bot.campaign import Person
from bot.manage import lobby, seating
from bot.manage.empires import Wishes
from bot.messages.posts import Post
from bot.offline.simulation import SetClock
from bot.parts import Parts
from bot.referee.referee import Order
from models import outbox, records
from models.database import Database
from rulesets.kernel.engine.autoplay import choose, derived_seed
from rulesets.kernel.engine.controls import Fire
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.forms import CLOCK
from rulesets.kernel.journal import journal

MASTER = Person(1000, "Gem")


class Host(Parts):
    """One run of the bot's process."""

    def __init__(self, url, clock=None, seed=1, **options):
        self.url, self.seed = url, seed
        super().__init__(Database(url), clock or SetClock(), self._entropy, **options)

    def _entropy(self, purpose):
        return derived_seed(self.seed, purpose)

    @asynccontextmanager
    async def another(self, **options):
        """A second process, or the same one after a restart."""
        other = Host(self.url, self.clock, **options)
        try:
            yield other
        finally:
            await other.database.close()

    async def begin(self, ruleset, people=2, computers=0, channel=1, **options):
        """People take the seats after the computers'."""
        rules = discover()[ruleset]
        made = await lobby.create(self.referee, rules, 1, channel, MASTER, options, computers)
        for number in range(1, people + 1):
            await seating.join(self.referee, made.id, Person(number, f"P{number}"), Wishes(), "")
        await lobby.start(self.referee, made.id, MASTER, "start")
        return made.id

    async def act(self, game_id, actor, action, trigger):
        return await self.referee.act(game_id, str(trigger), lambda _: Order(actor, action))

    async def catch_up(self):
        """Do all that is due by now."""
        while (due := await self.scheduler.run_due()) and due <= self.clock.now:
            pass

    async def run_until(self, moment):
        while (due := await self.scheduler.run_due()) and due <= moment:
            self.clock.now = max(self.clock.now, due)
        self.clock.now = moment

    async def game(self, game_id):
        return (await self.games.get(game_id)).game

    async def deadline(self, game_id):
        game = await self.game(game_id)
        return game.ledger.timers[game.next_deadline().key].due

    async def entries(self, game_id, kind=None):
        async with self.database.read() as db:
            found = [journal.decode(row.body) for row in await records.entries(db, game_id)]
        return [entry for entry in found if kind in (None, entry.action["type"])]

    async def posts(self, game_id):
        async with self.database.read() as db:
            return [Post.load(row.body) for row in await outbox.queue_of(db, game_id, 1000)]


async def play(host, game_id, until, *, at_random=True):
    """Play every seat through the real store, in one transaction."""
    async with host.referee.transaction(game_id) as transaction:
        game = transaction.campaign.game
        while not until(game):
            trigger = f"move {game.ledger.moves}"
            if awaited := game.awaited():
                await transaction.play(
                    awaited[0], choose(game, awaited[0], at_random=at_random), trigger
                )
            else:
                await transaction.play(CLOCK, Fire(game.deadlines()[0].key), trigger)
    return game


def on_day(day, moves=0):
    return lambda game: game.summary().day >= day and sum(game.ledger.acted.values()) >= moves
