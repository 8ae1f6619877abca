"""The one place where the parts that run games are made and joined."""

import discord

from bot.alarm import Alarm
from bot.clock import Clock
from bot.delivery.courier import Courier
from bot.delivery.lost_channels import LostChannels
from bot.delivery.sender import Sender
from bot.pictures.renderer import STORED_MEGABYTES, Renderer
from bot.pictures.timelapses import Timelapses
from bot.referee.games import Games
from bot.referee.referee import Referee
from bot.referee.transaction import Entropy
from bot.scheduling.scheduler import Scheduler
from models.database import Database
from models.shards import ALL, Shards


class Parts:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        entropy: Entropy,
        shards: Shards = ALL,
        games_per_server: int | None = None,
        map_cache_mb: int = STORED_MEGABYTES,
    ) -> None:
        self.database, self.clock, self.shards = database, clock, shards
        self.step_due, self.post_due = Alarm(clock), Alarm(clock)
        self.games = Games(database)
        self.referee = Referee(
            database,
            self.games,
            clock,
            entropy,
            games_per_server=games_per_server,
            on_due=self.step_due.ring_by,
            on_post=self.post_due.ring,
        )
        self.scheduler = Scheduler(
            database, self.referee, clock, shards, self.step_due, self.post_due.ring
        )
        self.renderer = Renderer(database, map_cache_mb)
        self.timelapses = Timelapses(self.games, self.renderer)

    def courier_for(self, client: discord.Client) -> Courier:
        sender = Sender(client, self.database, self.games, self.renderer, self.timelapses)
        lost = LostChannels(client, self.database, self.referee, self.clock, self.post_due.ring)
        return Courier(self.database, sender, lost, self.clock, self.shards, self.post_due)
