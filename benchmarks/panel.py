"""What a step of the panel costs: `uv run python -m benchmarks.panel`.

Each step is timed against encoding its own picture, in turn and in CPU time, in a game that the
computers have played for a while. A step is all that follows the game's loading: the view, the
menu, the scene, the painting and the encoding. Then whole games are played by **Suggest** alone,
to count the taps of each day or turn.
"""

import asyncio
import sys
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from io import BytesIO
from statistics import median
from time import process_time
from typing import Any

import numpy as np
from PIL import Image

from bot.campaign import Campaign, Person
from bot.pictures.renderer import Renderer
from cogs.play import panel, pictures, questions, review
from cogs.play.drafts import Draft, Progress
from maps import boards, render
from maps.drawing import png
from maps.render import Picture
from models.store import GameRow, SeatRow
from rulesets.kernel.engine import rehearsal
from rulesets.kernel.engine.autoplay import Playout
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.forms import Action, Done, fields_of
from rulesets.kernel.prompts import fingerprint
from rulesets.kernel.ruleset import AnyRuleset

SEATS, DAY, ROUNDS, MOST = 5, 5, 9, 3
GAMES, DAYS, MAX_TAPS = 3, 12, 5
ME = Person(1, "Me")
Step = Callable[[], Awaitable[Picture | None]]


class Baked(Renderer):
    """With the board's bake in memory, as it is after a game's first picture."""

    def __init__(self, bake: render.Bake) -> None:
        super().__init__(None)
        self._bakes["board"] = bake


def asks_for_a_place(campaign: Campaign) -> list[Any]:
    return [
        prompt
        for prompt in panel.usable_prompts(campaign, ME, 1)
        if prompt.ask
        and prompt.kind in ("main", "other")
        and issubclass(prompt.form, Action)
        and fields_of(prompt.form)[prompt.ask[0]].ask.of == "place"
    ]


def under_way(ruleset: AnyRuleset) -> tuple[Campaign, Renderer]:
    atlas = boards.build(ruleset.plan(ruleset.options.settle({}), SEATS), seed=1)
    playout = Playout(ruleset, atlas.board, SEATS, 1, people=[1])
    row = GameRow(**dict.fromkeys(GameRow.__struct_fields__))
    row.id, row.board, row.occupies, row.deputies, row.options = 1, "board", 1, [], {}
    seats = [SeatRow(n, n, "", f"Empire {n}", f"E{n}", n, "") for n in range(1, SEATS + 1)]
    campaign, game = Campaign(row, ruleset, seats, playout.game), playout.game
    while game.summary().day < DAY or 1 not in game.awaited() or not asks_for_a_place(campaign):
        playout.step()
    return campaign, Baked(render.bake(atlas))


def steps(campaign: Campaign, renderer: Renderer) -> dict[str, Step]:
    def begun() -> Progress:
        return Progress.of(Draft.begin(campaign, 1, key), campaign, ME)

    async def opening() -> Picture | None:
        return await panel.panel(campaign, ME).drawing(renderer)

    async def zoom() -> Picture:
        prompts = panel.usable_prompts(campaign, ME, 1)
        return (await pictures.position(campaign, 1, prompts, renderer, "1000.600.500")).picture

    async def question() -> Picture | None:
        return (await questions.ask(renderer, campaign, begun())).picture

    async def last_look() -> Picture | None:
        progress = Progress.of(answered.draft, campaign, ME)
        action = progress.prompt.form(**progress.filled)
        return (await review.last_look(renderer, campaign, progress, action)).picture

    key = asks_for_a_place(campaign)[0].key
    answered = begun()
    while answered.open_fields:
        if answered.choices() and not answered.ranking:
            answered.pick([fingerprint(answered.choices()[0].value)])
        else:
            answered.skip()
    return {"opening": opening, "zoom": zoom, "a place": question, "last look": last_look}


async def over_encoding(step: Step) -> float:
    image = Image.open(BytesIO((await step()).png))
    encode = partial(png.encode, np.asarray(image), bytes(image.getpalette()))
    ratios = []
    for _ in range(ROUNDS):
        start = process_time()
        await step()
        middle = process_time()
        encode()
        ratios.append((middle - start) / (process_time() - middle))
    return median(ratios)


def taps(ruleset: AnyRuleset, seed: int) -> list[int]:
    """Open my panel, Suggest, and each Accept. One that does not finish shows the next at once."""
    atlas = boards.build(ruleset.plan(ruleset.options.settle({}), SEATS), seed=seed)
    playout = Playout(ruleset, atlas.board, SEATS, seed, people=[1])
    game, counted, open_in = playout.game, Counter[int](), None
    while not game.ledger.result and (day := game.summary().day) <= DAYS:
        if not (day and rehearsal.can_suggest(game, 1, game.view(1))):
            open_in = None
            playout.step()
            continue
        period, suggestion = game.ledger.period, rehearsal.suggest(game, 1)
        counted[period] += 1 if open_in == period else 3
        for action in [
            *(step.action for step in suggestion.steps),
            *[Done()] * suggestion.finishes,
        ]:
            playout.act(1, action)
        open_in = None if suggestion.finishes else period
    return list(counted.values())


async def main() -> int:
    worst, most_taps = 0.0, 0
    for ruleset in discover().values():
        found = {
            name: await over_encoding(step) for name, step in steps(*under_way(ruleset)).items()
        }
        print(f"{ruleset.title:<12}", *(f"{name} {ratio:.1f} " for name, ratio in found.items()))
        days = sorted(n for seed in range(GAMES) for n in taps(ruleset, seed))
        print(" " * 12, *(f"{n} taps on {times} days " for n, times in Counter(days).items()))
        worst, most_taps = max(worst, *found.values()), max(most_taps, days[-1])
    print("held  " if worst <= MOST else "MISSED", f"{worst:.1f} times encoding (at most {MOST})")
    print("held  " if most_taps <= MAX_TAPS else "MISSED", f"{most_taps} taps of {MAX_TAPS}")
    return worst > MOST or most_taps > MAX_TAPS


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
