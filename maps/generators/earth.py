"""The bundled maps of the Earth: the `world`, and a `small` one of Europe and its neighbours."""

from importlib.resources import files

import msgspec

from maps.atlas import Atlas


def generate(seed: int, map: str = "world") -> Atlas:
    return msgspec.json.decode((files("maps.earth") / f"{map}.json").read_bytes(), type=Atlas)
