"""Every game can be explained, exported, verified, imported, adjusted and rewound."""

import json

import pytest
from msgspec.structs import replace

from bot.campaign import Person
from bot.history import archive, explaining
from bot.history.export import export
from bot.history.reader import History
from bot.imports import importing
from bot.imports.verification import Verification
from bot.manage import board_choice, powers, rewinds, seating
from bot.messages.markup import markdown
from models import store
from models.upgrade import upgrade
from rulesets.kernel.adjustments import Adjust
from rulesets.kernel.dice import Rng
from rulesets.kernel.engine import menus
from rulesets.kernel.engine.controls import End, Resume, Rewind
from rulesets.kernel.forms import MASTER
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import empire, plain
from tests.conformance.cases import ROSTER, everything_shown, moments, usual_cases
from tests.support import table
from tests.support.records import volumes_of
from tests.support.table import on_day, play


@pytest.fixture
async def begun(host, case, monkeypatch):
    async def known_atlas(referee, campaign, seats):
        return case.atlas(seats)

    monkeypatch.setattr(board_choice, "atlas_for", known_atlas)
    return await host.begin(case.ruleset.id, people=2, computers=1, **case.options)


def verified(data):
    check = Verification(archive.read(data, 64))
    list(check.links())
    assert not check.replay.skipped
    return check


async def stored_and_replayed(host, game_id):
    """End a game, and have its export replay to the very state that is stored."""
    campaign = (await powers.use(host.referee, game_id, table.MASTER, End(), "end")).campaign
    check = verified(await export(host.database, campaign))
    assert check.replay.game.dump(canonical=True) == campaign.game.dump(canonical=True)
    assert check.chain.head == campaign.row.head


@usual_cases
async def test_export_verify_import_and_continue(case, host, begun, tmp_path):
    await play(host, begun, on_day(2, moves=1))
    campaign = await powers.unseal(host.referee, begun, table.MASTER, "export")
    data = await export(host.database, campaign)
    assert verified(data).replay.game.dump(canonical=True) == campaign.game.dump(canonical=True)
    assert (
        verified(await export(host.database, campaign, public=True)).chain.head == campaign.row.head
    )

    other = table.Host(f"sqlite:///{tmp_path / 'other.db'}", host.clock)
    try:
        await upgrade(other.database)
        arrived = await importing.take_in(
            other.referee, 2, 2, table.MASTER, volumes_of(data), "import"
        )
        assert arrived.game.state == campaign.game.state
        assert [seat.user_id for seat in arrived.seats] == [None] * len(campaign.seats)
        seat = seating.seats_on_offer(arrived)[0]
        await seating.take_over(other.referee, arrived.id, Person(77, "New"), seat, "claim")
        await powers.use(other.referee, arrived.id, table.MASTER, Resume(), "resume")
        await play(other, arrived.id, on_day(3))
        await stored_and_replayed(other, arrived.id)
    finally:
        await other.database.close()


@usual_cases
async def test_rewind_and_continue(case, host, begun):
    dawn = (await play(host, begun, on_day(2))).copy()
    later = await play(host, begun, on_day(3, moves=1))
    history = await host.entries(begun)
    plan = await rewinds.plan(host.games, await host.games.get(begun), dawn.ledger.moves)
    assert dawn.summary().title in plan.text
    if case.ruleset.options.in_turns:
        assert f"the turn of {empire(dawn.awaited()[0])}" in plan.text
    await powers.use(host.referee, begun, table.MASTER, Rewind(dawn.ledger.moves), "rewind")
    rewound = await host.game(begun)
    assert rewound.state == dawn.state != later.state
    assert rewound.ledger.period == later.ledger.period + 1
    assert (await host.entries(begun))[:-1] == history
    async with host.database.read() as db:
        assert list(await store.day_ends(db, begun)) == [0, 1]
    await play(host, begun, on_day(3))
    await stored_and_replayed(host, begun)


@usual_cases
async def test_why_explains_each_kind_of_event_and_tells_nobody_anothers_secret(case, host, begun):
    await play(host, begun, on_day(3, moves=1))
    campaign, entries = await host.games.get(begun), await host.entries(begun)
    events = [event for entry in entries for event in entry.events]

    def worded(event):
        return markdown(event.text.split("\n")[0], campaign.roster)[:80]

    public = await export(host.database, campaign, public=True)
    told = [
        (e["kind"], e.get("facts", {}))
        for face in json.loads(public)["journal"]
        for e in face["events"]
    ]
    assert told == [(event.kind, event.facts) for event in events if event.audience is None]
    for viewer in (None, 2):
        history = History(host.database, campaign, [viewer] if viewer else [])
        known = "\n".join(worded(event) for event in events if event.reaches(viewer))
        secrets = {worded(event) for event in events if worded(event) not in known}
        items = await history.take(len(events), (1, 0))
        assert [item.event for item in items] == [e for e in events if e.reaches(viewer)]
        for item in {(item.event.clause, bool(item.rolls)): item for item in items}.values():
            why = await explaining.explain(history, item)
            assert worded(item.event) in why and "no longer in the game" not in why
            assert markdown(item.event.working, campaign.roster)[:200] in why
            assert all(str(roll.value) in why.partition("**Rolls**")[2] for roll in item.rolls)
            assert not [secret for secret in secrets if secret in why]


@usual_cases
def test_a_game_goes_on_after_any_adjustment_and_a_refused_one_changes_nothing(case):
    assert case.ruleset.adjustments, "a game must say what `/gm adjust` can mend"
    playout, rng, made = case.playout(), Rng(b"adjust"), set()
    for game in moments(playout, every=3):
        adjustment = rng.choice(case.ruleset.adjustments)
        values = {
            "empire": rng.choice(game.table.seats),
            "place": _some_place(game, rng),
            "amount": rng.choice([-10_000, -1, 0, 1, 3, 20]),
        }
        change = replace(Adjust(adjustment.id), **{name: values[name] for name in adjustment.needs})
        before, period = game.copy(), game.ledger.period
        try:
            outcome = playout.act(MASTER, change)
        except Refusal as refusal:
            assert plain(str(refusal), ROSTER)
            assert game.dump(canonical=True) == before.dump(canonical=True)
            continue
        assert outcome.events[-1].posted and game.ledger.period == period
        assert everything_shown(game.copy(), values["empire"])
        if game.state != before.state:
            made.add(adjustment.id)
    assert made, "no adjustment ever changed anything"


def _some_place(game, rng):
    return rng.choice(menus.places(game, game.view(None))).value
