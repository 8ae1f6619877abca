from io import BytesIO
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from maps.hexes import chains, plates, world
from maps.hexes.frame import frame
from maps.hexes.paints import COATS
from rulesets.fealty import RULESET
from rulesets.fealty.model import hexes
from rulesets.fealty.model.actions import Annex, Survey, Tree
from rulesets.kernel.text import Empire
from tests.support.games.fealty import ROSTER, Game, column


class Drawn:
    def __init__(self, game, around=None, roster=ROSTER, viewer=None):
        self.scene = RULESET.scene(game.view(viewer))
        self.frame = frame(self.scene, around) if around else world.whole_frame(self.scene, roster)
        self.image = world.paint(self.scene, self.frame, roster, around)
        self.plates = plates.place(self.scene, self.frame, roster)

    def patch(self, tile, mode="RGB"):
        """A part of a hex on which nothing is written."""
        (x, y), (quarter, half) = self.frame.centres[tile], self.frame.size
        box = (x - quarter + 8, y + half // 3, x + quarter - 8, y + half - 10)
        return np.asarray(self.image.crop(box).convert(mode)).astype(int)

    def between(self, one, other):
        ends = zip(self.frame.centres[one], self.frame.centres[other], strict=True)
        return self.image.getpixel(tuple((a + b) // 2 for a, b in ends))


@pytest.mark.clause("C3", "C7", "R18")
def test_tiles_wear_their_alignment_and_nature_wears_pastels():
    game = Game("red K50", "green L50", "blue M50", "white N50", "grey P50", "black Q50")
    game.tile("M51").terrain, game.tile("M52").terrain = "hills", "water"
    drawn = Drawn(game)
    seen = {tile: np.median(drawn.patch(tile), axis=(0, 1)) for tile in drawn.frame.centres}
    assert [seen[tile].argmax() for tile in ("K50", "L50", "M50")] == [0, 1, 2]
    assert seen["N50"].min() == 255 and np.ptp(seen["P50"]) < 16
    assert 40 < seen["Q50"].mean() < 80, "charcoal, so that its black outline shows"
    # Yellow, magenta and cyan each lack one of the three lights.
    assert [seen[tile].argmin() for tile in ("M49", "M51", "M52")] == [2, 1, 0]
    assert all(seen[tile].min() > 170 for tile in ("M49", "M51", "M52"))


@pytest.mark.clause("R18")
def test_red_and_green_differ_in_lightness_and_in_pattern():
    drawn = Drawn(Game("red M50", "green M52"))
    red, green = drawn.patch("M50", "L"), drawn.patch("M52", "L")
    assert green.mean() - red.mean() > 70
    # Stripes cross every row of pixels, and dots leave some clear.
    assert np.ptp(red, axis=1).min() > 20 and np.ptp(green, axis=1).min() == 0 < np.ptp(green)


@pytest.mark.clause("C3")
def test_a_black_line_runs_around_each_players_own_tiles():
    drawn, black = Drawn(Game("red M49 M50", "red M51").bind((2, 1))), (0, 0, 0)
    assert drawn.between("M50", "M51") == drawn.between("M48", "M49") == black
    assert black not in (drawn.between("M49", "M50"), drawn.between("M47", "M48"))


@pytest.mark.clause("R18")
def test_each_holding_has_a_name_and_no_two_overlap():
    crowd = (f"red {tile}" for tile in hexes.ring("M50", 1))
    roster = {seat: Empire("Wide 龍 Name " * 3, f"W{seat}", 0) for seat in range(1, 8)}
    drawn = Drawn(Game("blue M50 M60 M61", *crowd), roster=roster)
    assert sorted(plate.seat for plate in drawn.plates) == [1, 1, 2, 3, 4, 5, 6, 7]
    assert not any(plates.overlap(a.box, b.box) for a, b in combinations(drawn.plates, 2))


@pytest.mark.clause("R18")
def test_the_map_shows_two_hexes_around_and_leaves_out_the_void_between_far_lands():
    near, far = (Drawn(Game("red M50", f"blue {hexes.name(n, n)}")) for n in (101, 1_000_001))
    assert len(far.frame.centres) == 2 * 19 and len(far.frame.seams) == 2
    assert (near.frame.size, near.frame.height) == (far.frame.size, far.frame.height)


def test_a_close_up_frames_a_tile_or_a_whole_holding():
    game = Game(f"red {column('M', 50, 65)}", f"blue {column('A', 10, 60)}")
    assert not Drawn(game).frame.named
    tile, holding = Drawn(game, "M52").frame, Drawn(game, "M50").frame
    assert tile.named and "M57" in tile.centres and "M65" not in tile.centres
    assert set(game[1].land) <= holding.centres.keys() and "A10" not in holding.centres
    assert RULESET.answer(game.view(1), Survey()).scene.around == "M50"


def test_only_a_close_up_or_your_own_frontier_is_strewn_with_coordinates():
    def named(**how):
        drawn = Drawn(Game("white M50"), **how)
        (quarter, half), found = drawn.frame.size, set()
        for tile, (x, y) in drawn.frame.centres.items():
            face = np.asarray(drawn.image.crop((x - quarter, y - half, x + quarter, y + half)))
            found |= {tile} if (face == COATS["yellow"].ink).all(axis=2).any() else set()
        return found - {"M50"}

    assert not named()
    assert named(viewer=1) == set(hexes.neighbours("M50")) < named(around="M50")


def test_a_name_that_reaches_over_nature_hides_no_tile_that_could_be_annexed():
    drawn = Drawn(Game("white M50"), roster={1: Empire("Jade Combine", "JC", 0)}, viewer=1)
    ((_, _, plate),), (quarter, half) = drawn.plates, drawn.frame.size
    assert plate.right - plate.left > 4 * quarter
    for tile in hexes.neighbours("M50"):
        x, y = drawn.frame.centres[tile]
        face = np.asarray(drawn.image.crop((x - quarter, y - half, x + quarter, y + half)))
        assert (face == COATS["yellow"].ink).all(axis=2).sum() > 100, tile


def test_only_you_see_your_traps_and_orders():
    game = Game("red M50", "blue M52").do(1, Annex("M49"))
    game.vaults[1].traps.append("M50")
    own, other = (RULESET.scene(game.view(seat)).hexes for seat in (1, 2))
    assert (own["M50"].icons, own["M49"].mark) == (("hex-trap",), "planned")
    assert (other["M50"].icons, other["M49"].mark) == ((), "")


def test_the_chain_of_command_puts_each_vassal_after_its_lord():
    game = Game("red M10", "red M20", "grey M30 M31", "red M40", "red M50").bind(
        (1, 4), (4, 2), (1, 5)
    )
    picture = chains.draw(RULESET.answer(game.view(None), Tree()).scene, ROSTER)
    assert picture.alt.startswith(
        "The chain of command. Empire 2 (Red) serves nobody. Empire 4 (Red) serves Empire 2. "
        "Empire 1 (Red) serves Empire 4 and Empire 5."
    )
    realm = RULESET.answer(game.view(None), Tree(5)).scene
    assert {link.seat for link in realm.links} == {1, 2, 4, 5}


def test_a_chain_of_two_hundred_fits_one_picture():
    game = Game(*(f"red {hexes.name(n, 0)}" for n in range(200)))
    game.bind(*((seat, seat - 1) for seat in range(2, 201)))
    picture = chains.draw(RULESET.answer(game.view(None), Tree()).scene, ROSTER)
    assert Image.open(BytesIO(picture.png)).height < 4096 and len(picture.alt) <= 1024


def test_a_small_world_is_wider_than_tall_so_that_its_dispatch_fits_a_phone():
    drawn = Drawn(Game("white K50", "white K56", "white R50"))
    assert drawn.image.height < 0.8 * drawn.image.width and len(drawn.plates) == 3
    assert frame(drawn.scene, None).height > 0.9 * drawn.image.width
