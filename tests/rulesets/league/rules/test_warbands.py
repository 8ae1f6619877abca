import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets.kernel.dice import Rng
from rulesets.league.computer import odds
from rulesets.league.model.actions import Attack, Defend, Disband, Enlist, Figures, SaveArmy
from rulesets.league.model.figures import Figure
from rulesets.league.model.options import LeagueOptions
from rulesets.league.model.state import Purse
from rulesets.league.rules.forces import recruiting, warbands
from rulesets.league.rules.forecast import forecast
from rulesets.shared import clash
from tests.support.games.league import Match, row


def figure(cost, rarity, name="Mini", factions=("Crown",), keywords=("Martial",)):
    return Figure(name, cost, rarity, factions, keywords, None)


def names(match, seat):
    return {each.name for each in match.world.unlocked(seat)}


def rich(**options):
    """Aurel has 16 territories and 800 EP, and borders Borea all along row C."""
    return Match(row("a") + row("b"), row("c")[::-1], ["f1"], **options)


@pytest.mark.clause("C14", "C40", "R19")
@pytest.mark.parametrize(
    ("territories", "pool", "tribute"),
    [(3, 250, 0), (5, 250, 0), (6, 300, 50), (7, 350, 70), (10, 500, 100)],
)
def test_vectors_5_and_6_pool_and_tribute(territories, pool, tribute):
    match = Match(["g8"], (row("a") + row("b"))[:territories])
    assert match.pool(2) == pool
    match.swear(2, 1)
    assert (match.pool(1), match.pool(2)) == (250 + tribute, pool - tribute)


@pytest.mark.clause("C15", "C27", "R10", "R11")
@pytest.mark.parametrize(
    ("cost", "rarity", "price", "at_capital"),
    [
        (40, "common", 40, 40),
        (40, "uncommon", 60, 40),
        (54, "uncommon", 81, 54),
        (25, "uncommon", 38, 25),
        (40, "rare", 80, 40),
        (60, "unique", 120, 120),
    ],
)
def test_vectors_1_2_and_7_prices(cost, rarity, price, at_capital):
    card = LeagueOptions().rates.card(figure(cost, rarity))
    assert card.price() == price
    assert card.price(at_capital=True) == at_capital


@pytest.mark.clause("C17", "R9", "R10")
def test_vector_2_size_counts_card_points_and_the_price_is_of_the_actual_figures():
    match = Match(catalogue=[figure(54, "uncommon", "Blade"), figure(25, "uncommon", "Scout")])
    assert "54 points, 81 EP" in match.attack(1, "a2", army="Blade")
    assert "50 points, 76 EP" in match.attack(1, "a2", army="2 Scout")
    assert "needs at least 50" in match.refused(1, Attack("a2", army="4 Levy"))
    match.attack(1, "c2", army="2 Blade")
    assert [sortie.call.size for sortie in match.state.councils[1].attacks] == [100, 200]


@pytest.mark.clause("C28")
def test_vector_3_a_size_of_137_is_refused():
    assert "137 is not one" in Match().refused(1, Attack("c2", size=137))
    assert "137 is not one" in Match().refused(1, Attack("c2", army="elite 137"))
    assert "of size 100, not 200" in Match().refused(1, Attack("c2", 200, "6 Levy"))


@pytest.mark.clause("C28", "R22")
def test_vector_8_no_figure_is_over_three_quarters_except_at_100_and_500():
    catalogue = [figure(cost, "common", f"Big {cost}") for cost in (100, 150, 160, 400)]
    match = rich(catalogue=catalogue)
    assert "may cost more than 150" in match.refused(1, Attack("c2", army="Big 160, 4 Levy"))
    assert "may cost more than 300" in match.refused(1, Attack("c2", army="Big 400"))
    assert "200 points" in match.attack(1, "c2", army="Big 150, 5 Levy")
    assert "500 points" in match.attack(1, "c2", army="Big 400, Big 100")
    assert "100 points" in match.attack(1, "c2", army="Big 100")
    assert "160 points" in rich(catalogue=catalogue, max_figure_pct=80).attack(
        1, "c2", army="Big 160"
    )


@pytest.mark.clause("C3", "R12")
def test_one_territory_must_match_both_faction_and_keyword():
    match = Match().mark("b2", "March Giant")
    crown, giants = (
        {"Gate Pikeman", "Tollroad Lancer", "Belfry Arbalist"},
        {"Cairn Lout", "Scree Hurler", "Avalanche Runner"},
    )
    assert names(match, 1) == crown | giants | {"Levy"}
    assert "needs a territory marked March Martial" in match.refused(
        1, Attack("a2", army="5 Ditch Reaver")
    )
    assert "100 points" in match.attack(1, "a2", army="2 Cairn Lout, 2 Gate Pikeman")
    assert "Ditch Reaver" in names(Match(unlock="keyword"), 1)


@pytest.mark.clause("C20", "R12")
def test_an_empire_has_one_of_each_rare_while_any_territory_unlocks_it():
    match = Match().mark("b4", "Wild Fey").mark("b5", "Wild Fey")
    assert "only one" in match.refused(1, Attack("a2", army="2 Moth Rider"))
    assert "Moth Rider" in names(match.give(2, "b5"), 1) & names(match, 2)
    assert "Moth Rider" not in names(match.give(2, "b4"), 1)


@pytest.mark.clause("C16", "C21")
def test_a_unique_serves_whoever_holds_its_home():
    match = Match()
    assert "needs its home, G4" in match.refused(1, Attack("a2", army="Old Ninetooth"))
    match.state.homes["Old Ninetooth"] = "b5"
    assert "60 points, 120 EP" in match.attack(1, "a2", army="Old Ninetooth")
    match.attack(2, "b5")
    match.close(2)
    assert ["Old Ninetooth" in names(match, seat) for seat in (1, 2, 3)] == [False, True, False]


@pytest.mark.clause("C18", "C19", "R3")
def test_attacks_far_apart_need_armies_of_their_own_and_one_that_cannot_be_paid_is_skipped():
    match = Match()
    assert "cannot pay for a warband of size 400" in match.refused(1, Attack("c2", 400))
    match.attack(1, "a1", "a3", army="5 Gate Pikeman")
    assert "costs 100 EP, and you have 50" in match.attack(1, "a5", army="5 Gate Pikeman")
    match.attack(1, "a4", army="5 Levy")
    match.close(1)
    assert "Your attack on A5 was skipped" in match.told(1)
    assert match.fought() == [("a1", 1), ("a3", 1), ("a4", 1)]
    assert match.pool(1) == 400


@pytest.mark.clause("C23", "R7")
def test_an_army_is_paid_for_once_and_any_part_of_it_fights_again_beside_its_station():
    match = Match()
    match.attack(1, "c5", size=200)
    said = match.attack(1, "a5", "b6")
    assert said.count("100 points, free, with the army at B5") == 2
    assert "Left to defend with: 50 EP" in said
    match.close(1)
    assert match.land(1) >= {"c5", "a5", "b6"}
    assert "100 EP" in match.attack(1, "a4")


@pytest.mark.clause("R7")
def test_figures_added_to_an_army_are_paid_for_and_an_army_does_not_serve_twice_by_sea():
    match = Match(["a2", "a1", "b1"], ["b2", "c2", "b3"])
    match.attack(1, "c1", army="5 Levy")
    assert "70 points, 20 EP, with the army at B1" in match.attack(
        1, "b2", army="Gate Pikeman, 5 Levy"
    )
    match = Match(["a2", "a1"], ["c2"])
    assert match.attack(1, "isle", "a8").count("100 points, 100 EP, from A1") == 2


@pytest.mark.clause("R7")
def test_an_army_is_stationed_where_it_reaches_most_unless_the_order_says_otherwise():
    match = Match(["b2", "b3", "c3"], ["g1"])
    assert "from B2" in match.attack(1, "c2")
    assert "beside your army" in match.menu(1, Attack, "target")["D3"]
    assert "beside your army" not in match.menu(1, Attack, "target")["A3"]
    assert "free, with the army at C3" in match.attack(1, "d3")
    match.attack(1, "c2", origin="b2")
    assert "D3: 100 points, 100 EP, from C3" in match.page(1)
    assert "from B2 or C3" in match.refused(1, Attack("c2", origin="b3"))


@pytest.mark.clause("C22")
def test_a_rare_serves_in_one_warband_a_day():
    match, army = rich(), "Belfry Arbalist, 3 Gate Pikeman"
    match.attack(1, "c2", army=army)
    assert "already has Belfry Arbalist today" in match.attack(1, "c5", army=army)
    assert "Belfry" not in match.attack(1, "c5", army="elite")


@pytest.mark.clause("C25")
def test_armies_are_saved_built_up_used_and_forgotten():
    match = Match()
    said = match.act(1, SaveArmy("Old Guard", ("2x gate pikeman", "Tollroad Lancer", "Levy x1")))
    assert "Old Guard (90 points, 110 EP): 2× Gate Pikeman, Tollroad Lancer and Levy." in said
    assert "100 points, 120 EP" in match.act(1, Enlist("Old Guard", "Levy"))
    assert "cannot field Moth Rider yet" in match.act(1, SaveArmy("Dream", ("Moth Rider",)))
    menu = match.menu(1, Attack, "army", target="a2")
    assert list(menu) == ["Old Guard", "Plain 100", "Elite 100"]
    assert menu["Old Guard"].startswith("100 points, 120 EP · wins about 60% · leaves 130 EP")
    match.attack(1, "a2", army="old guard")
    match.act(1, Defend(army="Old Guard"))
    match.act(1, Disband("Old Guard"))
    assert "A2: 100 points, 120 EP" in match.page(1)
    assert "Old Guard" not in match.page(1)


def test_a_list_is_read_however_it_is_typed_and_a_slip_is_never_guessed_at():
    catalogue = [figure(20, "common", name) for name in ("Hob, Son of Hob", "Hob", "3 Kings")]
    world = Match(catalogue=catalogue).world
    assert warbands.read(world, "2 hob, son of hob; Hob,3 Kings, 2 levies") == (
        *["Hob, Son of Hob"] * 2,
        "Hob",
        "3 Kings",
        "Levy",
        "Levy",
    )
    assert "Did you mean Gate Pikeman" in Match().refused(1, Attack("a2", army="5 Gate Pikemn"))
    assert "cannot be called" in Match().refused(1, SaveArmy("Elite", ("Levy",)))


@pytest.mark.clause("C3", "C15")
def test_the_panel_and_the_list_of_figures_show_both_prices():
    match = Match()
    assert "Belfry Arbalist (40 points, 80 EP)" in match.page(1)
    assert "Tollroad Lancer · 40 points, 60 EP · raider" in match.ask(1, Figures())
    assert "Moth Rider" not in match.ask(1, Figures())
    assert "Moth Rider" in match.mark("g1", "Wild Fey").ask(None, Figures("g1"))


def test_a_long_list_of_figures_comes_in_pages_that_fit_and_leave_nobody_out():
    match = Match(catalogue=[figure(10, "common", f"Goblin number {n}.") for n in range(100)])
    pages = [match.ask(1, Figures(page=page)) for page in (1, 2, 3)]
    assert all(len(page) < 2000 for page in pages)
    assert "".join(pages).count("Goblin number") == 100


@pytest.mark.clause("C18", "C20", "R22")
@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(st.integers(1, 260), st.sampled_from(["common", "uncommon", "rare"])), max_size=9
    ),
    st.integers(0, 900),
    st.integers(1, 6),
    st.sampled_from(["plain", "elite"]),
    st.booleans(),
)
def test_a_built_warband_is_legal_affordable_and_as_full_as_can_be(
    cards, budget, steps, grade, home
):
    catalogue = [figure(*card, f"Mini {n}") for n, card in enumerate([(20, "common"), *cards])]
    world, size = Match(catalogue=catalogue).world, 100 * steps
    army = recruiting.build(
        world, 1, grade, Purse(budget), "b1", size, size, at_capital=home
    ).figures
    warbands.check_fielded(world, 1, army, size, size)
    assert all(army.count(each.name) <= 1 for each in catalogue if each.rarity == "rare")
    assert warbands.price(world, army, at_capital=home) <= budget
    assert warbands.total(world, army) > min(size, budget) - 20


def test_a_new_order_never_makes_an_earlier_one_dearer():
    rng = Rng(b"orders")
    for _ in range(30):
        land = rng.shuffled([f"{letter}{n}" for letter in "bcde" for n in range(2, 7)])[:11]
        match, costs = Match(land, ["g8"]), []
        for target in rng.shuffled(match.world.reach(1))[:5]:
            match.attack(1, target)
            now = [march.hired.cost for march in forecast(match.world, 1).marches.values()]
            assert now[: len(costs)] == costs
            costs = now


def test_a_warband_can_be_a_bare_size_or_a_list_as_the_bot_spells_it():
    match = Match()
    assert "200 points, 200 EP" in match.attack(1, "c2", army="200")
    said = match.attack(1, "c2", army="2× Levy, 4× Gate Pikeman and Tollroad Lancer")
    assert "140 points, 160 EP, from B2. The defender may bring 200." in said
    assert "Did you mean elite?" in match.refused(1, Attack("c2", army="elit"))


@pytest.mark.parametrize("army", ["plain", "elite", "6 Levy"])
def test_the_menus_chance_against_levies_is_that_of_real_fights(army):
    match, rng = Match(), Rng(b"levies")
    match.attack(1, "a2", army=army)
    hired = forecast(match.world, 1).marches["a2"].hired.figures
    size = warbands.total(match.world, hired)
    estimate = odds.against_levies(
        LeagueOptions(), size, warbands.strength(match.world, hired) / size
    )
    figures = map(match.world.figures.get, hired)
    ours = clash.Side(1, [clash.Figure(f.cost, f.power, f.role) for f in figures])
    levies = clash.Side(0, [clash.Figure(10, 90, None)] * 10)
    fights = [
        clash.fight(ours, levies, lambda _, n, s: 1 + rng.below(n), LeagueOptions())
        for _ in range(1500)
    ]
    assert sum(fight.attacker_won for fight in fights) / 1500 == pytest.approx(estimate, abs=0.07)


def test_the_panel_offers_only_figures_that_the_day_can_pay_for():
    match = Match(catalogue=[figure(125, "rare", "Dear"), figure(126, "rare", "Dearer")])
    assert "You can field Dear (125 points, 250 EP) and Levy (10 points, 10 EP)." in match.page(1)


def test_the_panel_builds_no_army_beyond_the_largest_size_that_the_steps_reach():
    match = rich(largest_size=250)
    match.act(1, SaveArmy("Host", ("18 Levy",)))
    counts = match.menu(1, Enlist, "count", army="Host", figure="Levy")
    assert len(counts) == 2
