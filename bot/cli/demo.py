"""`margrave demo`."""

import asyncio
import threading
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated

import typer

from bot.cli.rules import GameOptions, RuleSets, chosen
from rulesets.kernel.engine.discovery import ruleset_named
from rulesets.kernel.refusal import Refusal


def demo(
    ruleset: Annotated[str, typer.Argument(help="Which game.")] = "planets",
    option: GameOptions = None,
    sets: RuleSets = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Play against computers on an offline Discord in your browser. Needs no token."""
    rules = ruleset_named(ruleset)
    values = chosen(rules, sets, option)
    rules.options.settle(values)
    if not find_spec("simcord"):
        raise Refusal(
            "The demo needs Margrave's `demo` extra. In its folder: pip install '.[demo]'"
        )
    # simcord patches the event loop, so no other command may import it.
    from bot.offline.demo import stage

    async def show() -> None:
        async with stage(rules, values) as preview:
            print(f"The demo is at {preview.url}\nPress Ctrl+C to stop.", flush=True)
            if browser:
                # A text-mode browser would hold this thread until it is closed.
                threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
            await preview.wait_closed()

    with suppress(KeyboardInterrupt):
        asyncio.run(show())


def register(app: typer.Typer) -> None:
    app.command()(demo)
