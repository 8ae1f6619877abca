import gzip
import json
import re
import sys

import pytest

from bot import cli
from bot.history import audit
from bot.history.audit import Luck
from bot.history.export import export
from bot.history.reader import History
from bot.imports import importing
from bot.manage import powers
from bot.offline.simulation import Simulation
from rulesets.kernel import wording
from rulesets.kernel.dice import Gauge
from rulesets.kernel.engine.controls import End, Force, Rewind
from rulesets.kernel.refusal import Refusal
from tests.support.games import hills
from tests.support.postgres import on_both
from tests.support.records import rechained, volumes_of
from tests.support.table import MASTER

CLAIM, CLOSE = 2, 4
"""The entries of day 1's first order, and of its close."""


@pytest.fixture
def verify(tmp_path, monkeypatch, capsys):
    def run(document):
        path = tmp_path / "campaign.json"
        path.write_bytes(document if isinstance(document, bytes) else json.dumps(document).encode())
        monkeypatch.setattr(sys, "argv", ["margrave", "verify", str(path)])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return stop.value.code, "".join(capsys.readouterr())

    return run


async def play_day(host, game_id):
    game = await host.game(game_id)
    for seat in (1, 2):
        free = next(h for h in sorted(game.table.board.places)[seat:] if h not in game.state.owners)
        await host.act(game_id, seat, hills.Claim(free), f"{game.ledger.period}.{seat}")
    await powers.close(host.referee, game_id, MASTER, f"close {game.ledger.period}")


async def ended(host, game_id):
    campaign = (await powers.use(host.referee, game_id, MASTER, End(), "end")).campaign
    return json.loads(await export(host.database, campaign))


@pytest.fixture
async def campaign(host):
    game_id = await host.begin("hills")
    for _ in range(2):
        await play_day(host, game_id)
    return await ended(host, game_id)


def entry(document, seq):
    return document["journal"][seq - 1]


def other_roll(document):
    roll = entry(document, CLOSE)["rolls"][-1]
    roll[-1] = roll[-1] % 6 + 1


def other_order(document):
    entry(document, CLAIM)["action"]["hill"] = entry(document, CLAIM + 1)["action"]["hill"]


def other_result(document):
    entry(document, CLOSE)["events"][-1]["text"] = "⟦1⟧ takes everything."


def swapped(document):
    entries = document["journal"]
    entries[CLAIM - 1], entries[CLAIM] = entries[CLAIM], entries[CLAIM - 1]


async def test_a_true_file_passes_however_it_was_saved_and_shows_the_channels_heads(
    host, campaign, verify
):
    code, out = verify(campaign)
    footers = [post.embed["footer"]["text"] for post in await host.posts(1) if post.embed]
    assert code == 0
    assert [f"Proof {head[:32]}" for head in re.findall(r"\w{64}", out)] == footers
    pretty = json.dumps(campaign, indent=2, sort_keys=True, ensure_ascii=False).replace(
        "\n", "\r\n"
    )
    for saved in (
        pretty.encode("utf-8-sig"),
        pretty.encode("utf-16"),
        gzip.compress(pretty.encode()),
    ):
        assert verify(saved) == (0, out)


@pytest.mark.parametrize(
    ("tamper", "first"),
    [
        (other_roll, CLOSE),
        (other_order, CLAIM),
        (other_result, CLOSE),
        (swapped, CLAIM),
        (lambda d: d["journal"].pop(CLAIM - 1), CLAIM),
        (lambda d: d["journal"].pop(), 8),
        (lambda d: d["journal"].clear(), 1),
        (lambda d: entry(d, 3).update(actor="two"), 3),
        (lambda d: entry(d, CLOSE)["rolls"].clear(), CLOSE),
        (lambda d: d["seeds"].update({"period 2": "0" * 64}), CLOSE),
        (lambda d: d["seeds"].pop("period 1"), CLOSE),
        (lambda d: d["seeds"].pop("hidden"), 1),
        (lambda d: d.update(boards={k: v + " " for k, v in d["boards"].items()}), 1),
    ],
)
async def test_the_first_entry_that_was_tampered_with_is_named(campaign, verify, tamper, first):
    tamper(campaign)
    code, out = verify(campaign)
    assert code == 1 and f"Entry {first} is wrong" in out


@pytest.mark.parametrize(
    ("tamper", "said"),
    [
        (other_roll, f"Entry {CLOSE} is wrong: its roll"),
        (other_order, f"Entry {CLAIM} is wrong: playing its move again gives other results"),
        (other_result, f"Entry {CLOSE} is wrong: playing its move again gives other results"),
        (swapped, f"Entry {CLOSE} is wrong: playing its move again gives other rolls"),
        (lambda d: entry(d, 1)["action"].update(seats=10**9), "does not have such seats"),
        (lambda d: entry(d, CLAIM).update(action={"type": "rewind", "to": 7}), "not a dawn"),
    ],
)
async def test_recomputing_the_chain_does_not_hide_a_change(campaign, verify, tamper, said):
    tamper(campaign)
    code, out = verify(rechained(campaign))
    assert code == 1 and said in out


async def test_a_consistent_forgery_passes_but_with_heads_the_channel_never_saw(
    host, campaign, verify
):
    """The forger knows every seed, and plays the same game again with a day's orders left out."""
    game_id = await host.begin("hills")
    await powers.close(host.referee, game_id, MASTER, "close 1")
    await play_day(host, game_id)
    code, out = verify(await ended(host, game_id))
    true, forged = (re.findall(r"\w{64}", text) for text in (verify(campaign)[1], out))
    assert code == 0 and "channel" in out
    assert true[0] == forged[0] and set(true[1:]).isdisjoint(forged) and len(forged) == 4


async def test_the_ids_of_a_days_orders_do_not_give_its_closes_rolls(host):
    game_id = await host.begin("hills")
    await host.act(game_id, 1, hills.Claim(min((await host.game(game_id)).table.board.places)), 5)
    known = (await host.game(game_id)).ledger.triggers
    close = (await powers.close(host.referee, game_id, MASTER, "close")).entry
    assert close.rolls and known and known not in close.rolled_with


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "empty"),
        (b"name,cost\n", "not a JSON object"),
        (b"\xff\xd8\xff\xe0 a photograph", "not text"),
        (b'{"type": "FeatureCollection"}', "no format number"),
        (b'{"margrave": 3}', "newer release"),
        (b'{"margrave": 1, "campa', "truncated"),
        (b'{"margrave": 1}', "missing required field"),
        (b'{"a":' + b"[" * 100_000, "damaged"),
        (b"\x1f\x8b\x08 half an archive", "cannot be unpacked"),
    ],
    ids=range(9),
)
def test_a_damaged_or_foreign_file_exits_2_with_the_cause(verify, file, cause):
    code, out = verify(file)
    assert code == 2 and cause in out


def steeper(state, actor, action, ctx):
    """A later release's Hills, in which a close rolls once more."""
    if isinstance(action, hills.Close):
        ctx.roll("weather", 6)
    hills.apply(state, actor, action, ctx)


async def arrival_of(host, data, channel=2):
    arrived = await importing.take_in(host.referee, 1, channel, MASTER, volumes_of(data), "import")
    return arrived, (await host.posts(arrived.id))[0].content


@on_both
async def test_an_earlier_revision_exits_3_imports_and_says_what_was_rechecked(
    host, verify, monkeypatch
):
    game_id = await host.begin("hills")
    await play_day(host, game_id)
    old = await export(host.database, await powers.unseal(host.referee, game_id, MASTER, "old"))
    monkeypatch.setitem(vars(hills.RULESET), "revision", 3)
    code, out = verify(old)
    assert code == 3 and "Of 5 moves, 0 replayed in full. 5 made under an earlier release" in out
    arrived, told = await arrival_of(host, old)
    assert arrived.game.state == (await host.game(game_id)).state and "5 made under" in told
    await play_day(host, game_id)
    new = await export(host.database, await powers.unseal(host.referee, game_id, MASTER, "new"))
    code, out = verify(new)
    assert code == 3 and "Of 9 moves, 4 replayed in full" in out
    assert (await arrival_of(host, new, 3))[0].game.state == (await host.game(game_id)).state
    document = json.loads(new)
    other_roll(document)
    assert verify(rechained(document))[0] == 1
    monkeypatch.setitem(vars(hills.RULESET), "revision", 2)
    with pytest.raises(Refusal, match="newer rules"):
        await arrival_of(host, new, 4)


async def test_a_release_that_cannot_replay_an_export_goes_on_from_its_position(
    host, verify, monkeypatch
):
    game_id = await host.begin("hills")
    await play_day(host, game_id)
    old = await export(host.database, await powers.unseal(host.referee, game_id, MASTER, "old"))
    monkeypatch.setitem(vars(hills.RULESET), "revision", 3)
    monkeypatch.setitem(vars(hills.RULESET), "apply", steeper)
    assert verify(old)[0] == 3
    arrived, told = await arrival_of(host, old)
    assert arrived.game.state == (await host.game(game_id)).state
    assert "2 made under other rules could not be replayed" in told
    await play_day(host, arrived.id)
    again = await powers.unseal(host.referee, arrived.id, MASTER, "again")
    code, out = verify(await export(host.database, again))
    assert code == 3 and "Of 10 moves, 5 replayed in full" in out

    document = json.loads(old)
    assert '"day":2' in document["position"]
    code, out = verify(document | {"position": document["position"].replace('"day":2', '"day":7')})
    assert code == 1 and "position" in out
    with pytest.raises(Refusal, match="does not replay"):
        await arrival_of(host, json.dumps(document | {"position": None}).encode(), 3)


async def test_rewording_every_event_changes_no_verdict(host, verify, monkeypatch):
    game_id = await host.begin("hills")
    await play_day(host, game_id)
    data = await export(host.database, await powers.unseal(host.referee, game_id, MASTER, "old"))
    for folder in ("kernel", "hills"):
        monkeypatch.setitem(
            wording.catalogue, folder, dict.fromkeys(wording.templates_of(folder), "Eh?")
        )
    assert verify(data)[0] == 0
    assert {event.text for entry in await host.entries(game_id) for event in entry.events} == {
        "Eh?"
    }


async def test_a_ruling_is_for_new_games_and_a_correction_or_refusal_for_new_moves(
    host, verify, monkeypatch
):
    seen = []

    def watched(state, actor, action, ctx):
        if isinstance(action, hills.Close):
            seen.append((ctx.options.began_before(3), ctx.options.played_before(3)))
        hills.apply(state, actor, action, ctx)

    def no_claims(view, action):
        if isinstance(action, hills.Claim):
            raise Refusal("No more claims.")

    monkeypatch.setitem(vars(hills.RULESET), "apply", watched)
    running = await host.begin("hills")
    await play_day(host, running)
    monkeypatch.setitem(vars(hills.RULESET), "revision", 3)
    monkeypatch.setitem(vars(hills.RULESET), "vet", no_claims)
    with pytest.raises(Refusal, match="No more claims"):
        await play_day(host, running)
    await host.run_until(await host.deadline(running))
    new = await host.begin("hills", channel=2)
    await powers.use(host.referee, new, MASTER, Force("close:1"), "close")
    assert seen == [(True, True), (True, False), (False, False)]
    data = await export(host.database, await powers.unseal(host.referee, running, MASTER, "x"))
    code, out = verify(data)
    assert code == 3 and "could not be replayed" not in out
    assert seen[3:] == seen[:2]


@on_both
async def test_a_secret_roll_is_in_no_public_record_or_audit_nor_is_its_trigger(host, verify):
    game_id = await host.begin("hills", length=200)
    slips = []
    while not slips:
        await play_day(host, game_id)
        close = (await host.entries(game_id))[-1]
        slips = [event for event in close.events if event.audience]
        await powers.use(host.referee, game_id, MASTER, Rewind(1), f"back {close.seq}")
    campaign = await host.games.get(game_id)
    public = await export(host.database, campaign, public=True)
    face = entry(json.loads(public), close.seq)
    assert b"slipped" not in public and close.rolled_with.encode() not in public
    told = sum(len(event.get("rolls", ())) for event in face["events"])
    assert told == len(close.rolls) - sum(len(slip.rolls) for slip in slips)
    (seat,) = slips[0].audience
    outside, own = [await audit.audit(History(host.database, campaign, s)) for s in ([], [seat])]
    seen = outside.luck.get((seat, "d6"), Luck())
    assert (own.luck[seat, "d6"].rolls, own.luck[seat, "d6"].total) == (
        seen.rolls + 1,
        seen.total + 1,
    )
    assert verify(public)[0] == 3
    assert verify(public.replace(b"kernel.called_time", b"kernel.paused"))[0] == 1


def test_luck_is_judged_in_standard_deviations():
    def verdict(*faces):
        luck = Luck()
        for face in faces:
            luck.add(Gauge("d6", face, 3.5, 35 / 12))
        return luck.verdict

    assert verdict(*[6] * 9) == "too few to judge"
    assert verdict(*[3, 5] * 6) == "ordinary"
    # Twelve 2s are 18 short, with a deviation of √35: 3.04 of them, or 1 in 426.
    assert verdict(*[2] * 12) == "low, as about 1 run in 426 is this far out"


@pytest.mark.usefixtures("with_hills", "shared_bakes")
async def test_a_simulated_game_replays(tmp_path, verify):
    await Simulation(hills.RULESET, 2, {"length": 2}).record(1, tmp_path)
    code, out = verify((tmp_path / "campaign.json").read_bytes())
    assert code == 0 and "Day 2" in out
