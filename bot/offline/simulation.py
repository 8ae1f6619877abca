"""Games between computer players: in memory for figures, or through the real store for pictures."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import msgspec
from msgspec import Struct

from bot.campaign import Person
from bot.history.export import export
from bot.manage import board_choice, lobby
from bot.parts import Parts
from bot.referee.referee import Referee
from maps import boards
from maps.atlas import Atlas
from models.database import Database
from models.store import COMPUTERS
from models.upgrade import upgrade
from rulesets.kernel.context import Level
from rulesets.kernel.engine import autoplay
from rulesets.kernel.engine.autoplay import EPOCH, Playout, board_seed, derived_seed
from rulesets.kernel.engine.controls import Fire
from rulesets.kernel.engine.game import Game
from rulesets.kernel.forms import CLOCK
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import AnyRuleset

ENDLESS_DAYS = 200
"""Where a game that has no length of its own is ended by standings."""
OnDay = Callable[[int], None]


class Report(Struct):
    days: int
    ended_by: Literal["victory", "time"]
    winners: list[int]


@dataclass
class SetClock:
    """A clock that moves only when it is set."""

    now: datetime = EPOCH

    def __call__(self) -> datetime:
        return self.now


@dataclass(frozen=True)
class Simulation:
    ruleset: AnyRuleset
    players: int
    chosen: Mapping[str, Any]
    """Options."""
    random_players: int = 0
    own: board_choice.OwnBoard | None = None
    levels: Mapping[int, Level] = field(default_factory=dict)
    """By seat, for those that are not `normal`."""

    def __post_init__(self) -> None:
        allowed = self.ruleset.players
        if self.players not in allowed:
            raise Refusal(
                f"{self.ruleset.title} takes {allowed[0]} to {allowed[-1]} players, "
                f"not {self.players}."
            )
        if self.random_players > self.seats:
            raise Refusal(f"There are only {self.seats} seats to play at random.")
        for seat in self.levels.keys() - range(1, self.seats + 1):
            raise Refusal(f"There is no seat {seat}: this game has {self.seats}.")
        each = self.seats // self.players
        for seat, level in self.levels.items():
            if self.levels.get(twin := (seat - 1) // each * each + 1 + seat % each) != level:
                raise Refusal(f"One player holds seats {seat} and {twin}: give both one level.")
        for seat in self.levels.keys() & self.random_seats:
            raise Refusal(f"Seat {seat} plays at random, so it cannot have a level.")
        if self.own:
            board_choice.check_land(self.ruleset, self.own.name, self.own.territories, self.seats)

    @property
    def options(self) -> dict[str, Any]:
        length = self.ruleset.options.settle(self.chosen).length
        return {**self.chosen, "length": length or ENDLESS_DAYS}

    @property
    def seats(self) -> int:
        return self.players * self.ruleset.seats_each(self.ruleset.options.settle(self.chosen))

    @property
    def random_seats(self) -> range:
        return range(self.seats - self.random_players + 1, self.seats + 1)

    def playout(self, seed: int) -> Playout:
        plan = self.ruleset.plan(self.ruleset.options.settle(self.options), self.seats)
        if self.own:
            atlas = boards.adapted(msgspec.json.decode(self.own.atlas, type=Atlas), plan)
        else:
            atlas = boards.build(plan, board_seed(derived_seed(seed, "hidden")))
        return Playout(self.ruleset, atlas.board, self.seats, seed, self.options, (), self.levels)

    def play(self, seed: int, on_day: OnDay = lambda day: None) -> Report:
        playout = self.playout(seed)
        for outcome in playout.run(self.random_seats):
            if outcome.dawned:
                on_day(playout.game.summary().day)
        return _report(playout.game)

    async def record(self, seed: int, folder: Path, on_day: OnDay = lambda day: None) -> Report:
        """The same game as `play`, leaving each day's picture and the campaign in a folder."""
        with TemporaryDirectory() as scratch:
            database = Database(f"sqlite:///{Path(scratch) / 'simulation.db'}")
            try:
                await upgrade(database)
                clock = SetClock()
                parts = Parts(database, clock, partial(derived_seed, seed))
                referee = parts.referee
                master = Person(1, "The simulation")
                made = await lobby.create(
                    referee, self.ruleset, 1, 1, master, self.options, self.players, self.own
                )
                await self._set_levels(referee, made.id)
                await lobby.start(referee, made.id, master, "start")
                report = await self._play_stored(referee, clock, made.id, on_day)
                await _write(parts, made.id, folder)
                return report
            finally:
                await database.close()

    async def _set_levels(self, referee: Referee, game_id: int) -> None:
        async with referee.transaction(game_id) as transaction:
            seats, each = transaction.campaign.seats, self.seats // self.players
            for seat in seats:
                seat.player = COMPUTERS[self.levels.get(seat.number * each, "normal")]
            await transaction.reseat(seats)

    async def _play_stored(
        self, referee: Referee, clock: SetClock, game_id: int, on_day: OnDay
    ) -> Report:
        while True:
            async with referee.transaction(game_id) as transaction:
                game = transaction.campaign.started()
                if game.ledger.result:
                    return _report(game)
                trigger = str(game.ledger.moves)
                if awaited := game.awaited():
                    seat = awaited[0]
                    action = autoplay.choose(game, seat, at_random=seat in self.random_seats)
                    await transaction.play(seat, action, trigger)
                else:
                    key = game.deadlines()[0].key
                    transaction.now = clock.now = max(transaction.now, game.ledger.timers[key].due)
                    await transaction.play(CLOCK, Fire(key), trigger)
                on_day(game.summary().day)


async def _write(parts: Parts, game_id: int, folder: Path) -> None:
    campaign = await parts.games.get(game_id)
    for day, revision in (await parts.games.day_ends(campaign)).items():
        if day:
            picture = await parts.renderer.map_of(await parts.games.as_of(campaign.row, revision))
            (folder / f"day-{day:03}.png").write_bytes(picture.png)
    (folder / "campaign.json").write_bytes(await export(parts.database, campaign))


def _report(game: Game) -> Report:
    result = game.ledger.result
    assert result is not None and result.ended_by in ("victory", "time")
    return Report(game.summary().day, result.ended_by, list(result.winners))
