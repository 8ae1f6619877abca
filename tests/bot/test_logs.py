import asyncio
import gc
import io
import logging
from types import SimpleNamespace

import discord
import pytest
from discord import app_commands

from bot.logs import Discreet

ORDER = "Varmark"


@pytest.fixture
def written():
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(Discreet(["hush.hush"]))
    logging.root.addHandler(handler)
    yield handler.stream.getvalue
    logging.root.removeHandler(handler)


async def attack():
    try:
        return {}[ORDER]
    except KeyError as error:
        raise app_commands.AppCommandError(f"Command raised {error!r}") from error


async def test_an_error_is_logged_with_its_kinds_and_lines_but_not_its_values(written):
    try:
        await attack()
    except Exception as error:
        logging.getLogger("bot").exception("Game %s failed: %r", 7, error)
    assert all(word in written() for word in ("Game 7", "KeyError", "AppCommandError", "{}[ORDER]"))
    assert ORDER not in written()


async def test_a_task_that_fails_unwatched_gives_no_value_away_either(written):
    await asyncio.wait([asyncio.create_task(attack())])
    await asyncio.sleep(0)
    gc.collect()
    assert "never retrieved" in written() and ORDER not in written()


def test_a_credential_is_hidden_wherever_it_turns_up(written):
    logging.getLogger("bot").warning("With hush.hush: %s", OSError("no route for hush.hush"))
    assert written().endswith("With [hidden]: OSError: no route for [hidden]\n")


def test_a_rejection_is_logged_with_its_fields_path_and_not_its_value(written):
    wrong = {"_errors": [{"code": "BAD", "message": f"Value {ORDER} is not a URL."}]}
    body = {"code": 50035, "errors": {"embeds": {"0": {"image": {"url": wrong}}}}}
    error = discord.HTTPException(SimpleNamespace(status=400, reason="Bad Request"), body)
    logging.getLogger("bot").warning("A post failed: %s", error)
    assert "code 50035, in embeds.0.image.url" in written() and ORDER not in written()
