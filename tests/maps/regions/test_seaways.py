import numpy as np

from maps import boards, render
from maps.drawing.ramps import MATERIALS
from maps.regions import seaways
from rulesets.kernel.board import BoardPlan


def test_a_lane_goes_round_the_land_between_its_ports():
    bake = render.bake(boards.build(BoardPlan("continent", {"territories": 24}), 7))
    board = bake.atlas.board
    shores = [bake.numbers[place] for place in board["S1"].neighbours]

    def aground(points, ports):
        under = (bake.place_at(int(x), int(y)) for x, y in points)
        return sum(bool(bake.is_land[MATERIALS + n]) and n not in ports for n in under)

    pairs = [(shores[0], other) for other in shores[1:]]
    straight = [np.linspace(bake.spots[a][:2], bake.spots[b][:2], 40) for a, b in pairs]
    assert max(map(aground, straight, pairs)) > 10
    for ports in pairs:
        dots = seaways.course(bake, *ports, 20)
        assert {bake.place_at(*dots[0]), bake.place_at(*dots[-1])} == set(ports)
        assert aground(dots, ports) <= 2
    assert not seaways.course(bake, shores[0], bake.numbers["S1"], 20)
