"""Games played through the real store so that they tell as many kinds of event as they can.

Each move is the first of a few candidates that says something new, or else an ordinary one.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta

from bot.campaign import Person
from bot.manage import house_rules, lobby, powers, seating, timetable
from bot.manage.empires import Wishes
from models import records, store
from rulesets.kernel.adjustments import Adjust
from rulesets.kernel.dice import Rng
from rulesets.kernel.engine import controls, menus, moves
from rulesets.kernel.engine.autoplay import choose, fill_at_random
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.forms import CLOCK, MASTER, Action
from rulesets.kernel.refusal import Refusal
from tests.releases.club import gather_club
from tests.support import table

MOVES_A_WAIT = 60


@dataclass(frozen=True)
class Story:
    ruleset: str
    people: int = 3
    computers: int = 1
    options: dict = field(default_factory=dict)
    seed: int = 1
    chaos: int = 30
    """How many ordinary moves in a hundred are made at random."""
    preset: str = ""
    own_map: str = ""
    """The name of one in the server's library."""
    levels: tuple[str, ...] = ()
    """Further computers."""
    club: bool = False
    """With a team and a proxy, and from a starting position."""
    amended: dict = field(default_factory=dict)
    """House rules that change on the second day."""
    late_joiner: bool = False
    rewind: bool = False
    idle: range = range(0)
    """The deadlines, counted from 0, before which no person acts."""
    until: object = None
    """Leaves the game running once this holds of it."""


class Teller:
    def __init__(self, host, story, told, kinds_in):
        self.host, self.story, self.told, self.kinds_in = host, story, told, kinds_in
        self.rng, self.fired, self.since = Rng(b"story", str(story.seed)), 0, 0

    async def tell(self, channel, own=None):
        story, referee = self.story, self.host.referee
        rules = discover()[story.ruleset]
        preset = house_rules.preset_named(rules, story.preset) if story.preset else {}
        made = await lobby.create(
            referee, rules, 1, channel, table.MASTER, preset | story.options, story.computers, own
        )
        for number in range(1, story.people + 1):
            await seating.join(referee, made.id, Person(number, f"P{number}"), Wishes(), "")
        for level in story.levels:
            await seating.add_computers(referee, made.id, table.MASTER, 1, level, level)
        if story.club:
            await gather_club(self.host, made.id)
        await lobby.start(referee, made.id, table.MASTER, "start")
        if story.late_joiner or story.rewind or story.amended:
            await self._play(made.id, table.on_day(2, moves=1))
        if story.amended:
            await timetable.change_options(referee, made.id, table.MASTER, story.amended, "amend")
        if story.late_joiner:
            await seating.join(referee, made.id, Person(99, "Latecomer"), Wishes(), "late")
        if story.rewind:
            await self._play(made.id, table.on_day(3, moves=1))
            async with self.host.database.read() as db:
                dawn = max(d for d, day in (await records.dawns(db, made.id)).items() if day <= 1)
            await powers.use(referee, made.id, table.MASTER, controls.Rewind(dawn), "rewind")
        await self._play(made.id, story.until or (lambda game: False))
        return made.id

    async def _play(self, game_id, until):
        async with self.host.referee.transaction(game_id) as transaction:
            game = transaction.campaign.game
            while not game.ledger.result and not until(game):
                trigger = f"move {game.ledger.moves}"
                seed = await store.seed_of(transaction.db, game_id, game.ledger.period)
                transaction.now += timedelta(seconds=1)
                actor, action = self._next(game, transaction.now, trigger, seed)
                self.since += 1
                if isinstance(action, controls.Fire):
                    transaction.now = max(transaction.now, game.ledger.timers[action.key].due)
                    self.fired, self.since = self.fired + 1, 0
                entry = await transaction.play(actor, action, trigger)
                self.since *= not entry.dawn
                self.told |= self.kinds_in(entry.events)
            self.host.clock.now = transaction.now

    def _next(self, game, now, trigger, seed):
        idle = game.persons_among(game.table.seats) if self.fired in self.story.idle else []
        for actor, action in self._candidates(game) if not idle else ():
            with suppress(Refusal):
                outcome = moves.play(game.copy(), moves.Move(actor, action, now, trigger), seed)
                if self.kinds_in(outcome.events) - self.told:
                    return actor, action
        awaited = [seat for seat in game.awaited() if seat not in idle]
        if not awaited or (self.since > MOVES_A_WAIT and game.persons_among(awaited)):
            return CLOCK, controls.Fire(game.deadlines()[0].key)
        seat = self.rng.choice(awaited)
        at_random = seat not in game.ledger.computers and self.rng.chance(self.story.chaos)
        return seat, choose(game, seat, at_random=at_random)

    def _candidates(self, game):
        rng, rules, key = self.rng, game.ruleset, game.deadlines()[0].key
        if game.ledger.paused_at:
            yield MASTER, controls.Resume()
        seat = rng.choice(game.persons_among(game.table.seats))
        view = game.view(seat)
        for prompt in rng.shuffled(rules.prompts(view))[:4]:
            form = fill_at_random(rules, view, prompt, rng)
            if isinstance(form, Action):
                yield (MASTER if form.by == "master" else seat), form
        adjustment = rng.choice(rules.adjustments)
        place = rng.choice(menus.places(game, view)).value
        values = {"empire": seat, "place": place, "amount": rng.choice([-1, 2])}
        change = Adjust(adjustment.id, **{name: values[name] for name in adjustment.needs})
        yield rng.choice(
            [
                (MASTER, change),
                (CLOCK, controls.Fire(key)),
                (MASTER, controls.Force(key)),
                (MASTER, controls.Peek(rng.choice([None, seat]))),
                (MASTER, rng.choice([controls.Pause(), controls.Extend(90), controls.Unseal()])),
                (CLOCK, rng.choice([controls.Remind(key), controls.Postpone()])),
                (CLOCK, controls.Halt("Its thread was closed.")),
                (CLOCK, controls.Hand(seat, computer=False)),
            ]
        )
