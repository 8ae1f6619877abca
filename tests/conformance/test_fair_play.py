"""Whatever a game master who plays does alone, the position is no other than time would make it.

Peeking, exporting, adjusting and ending need only be announced, and the last two are left out.
"""

from contextlib import suppress

import pytest

from bot.campaign import Person
from bot.manage import (
    board_choice,
    lobby,
    own_empire,
    ownership,
    powers,
    proxies,
    rewinds,
    seating,
    succession,
    timetable,
)
from bot.manage.empires import Wishes
from bot.messages.posts import mark_of
from rulesets.kernel.dice import Rng
from rulesets.kernel.engine import controls
from rulesets.kernel.engine.autoplay import choose, fill_at_random
from rulesets.kernel.forms import CLOCK
from rulesets.kernel.refusal import Refusal
from rulesets.shared.table_battles.forms import BattleDispute, ResultEntry
from tests.conformance.cases import RULESETS, Case, arbitrary_form
from tests.support.table import MASTER

RIVAL, BYSTANDER = Person(2, "Rival"), Person(3, "Bystander")
DUELS = [Case(ruleset, 2) for ruleset in RULESETS.values()]
TABLES = [
    Case(ruleset, 2, (("battles", "table"), ("length", 60)))
    for ruleset in RULESETS.values()
    if "battles" in ruleset.options.fields()
]


class Duel:
    """The game master has seat 1, and the rival seat 2. The rival never agrees to anything."""

    def __init__(self, host, game_id):
        self.host, self.id, self.rng, self.count = host, game_id, Rng(b"fair play"), 0

    @property
    def trigger(self):
        self.count += 1
        return f"step {self.count}"

    async def play(self, until, at_random=False):
        async with self.host.referee.transaction(self.id) as transaction:
            game = transaction.campaign.game
            while not game.ledger.result and not until(game):
                awaited = game.awaited()
                if awaited and not (at_random and self.rng.chance(8)):
                    seat = self.rng.choice(awaited)
                    move = seat, choose(game, seat, at_random=at_random)
                else:
                    move = CLOCK, controls.Fire(game.deadlines()[0].key)
                await transaction.play(*move, self.trigger)
        return game

    def commands(self, campaign):
        referee, game, rng = self.host.referee, campaign.game, self.rng
        at, period = (referee, self.id), game.ledger.period
        mark, ally = mark_of(campaign, game.next_deadline()), rng.choice([MASTER, BYSTANDER])
        # Entering the result of one's own battle files a report, as any player may.
        own = [
            form
            for form in game.ruleset.actions
            if form.by == "master" and not issubclass(form, ResultEntry)
        ]
        clock = [controls.Pause(), controls.Resume(), controls.Extend(60), controls.Peek()]

        async def rewind():
            dawn = rng.choice(list(await self.host.games.dawns(campaign)))
            await rewinds.rewind(referee, campaign, MASTER, dawn, period, self.trigger)
            await rewinds.consent(*at, ally, dawn, period, MASTER.id, self.trigger)

        def with_ally(power, *details):
            """Ask for it, and have somebody who is no rival press the button."""

            async def ask():
                await power(*at, MASTER, *details, self.trigger)
                post = (await self.host.posts(self.id))[-1]
                seq, mark = post.keys[0].custom_id.split(":")[-2:] if post.keys else (0, "")
                await powers.grant(referee, campaign, ally, int(seq), mark)

            return ask

        async def restyle_rival():
            async with referee.transaction(self.id) as transaction:
                await own_empire.restyle(transaction, MASTER, 2, Wishes("Loser"))

        options = game.table.options
        numbers = [
            (name, rng.choice([field.ask.low, field.ask.high]))
            for name, field in options.fields().items()
            if field.item is int and not field.ask.fixed and not field.many
        ]

        def replace(seat, heir):
            return lambda: succession.replace(*at, MASTER, seat, heir, self.trigger)

        return {
            "close": lambda: powers.close(*at, MASTER, self.trigger),
            "agree to close": lambda: powers.consent(*at, ally, mark, MASTER.id, self.trigger),
            "rewind": rewind,
            "clock": lambda: powers.use(*at, MASTER, rng.choice(clock), self.trigger),
            "export": lambda: powers.unseal(*at, MASTER, self.trigger),
            "lend": replace(1, rng.choice([BYSTANDER, None])),
            "take back": replace(1, MASTER),
            "unseat": replace(2, rng.choice([MASTER, None])),
            "leave": lambda: seating.leave(*at, ally, self.trigger),
            "take over": lambda: seating.take_over(*at, MASTER, rng.choice([1, 2]), self.trigger),
            "add a computer": lambda: seating.add_computers(*at, MASTER, 1, self.trigger),
            "add a member": lambda: proxies.seat(
                referee, campaign, MASTER, "Prey", ally, Wishes(), self.trigger
            ),
            "move": lambda: ownership.move(*at, MASTER, 1 + rng.below(3)),
            "timetable": with_ally(timetable.change_options, {"period": 10}),
            "house rule": with_ally(timetable.change_options, dict([rng.choice(numbers)])),
            "hasten": with_ally(timetable.shift_deadline, "-1h"),
            "remind": lambda: timetable.remind_now(*at, MASTER, mark, self.trigger),
            "concede for them": lambda: own_empire.concede(*at, MASTER, 2, self.trigger),
            "rename them": restyle_rival,
            **({"own power": with_ally(powers.use, arbitrary_form(game, own, rng))} if own else {}),
        }

    async def try_everything(self):
        after = await self.host.games.get(self.id)
        for name in self.rng.shuffled(self.commands(after)):
            before = after
            with suppress(Refusal):
                await self.commands(before)[name]()
            after = await self.host.games.get(self.id)
            if after.game.state != before.game.state:
                assert name == "close" and rival_has_finished(before), name
            else:
                assert_no_sooner(before.game, after.game, name)
            assert (after.options, after.game.ledger.pending) == (before.options, {}), name
            assert (after.seats[1].name, after.game.ledger.conceded) == ("Rival", []), name
            assert after.seats_of(MASTER) in ([], [1]), name
            if before.seats_of(RIVAL) and not before.game.ledger.absences.get(2):
                assert after.seats_of(RIVAL) == [2], name
            if after.over:
                return


def assert_no_sooner(before, after, name):
    """No deadline has come nearer, and the rival has missed no more of them."""
    for key, timer in before.ledger.timers.items():
        assert after.ledger.timers[key].due >= timer.due, name
    assert after.ledger.absences.get(2, 0) <= before.ledger.absences.get(2, 0), name


def rival_has_finished(campaign):
    """They are done for the day, or it is the game master's own turn that is cut short."""
    wait = campaign.game.next_deadline()
    if campaign.options.in_turns:
        return wait.waiting == (1,)
    return wait.after is None and (campaign.by_computer(2) or 2 not in wait.waiting + wait.asked)


@pytest.fixture
async def duel(host, case, monkeypatch):
    async def known_atlas(games, campaign, seats):
        return case.atlas(seats)

    monkeypatch.setattr(board_choice, "atlas_for", known_atlas)
    made = await lobby.create(host.referee, case.ruleset, 1, 1, MASTER, case.options)
    for person in (MASTER, RIVAL):
        await seating.join(host.referee, made.id, person, Wishes(), "")
    await lobby.start(host.referee, made.id, MASTER, "start")
    return Duel(host, made.id)


@pytest.mark.parametrize("case", DUELS + TABLES, ids=str)
async def test_no_commands_change_the_position_without_consent(duel):
    for _ in range(10):
        stop = (await duel.host.game(duel.id)).ledger.moves + 1 + duel.rng.below(6)
        game = await duel.play(lambda game, stop=stop: game.ledger.moves >= stop, at_random=True)
        if game.ledger.result or len(game.summary().standings) != len(game.people()) + len(
            game.ledger.computers
        ):
            break
        await duel.try_everything()
    assert len(await duel.host.entries(duel.id)) > 30


@pytest.mark.parametrize("case", TABLES, ids=str)
async def test_a_defeat_is_not_erased_by_disputing_it_and_calling_time(duel):
    def stages(game):
        return [wait.key.split(":")[2] for wait in game.deadlines() if "battle" in wait.key]

    game = await duel.play(lambda game: "play" in stages(game))
    rules, rng = game.ruleset, duel.rng
    report = next(p for p in rules.prompts(game.view(2)) if p.label.startswith("Report"))
    await duel.host.act(duel.id, 2, fill_at_random(rules, game.view(2), report, rng), "report")
    dispute = next(form for form in rules.actions if issubclass(form, BattleDispute))
    await duel.host.act(duel.id, 1, dispute(report.fixed["battle"]), "dispute")
    game = await duel.play(lambda game: "disputed" in game.next_deadline().key)
    assert not game.next_deadline().waiting
    assert await powers.close(duel.host.referee, duel.id, MASTER, "call time") is None
    await duel.try_everything()
    assert (await duel.host.game(duel.id)).state == game.state
