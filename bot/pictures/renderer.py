"""Pictures of games, drawn off the event loop from bakes that are kept in memory and the store."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar
from weakref import WeakValueDictionary

import msgspec
from cachetools import LRUCache

from bot.campaign import Campaign
from maps import render
from maps.atlas import Atlas
from maps.render import Bake, Focus, Ground, Picture, Shot
from models import boards
from models.database import Database, Unavailable
from rulesets.kernel.scene import Scene

S = TypeVar("S")
T = TypeVar("T")
CACHED_BYTES = 64 * 2**20
STORED_MEGABYTES = 2000
MAX_DRAWING = 2
_EASELS = ThreadPoolExecutor(MAX_DRAWING, "drawing")
"""Each thread that has ever drawn keeps a picture's memory, so always the same few do."""


class Renderer:
    def __init__(self, database: Database, stored_megabytes: int = STORED_MEGABYTES) -> None:
        self._database = database
        self._room = stored_megabytes * 10**6
        self._bakes = LRUCache[str, Bake](CACHED_BYTES, lambda bake: max(1, bake.nbytes))
        self._baking: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._drawing = {False: asyncio.Semaphore(MAX_DRAWING), True: asyncio.Semaphore()}
        """Large games queue apart. Loading counts too, or each waiting picture holds a bake."""
        self._unasked = {large: asyncio.Semaphore(MAX_DRAWING) for large in (False, True)}

    async def for_post(self, campaign: Campaign) -> Picture:
        """The public map. Few of these queue at once, so a player's never waits behind a rush."""
        async with self._unasked[campaign.large]:
            return await self.map_of(campaign)

    async def map_of(
        self, campaign: Campaign, viewer: int | None = None, around: str | None = None
    ) -> Picture:
        game = campaign.started()
        return await self._with_bake(
            campaign,
            lambda bake: render.draw(
                game.ruleset.scene(game.view(viewer)), bake, campaign.roster, around
            ),
        )

    async def draw(self, campaign: Campaign, scene: Scene, around: str | None = None) -> Picture:
        return await self._with_bake(
            campaign, lambda bake: render.draw(scene, bake, campaign.roster, around)
        )

    async def ground(self, campaign: Campaign, scene: Scene) -> Ground:
        """What the panel's pictures of a scene are cut from. It knows where each place lies."""
        return await self._with_bake(
            campaign, lambda bake: render.ground(scene, bake, campaign.roster)
        )

    async def shot(
        self, campaign: Campaign, scene: Scene, focus: Focus, ground: Ground | None = None
    ) -> Shot:
        def shoot(bake: Bake) -> Shot:
            roster = campaign.roster
            whole = ground or render.ground(scene, bake, roster)
            return render.shoot(whole, scene.title, roster, focus)

        return await self._with_bake(campaign, shoot)

    async def _with_bake(self, campaign: Campaign, work: Callable[[Bake], T]) -> T:
        digest = str(campaign.row.board)
        async with self._drawing[campaign.large]:
            async with self._baking.setdefault(digest, asyncio.Lock()):
                bake = self._bakes.get(digest) or await self._stored(campaign, digest)
                bake = bake or await self._new(campaign, digest)
                if bake.nbytes <= CACHED_BYTES:
                    self._bakes[digest] = bake
            return await _off_loop(campaign, work, bake)

    async def _stored(self, campaign: Campaign, digest: str) -> Bake | None:
        async with self._database.read() as db:
            data = await boards.bake(db, digest)
        return await _off_loop(campaign, render.load_bake, data) if data else None

    async def _new(self, campaign: Campaign, digest: str) -> Bake:
        async with self._database.read() as db:
            stored = await boards.atlas(db, digest)
        bake = await _off_loop(campaign, _baked, stored)
        data = await _off_loop(campaign, Bake.dump, bake)
        if len(data) <= self._room:
            with suppress(Unavailable):  # A full disk is no reason to show no map.
                await self._store(digest, data)
        return bake

    async def _store(self, digest: str, data: bytes) -> None:
        async with self._database.read() as db:
            surplus = await boards.surplus_bakes(db, self._room - len(data), digest)
        async with self._database.write() as db:
            for other in surplus:
                await boards.keep_bake(db, other, None)
            await boards.keep_bake(db, digest, data)


def _baked(atlas: bytes) -> Bake:
    return render.bake(msgspec.json.decode(atlas, type=Atlas))


async def _off_loop(campaign: Campaign, work: Callable[[S], T], given: S) -> T:
    if campaign.large:
        return await campaign.long_work(work, given)
    return await asyncio.get_running_loop().run_in_executor(_EASELS, work, given)
