"""What earlier revisions stored or did otherwise, which their games still need."""

from typing import Any


def _part_figure_from_cost(state: dict[str, Any]) -> None:
    """Revision 1 kept both in one text: `Ogre, 120 points`."""
    for realm in state["realms"].values():
        for mini in realm.get("minis", {}).values():
            if "figure" in mini:
                mini["figure"], _, cost = mini["figure"].rpartition(", ")
                mini["figure_cost"] = int(cost.split()[0])


UPGRADES = (_part_figure_from_cost,)
