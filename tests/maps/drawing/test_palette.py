import numpy as np
import pytest
from colorspacious import cspace_convert

from maps.drawing.palette import COLOURS

UNCLAIMED = (0xE4, 0xDD, 0xCE)
SEAS = [(30, 53, 71), (37, 68, 89), (44, 84, 107)]
"""From the deep to the shallows."""


@pytest.mark.parametrize("kind", ["protanomaly", "deuteranomaly", "tritanomaly"])
@pytest.mark.parametrize("severity", [0, 100])
def test_every_colour_stays_apart_for_colour_blind_players(kind, severity):
    """Distances are in CAM02-UCS, where 1 can just be seen."""
    colours = np.array([*(colour.rgb for colour in COLOURS), UNCLAIMED, *SEAS]) / 255
    eye = {"name": "sRGB1+CVD", "cvd_type": kind, "severity": severity}
    seen = cspace_convert(cspace_convert(colours, eye, "sRGB1").clip(0, 1), "sRGB1", "CAM02-UCS")
    gaps = np.linalg.norm(seen[:, None] - seen, axis=-1) + 99 * np.eye(len(seen))
    worn = len(COLOURS)
    assert gaps[:worn, :worn].min() >= 10
    assert gaps[worn:, :worn].min() >= 9
