from functools import partial

import pytest

from rulesets.kernel.dice import Rng
from rulesets.shared import clash
from rulesets.shared.battle_options import BattleOptions
from rulesets.shared.clash import Figure, Side, account

POWER = {"levy": 90, "common": 100, "uncommon": 130, "rare": 160, "unique": 180}
fight = partial(clash.fight, options=BattleOptions())
working = partial(clash.working, options=BattleOptions())


def loaded(*faces):
    """Dice that fall as listed, and a record of what was asked for."""
    left, asked = list(faces), []

    def roll(purpose, sides, seat):
        asked.append((purpose, sides, seat))
        return left.pop(0)

    return roll, asked


def plain(seat, *hit_points, retreat_below=0):
    return Side(seat, [Figure(hp, 100) for hp in hit_points], retreat_below)


@pytest.mark.clause("D1", "D2")
def test_the_worked_example_with_roles():
    mixed = [Figure(20, 100, "guard"), Figure(40, 130, "raider"), Figure(40, 160, "archer")]
    roll, asked = loaded(4, 3, 9, 5, 7, 10)
    fought = fight(Side(1, mixed), Side(2, [Figure(20, 100, "guard")] * 5), roll)
    assert [(r.strength, r.damage) for r in fought.rounds] == [
        ((14400, 10000), (81, 25)),
        ((11750, 2280), (52, 12)),
    ]
    assert fought.attacker_won and fought.left == ([0, 23, 40], [0] * 5)
    assert asked[:4] == [("fortune", 6, 1), ("fortune", 6, 2), ("clash", 12, 1), ("clash", 12, 2)]


@pytest.mark.clause("D3", "D4")
def test_the_worked_example_with_a_siege_and_a_retreat():
    roll, _ = loaded(3, 4, 2, 8, 6, 5, 7, 4)
    sides = plain(1, 500, 300, retreat_below=40), plain(2, 200, 200, 100, retreat_below=40)
    fought = fight(*sides, roll, fort=20, siege=1)
    assert [r.damage for r in fought.rounds] == [(256, 188), (215, 61)]
    assert fought.attacker_won and fought.left[1] == [0, 0, 29]
    assert str(account(fought)) == "2 rounds, fortune 3 to 4, breached in round 2"
    assert str(working(fought, 1, 2)).split("\n")[1:] == [
        "Round 1",
        "• ⟦1⟧: 80,000 × 8 × 4, less 20% for the fort, deals ⟪256⟫",
        "• ⟦2⟧: 50,000 × 6 × 5 deals ⟪188⟫",
        "Round 2, with the fort breached",
        "• ⟦1⟧: 61,200 × 7 × 4 deals ⟪215⟫",
        "• ⟦2⟧: 24,400 × 4 × 5 deals ⟪61⟫",
    ]


@pytest.mark.clause("D3")
@pytest.mark.parametrize(("fort", "hits"), [(20, 1), (40, 2), (60, 3)])
def test_a_fort_gives_its_whole_cover_until_the_last_hit(fort, hits):
    def roll(purpose, sides, seat):
        return 4 if purpose == "siege" else 1

    rounds = fight(plain(1, 8000), plain(2, 8000), roll, fort=fort, siege=1).rounds
    assert [r.breached for r in rounds].index(True) == hits - 1
    assert rounds[0].damage[0] == (200 if hits == 1 else 2 * (100 - fort))


@pytest.mark.clause("D4")
@pytest.mark.parametrize(("face", "rounds", "left"), [(1, 8, 100 - 7 * 3 - 2), (6, 1, 0)])
def test_a_tie_and_a_double_wipe_out_go_to_the_defender(face, rounds, left):
    fought = fight(
        plain(1, 100), plain(2, 100), lambda _, sides, seat: face * sides // 6 if face > 1 else 1
    )
    assert not fought.attacker_won
    assert len(fought.rounds) == rounds and fought.left == ([left], [left])


@pytest.mark.clause("D4")
def test_an_empty_side_loses_without_dice():
    roll, asked = loaded()
    assert fight(plain(1, 10), plain(2), roll).attacker_won
    assert not fight(plain(1), plain(2, 10), roll).attacker_won
    assert not fight(plain(1), plain(2), roll).attacker_won
    assert not asked


@pytest.mark.parametrize(
    ("ours", "rarity", "theirs", "percent"),
    [
        (200, "common", 200, 50),
        (500, "common", 400, 71),
        (300, "common", 200, 85),
        (200, "common", 100, 97),
        (200, "levy", 200, 45),
        (200, "uncommon", 200, 62),
        (200, "rare", 200, 71),
        (200, "unique", 200, 75),
    ],
)
def test_the_stated_odds(ours, rarity, theirs, percent):
    rng, fights = Rng(b"odds"), 4000
    sides = Side(1, [Figure(ours, POWER[rarity])]), plain(2, theirs)

    def roll(purpose, faces, seat):
        return 1 + rng.below(faces)

    wins = sum(fight(*sides, roll).attacker_won for _ in range(fights))
    assert 100 * wins / fights == pytest.approx(percent, abs=2.5)
