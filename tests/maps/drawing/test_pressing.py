import numpy as np
import pytest

from maps.drawing import ramps, sprites
from maps.drawing.canvas import Canvas, Stamp
from maps.drawing.lettering import Face
from maps.drawing.pressing import press


@pytest.mark.parametrize(("theme", "shown"), [("sea", [True] * 3), ("space", [True, False, True])])
def test_a_pressing_leaves_the_very_pixels_that_its_stamps_would(theme, shown):
    names = {"Elwick": (0, 0), "Grey\nFells": (300, 10), "Ångström": (1880, 60)}
    stamps = [Stamp(sprites.words(name, Face(28)), *at) for name, at in names.items()]
    palette = ramps.palette(theme, frozenset({ramps.material(0)}))
    pressed, stamped = Canvas(94, palette), Canvas(94, palette)
    ground = np.random.default_rng(1).integers(len(palette.rgb) // 3, size=pressed.pixels.shape)
    pressed.pixels[:] = stamped.pixels[:] = ground
    press(stamps).paste(pressed, shown)
    stamped.paste([stamp for stamp, is_shown in zip(stamps, shown, strict=True) if is_shown])
    assert np.array_equal(pressed.pixels, stamped.pixels) and (pressed.pixels != ground).any()
