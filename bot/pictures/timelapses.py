"""A campaign from its start: the timelapse and the chart. Both show only what was public."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Hashable, Iterator
from time import monotonic

from cachetools import LRUCache

from bot.campaign import Campaign
from bot.messages.attachments import Attachment
from bot.pictures.renderer import Renderer
from bot.referee.games import Games
from maps.drawing import chart, timelapse
from rulesets.kernel.text import plain

MAX_FRAMES = 60
MAX_CHARTED = 150
SECONDS = 30
"""After this long, waiting for other games included, no more days are added to either picture."""
CACHED_BYTES = 24 * 2**20
_ONE_MESSAGE = 9 * 2**20
"""For the timelapse and the map beside it, which is heavy when it is drawn on artwork."""


class Timelapses:
    def __init__(self, games: Games, renderer: Renderer) -> None:
        self._games, self._renderer = games, renderer
        self._shown = LRUCache[Hashable, list[Attachment]](CACHED_BYTES, _weight)
        self._one_at_a_time = asyncio.Lock()
        """One campaign at a time, since all of its frames are held in memory."""

    async def story_of(self, campaign: Campaign) -> list[Attachment]:
        """The timelapse and the chart, or nothing before the first day has ended."""
        ends = await self._games.day_ends(campaign)
        if len(ends) < 2:
            return []
        # An imported copy shares its campaign, and a restore can give its id to another game.
        key = (campaign.id, campaign.row.campaign, *ends.values(), *campaign.roster.values())
        if key in self._shown:
            return self._shown[key]
        until = monotonic() + SECONDS
        async with self._one_at_a_time:
            if story := self._shown.get(key):
                return story
            drawn = await self._chart(campaign, ends, until - SECONDS * 2 / 3)
            story = [await self._timelapse(campaign, ends, until), drawn]
            self._shown[key] = story
        return story

    async def _timelapse(
        self, campaign: Campaign, ends: dict[int, int], until: float
    ) -> Attachment:
        frames = {}
        async for day, then in self._days(campaign, ends, MAX_FRAMES, until):
            picture = await self._renderer.map_of(then)
            frames[day] = await asyncio.to_thread(timelapse.frame, picture.png)
        room = min(timelapse.MAX_BYTES, _ONE_MESSAGE - len(picture.png))
        gif = await asyncio.to_thread(timelapse.animate, [frames[d] for d in sorted(frames)], room)
        alt = f"Timelapse of the map, from the start to the end of day {max(ends)}."
        return Attachment("timelapse.gif", gif, alt)

    async def _chart(self, campaign: Campaign, ends: dict[int, int], until: float) -> Attachment:
        summaries = {
            day: await then.long_work(then.started().summary)
            async for day, then in self._days(campaign, ends, MAX_CHARTED, until)
        }
        last, roster = summaries[max(summaries)], campaign.roster
        sizes: dict[int, dict[int, int]] = {row.seat: {} for row in last.standings}
        for day, summary in summaries.items():
            ended = day or max(0, summary.day - 1)  # A campaign may have moved in later.
            for row in summary.standings:
                sizes.setdefault(row.seat, {})[ended] = row.score
        drawn = await campaign.long_work(chart.draw, plain(last.title, roster), sizes, roster)
        return Attachment("chart.png", drawn.png, drawn.alt)

    async def _days(
        self, campaign: Campaign, ends: dict[int, int], most: int, until: float
    ) -> AsyncIterator[tuple[int, Campaign]]:
        """The first and the last at least, and as many between as there is time for."""
        for done, day in enumerate(evenly(list(ends), most)):
            if done >= 2 and monotonic() > until:
                return
            yield day, await self._games.as_of(campaign.row, ends[day])


def evenly(days: list[int], most: int) -> Iterator[int]:
    """At most so many of two or more days, in an order that is well spread wherever it is cut."""
    last = min(most, len(days)) - 1
    days = [days[round(number * (len(days) - 1) / last)] for number in range(last + 1)]
    yield from (days[0], days[last])
    gaps = deque([(0, last)])
    while gaps:
        before, after = gaps.popleft()
        if (middle := (before + after) // 2) > before:
            yield days[middle]
            gaps += (before, middle), (middle, after)


def _weight(story: list[Attachment]) -> int:
    return sum(len(each.data) for each in story)
