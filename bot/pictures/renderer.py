"""Pictures of games, drawn off the event loop from bakes that are kept in memory and the store."""

import asyncio
from contextlib import suppress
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

CACHED_BYTES = 64 * 2**20
MAX_DRAWING = 2


class Renderer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._bakes = LRUCache[str, Bake](CACHED_BYTES, lambda bake: max(1, bake.nbytes))
        self._baking: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._drawing = asyncio.Semaphore(MAX_DRAWING)

    async def map_of(
        self, campaign: Campaign, viewer: int | None = None, around: str | None = None
    ) -> Picture:
        game = campaign.started()
        scene = await asyncio.to_thread(lambda: game.ruleset.scene(game.view(viewer)))
        return await self.draw(campaign, scene, around)

    async def draw(self, campaign: Campaign, scene: Scene, around: str | None = None) -> Picture:
        async with self._drawing:  # Loading too, or every waiting picture would hold a bake.
            bake = await self._bake(str(campaign.row.board))
            return await asyncio.to_thread(render.draw, scene, bake, campaign.roster, around)

    async def ground(self, campaign: Campaign, scene: Scene) -> Ground:
        """What the panel's pictures of a scene are cut from. It knows where each place lies."""
        async with self._drawing:
            bake = await self._bake(str(campaign.row.board))
        return render.ground(scene, bake, campaign.roster)

    async def shot(
        self, campaign: Campaign, scene: Scene, focus: Focus, ground: Ground | None = None
    ) -> Shot:
        ground = ground or await self.ground(campaign, scene)
        async with self._drawing:
            return await asyncio.to_thread(
                render.shoot, ground, scene.title, campaign.roster, focus
            )

    async def _bake(self, digest: str) -> Bake:
        async with self._baking.setdefault(digest, asyncio.Lock()):
            bake = self._bakes.get(digest) or await self._stored(digest) or await self._new(digest)
            if bake.nbytes <= CACHED_BYTES:
                self._bakes[digest] = bake
            return bake

    async def _stored(self, digest: str) -> Bake | None:
        async with self._database.read() as db:
            data = await boards.bake(db, digest)
        return await asyncio.to_thread(render.load_bake, data) if data else None

    async def _new(self, digest: str) -> Bake:
        async with self._database.read() as db:
            atlas = msgspec.json.decode(await boards.atlas(db, digest), type=Atlas)
        bake = await asyncio.to_thread(render.bake, atlas)
        data = await asyncio.to_thread(bake.dump)
        with suppress(Unavailable):  # A full disk is no reason to show no map.
            async with self._database.write() as db:
                await boards.keep_bake(db, digest, data)
        return bake
