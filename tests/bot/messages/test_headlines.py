import pytest
from msgspec.structs import replace

from bot.messages import headlines
from maps import boards
from rulesets.kernel.engine.autoplay import Playout
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.events import Event
from rulesets.kernel.prompts import Summary, day_title, ranked
from rulesets.kernel.text import empire
from rulesets.kernel.wording import say


def standing(*scores):
    rows = ranked((seat, (score,), "") for seat, score in enumerate(scores, start=1))
    return Summary(2, day_title(2, None), rows)


@pytest.mark.parametrize(
    ("scores", "line"),
    [
        ((5, 6, 1), "⟦2⟧ takes the lead."),
        ((6, 3, 3), "⟦3⟧ gains most: 2 territories."),
        ((5, 3, 2), "⟦3⟧ gains 1 territory."),
        ((3, 3, 3), "⟦3⟧ gains 2 territories."),
        ((1, 1, 1), "Everybody is level."),
        ((6, 4, 2), "Everybody gains 1 territory."),
        ((5, 2, 1), "⟦1⟧ keeps the lead."),
    ],
)
def test_a_quiet_day_is_summed_up_by_its_standings(scores, line):
    assert headlines.headline(standing(*scores), standing(5, 3, 1), []) == line


@pytest.mark.parametrize(
    ("name", "seats", "options"), [("league", 3, {}), ("deluxe", 3, {"map": "small"})]
)
def test_a_win_is_in_view_at_every_dawn_of_the_round_before_it(name, seats, options):
    ruleset = discover()[name]
    board = boards.build(ruleset.plan(ruleset.options.settle(options), seats), seed=1).board
    playout = Playout(ruleset, board, seats, 0, options)
    game = playout.game
    dawns, movers = [], []
    for _ in (move for move in playout.run() if move.dawned):
        dawns.append(headlines.near_wins(game, game.summary()))
        movers.append(game.awaited())
    assert game.ledger.result.ended_by == "victory" and not dawns.pop() and not any(dawns[:2])
    winner = game.ledger.result.winners[0]
    last_move = max(at for at, seats in enumerate(movers[:-1]) if winner in seats)
    last_round = dawns[last_move + 1 :] if name == "deluxe" else dawns[-1:]
    assert last_round
    assert all(any(empire(winner) in line for line in lines) for lines in last_round)


def test_a_fallen_capital_leads_the_dispatch_wherever_it_is_told():
    fell = say("planets.capital_fell", seat=2)
    deeds = [say("planets.settles", places="A1")]
    told = say("planets.advance", seat=1, others=[], deeds=deeds, spoils=[fell])
    now = replace(standing(5, 6, 1), headlines=("planets.out", "planets.capital_fell"))
    events = [Event(kind=told.kind, facts=told.facts, clause="R7")]
    assert headlines.headline(now, standing(5, 3, 1), events) == str(fell)


def test_a_pick_of_capital_is_not_summed_up_as_a_territory_gained():
    ruleset, options = discover()["deluxe"], {"map": "small"}
    board = boards.build(ruleset.plan(ruleset.options.settle(options), 3), seed=1).board
    game = Playout(ruleset, board, 3, 0, options).game
    picked = say("deluxe.capital", seat=2, place="Italy")
    events = [Event(kind=picked.kind, facts=picked.facts, clause="C5")]
    assert headlines.headline(game.summary(), standing(0, 0, 0), events) == str(picked)


def test_the_greatest_battle_leads_and_not_the_first():
    def battle(place, *worths):
        rest = {"fort": None, "dead": 0, "living": 1, "points": 0}
        sides = [{"seat": seat, "worth": worth, **rest} for seat, worth in enumerate(worths, 1)]
        facts = {"place": place, "sides": sides, "stormed": True, "fallen": None}
        return Event(kind="strongholds.battle", facts=facts, clause="R7")

    ruleset = discover()["strongholds"]
    board = boards.build(ruleset.plan(ruleset.options.settle({}), 2), seed=1).board
    now = Playout(ruleset, board, 2, 0, {}).game.summary()
    events = [battle("Outpost", 6000, 100), battle("Ford", 2000, 1500), battle("Mill", 900, 800)]
    assert "Ford" in headlines.headline(now, None, events)
