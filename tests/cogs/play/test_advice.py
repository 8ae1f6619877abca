import re
from importlib.resources import files
from pathlib import Path

import pytest

from bot.campaign import Person
from cogs.play import advice
from cogs.play.panel import panel
from rulesets.kernel.engine.discovery import discover
from tests.cogs.play.test_deluxe import settle

GAMES = ["planets", "deluxe", "league", "strongholds", "fealty"]
# An open offer always has its own buttons. Joining and a game master's powers are not a seat's.
EXEMPT = ("fealty liege", "join", "gm ")


def sources(game, *patterns):
    folder = Path(str(files(f"rulesets.{game}")))
    return "".join(path.read_text("utf-8") for each in patterns for path in folder.glob(each))


@pytest.mark.parametrize("game", GAMES)
def test_every_command_that_the_rules_advise_has_a_button_to_be_named_by(game):
    advised = discover()[game].advised
    text = sources(game, "rules/**/*.py", "wording.toml", "ui/briefing.py")
    text = re.sub(r'"""`/.*', "", text)
    cited = set(re.findall(r"""(?:code\(['"]|`)/([a-z]+(?: [a-z]+)*)""", text))
    unnamed = cited - advice.button_names([], [], advised, {}).keys()
    assert cited and [each for each in unnamed if not each.startswith(EXEMPT)] == []
    panel_source = sources(game, "ui/panel.py")
    assert [p.label for p in advised if panel_source.count(f'"{p.label}"') < 2] == []


async def test_a_refusal_in_the_panel_names_a_button_that_is_yet_to_come(server):
    ann, bob = server.ann, server.bob
    await server.begin("deluxe", [ann, bob], map="small")
    await settle(server, {ann: "Poland", bob: "Persia"}, {ann: 3, bob: 1})
    refusal = await server.refused(ann, "deluxe fight")
    assert "`/deluxe attack` starts one" in refusal
    shown = panel(await server.campaign(), Person(ann.id, "Ann", False), note=refusal)
    assert "**Attack** (when offered) starts one" in shown.text
