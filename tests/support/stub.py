"""Just enough of Discord's HTTP API and gateway, on 127.0.0.1, to fail in Discord's ways."""

import asyncio
import json
import re
import time
from collections import Counter, defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta

import discord
from aiohttp import web

APPLICATION = 4242
TOKEN = "NDI0Mg.stub00.only-the-stub-knows-this-token"
NONCE_MEMORY = timedelta(minutes=2)
EVERYTHING = str(discord.Permissions.all().value)


def _json(data, status=200, **headers):
    # discord.py takes a type with a charset for an error page.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _user(user_id):
    return {"id": str(user_id), "username": f"P{user_id}", "discriminator": "0", "avatar": None}


def _channel(channel_id):
    return {"id": str(channel_id), "type": 0, "name": "war", "position": 0}


@dataclass
class Command:
    """One use of a slash command. Its times are from `time.perf_counter`."""

    id: int
    user: int
    sent: float = field(default_factory=time.perf_counter)
    acknowledged: float | None = None
    answered: float | None = None
    reply: asyncio.Future = field(default_factory=asyncio.Future)
    buttons: dict = field(default_factory=dict)
    """The addresses of those under its reply, by label."""
    files: dict = field(default_factory=dict)
    """By name, those of later messages included."""
    progress: list = field(default_factory=list)


class Stub:
    def __init__(self, clock):
        self.clock = clock
        self.guilds = defaultdict(list)
        """The channels of each server that the bot is in."""
        self.messages = defaultdict(list)
        """By channel. A user's DMs are in the channel that has their own id."""
        self.mishaps = defaultdict(deque)
        """What meets a channel's next posts: a status, a 429's wait, or "drop" once it is taken."""
        self.refusals = {}
        """The status and code with which a channel answers everything."""
        self.requests = Counter()
        """Tries at posting, by channel."""
        self.uploaded = 0
        """Bytes of posts with files."""
        self.registered = {}
        """Slash commands by server; None is everywhere."""
        self.troubles = defaultdict(deque)
        """What meets the next requests like "GET /users/@me": a status, a body too, or a wait."""
        self.calls = []
        self.logins = {"total": 1000, "remaining": 1000, "reset_after": 86_400_000}
        self.unavailable = set()
        self.permissions = discord.Permissions.all()
        self.application = {}
        self.threads = {}
        """The channel of each."""
        self.sockets, self.commands = {}, {}
        self._nonces, self._joined, self._last_id = {}, {}, 0
        self._uploads = {}

    async def start(self):
        app = web.Application(client_max_size=2**25, middlewares=[self._trouble])
        commands = "/applications/{app}/commands", "/applications/{app}/guilds/{guild}/commands"
        app.add_routes(
            [
                web.get("/gateway/", self._gateway),
                web.get("/gateway/bot", self._allowance),
                web.get("/users/@me", self._me),
                web.get("/guilds/{guild}", self._guild),
                web.get("/guilds/{guild}/members/{user}", self._member),
                web.route("*", "/channels/{channel}", self._channel),
                web.post("/channels/{channel}/threads", self._open_thread),
                web.delete("/channels/{channel}/messages/{message}", self._delete),
                web.get("/oauth2/applications/@me", self._application),
                *(web.route("*", path, self._register) for path in commands),
                web.post("/users/@me/channels", self._open_dm),
                web.post("/channels/{channel}/messages", self._post),
                web.get("/channels/{channel}/messages", self._history),
                web.post("/interactions/{id}/{token}/callback", self._acknowledge),
                web.patch("/webhooks/{app}/{id}/messages/@original", self._answer),
                web.post("/webhooks/{app}/{id}", self._answer),
                web.get("/attachments/{id}", self._download),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"

    async def stop(self):
        await self._runner.cleanup()

    def texts(self, channel):
        return [message["content"] for message in self.messages[channel]]

    def guild(self, guild_id):
        if guild_id in self.unavailable:
            return {"id": str(guild_id), "unavailable": True}
        channels = list(map(_channel, self.guilds[guild_id]))
        joined = self._joined.setdefault(guild_id, self.clock().isoformat())
        me = {"user": _user(APPLICATION), "roles": [], "flags": 0, "joined_at": joined}
        return {"id": str(guild_id), "channels": channels, "members": [me], "member_count": 9}

    async def remove_bot(self, guild_id):
        self.refusals |= dict.fromkeys(self.guilds[guild_id], (403, 50001))
        self.registered.pop(guild_id, None)
        self._joined.pop(guild_id)
        await self.dispatch(guild_id, "GUILD_DELETE", {"id": str(guild_id)})

    async def invite_bot(self, guild_id):
        for channel in self.guilds[guild_id]:
            del self.refusals[channel]
        await self.dispatch(guild_id, "GUILD_CREATE", self.guild(guild_id))

    async def lose_server(self, guild_id):
        self.unavailable.add(guild_id)
        await self.dispatch(guild_id, "GUILD_DELETE", self.guild(guild_id))

    async def find_server(self, guild_id):
        self.unavailable.remove(guild_id)
        await self.dispatch(guild_id, "GUILD_CREATE", self.guild(guild_id) | {"unavailable": False})

    async def dispatch(self, guild_id, event, data):
        """To the newest connection of the server's shard, if it has one."""
        for socket, (shard, count) in reversed(self.sockets.items()):
            if (guild_id >> 22) % count == shard:
                with suppress(ConnectionError):
                    await socket.send_json({"op": 0, "t": event, "s": 1, "d": data})
                return

    async def slash(self, guild_id, channel_id, user_id, name, **options):
        """An option that is bytes is sent as a file."""
        (top, *leaves), given, files = name.split(), [], {}
        for key, value in options.items():
            kind = {str: 3, int: 4, bool: 5, bytes: 11}[type(value)]
            if isinstance(value, bytes):
                file = self._upload(value)
                files[value := file["id"]] = file
            given.append({"name": key, "type": kind, "value": value})
        for kind, leaf in enumerate(reversed(leaves), 1):
            given = [{"name": leaf, "type": kind, "options": given}]
        data = {"id": "1", "name": top, "type": 1, "options": given}
        data["resolved"] = {"attachments": files}
        if all(top != known["name"] for known in self.registered[None]):
            data["guild_id"] = str(guild_id)
        return await self._interact(guild_id, channel_id, user_id, 2, data)

    async def press(self, guild_id, channel_id, user_id, address):
        data = {"custom_id": address, "component_type": 2}
        return await self._interact(guild_id, channel_id, user_id, 3, data)

    def _upload(self, data):
        self._uploads[name := str(self._snowflake())] = data
        url = f"http://{self.address}/attachments/{name}"
        return {"id": name, "filename": "file", "size": len(data), "url": url, "proxy_url": url}

    async def _download(self, request):
        return web.Response(body=self._uploads.pop(request.match_info["id"]))

    async def _interact(self, guild_id, channel_id, user_id, kind, data):
        command = Command(self._snowflake(), user_id)
        self.commands[command.id] = command
        payload = {
            "id": str(command.id),
            "token": str(command.id),
            "type": kind,
            "version": 1,
            "application_id": str(APPLICATION),
            "attachment_size_limit": 10 * 2**20,
            "app_permissions": EVERYTHING,
            "guild_id": str(guild_id),
            "channel": _channel(channel_id),
            "member": {"user": _user(user_id), "roles": [], "flags": 0, "permissions": "0"},
            "data": data,
        }
        await self.dispatch(guild_id, "INTERACTION_CREATE", payload)
        return command

    def _snowflake(self):
        self._last_id = max(self._last_id + 1, discord.utils.time_snowflake(self.clock()))
        return self._last_id

    def _message(self, channel_id, body):
        return {
            "id": str(self._snowflake()),
            "channel_id": str(channel_id),
            "author": _user(APPLICATION),
            "type": 0,
            "content": (body.get("content") or "").strip(),
            "files": len(body.get("attachments", [])),
            "rows": len(body.get("components", [])),
            "components": [],
            "footers": [
                each["footer"]["text"] for each in body.get("embeds", []) if "footer" in each
            ],
        }

    @web.middleware
    async def _trouble(self, request, handler):
        self.calls.append(call := f"{request.method} {request.path}")
        trouble = self.troubles[call].popleft() if self.troubles.get(call) else None
        if isinstance(trouble, timedelta):
            return _json({"retry_after": trouble.total_seconds()}, 429, Via="1.1 google")
        if isinstance(trouble, asyncio.Event):
            await trouble.wait()
        elif trouble:
            status, body = trouble if isinstance(trouble, tuple) else (trouble, {})
            return _json({"code": 0, "message": "Trouble"} | body, status)
        return await handler(request)

    async def _allowance(self, request):
        url = f"ws://{self.address}/gateway/"
        return _json({"url": url, "shards": 1, "session_start_limit": self.logins})

    async def _guild(self, request):
        guild = request.match_info["guild"]
        everyone = {"id": guild, "name": "@everyone", "permissions": str(self.permissions.value)}
        return _json({"id": guild, "owner_id": "1", "roles": [everyone]})

    async def _member(self, request):
        return _json({"user": _user(request.match_info["user"]), "roles": [], "flags": 0})

    def _described(self, channel):
        parent = self.threads.get(channel)
        guild = next((g for g, own in self.guilds.items() if (parent or channel) in own), None)
        if guild is None:
            return _json({"code": 10003, "message": "Unknown Channel"}, 404)
        described = _channel(channel) | {"guild_id": str(guild)}
        if parent:
            now = self.clock().isoformat()
            state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": now}
            described |= {"type": 11, "parent_id": str(parent), "owner_id": str(APPLICATION)}
            described |= {"message_count": 0, "member_count": 1, "thread_metadata": state}
        return _json(described)

    async def _channel(self, request):
        channel = int(request.match_info["channel"])
        if channel in self.refusals:
            return self._refusal(channel)
        if request.method == "DELETE" and not self.permissions.manage_threads:
            return _json({"code": 50013, "message": "Missing Permissions"}, 403)
        return self._described(channel)

    async def _open_thread(self, request):
        if not self.permissions.create_public_threads:
            return _json({"code": 50013, "message": "Missing Permissions"}, 403)
        thread = self._snowflake()
        self.threads[thread] = int(request.match_info["channel"])
        return self._described(thread)

    async def _delete(self, request):
        messages = self.messages[int(request.match_info["channel"])]
        messages[:] = [each for each in messages if each["id"] != request.match_info["message"]]
        return web.Response(status=204)

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
            async for frame in socket:
                sent = frame.json() if frame.type is web.WSMsgType.TEXT else {"op": None}
                if sent["op"] == 1:
                    await socket.send_json({"op": 11})
                elif sent["op"] == 2:
                    await self._welcome(socket, sent["d"].get("shard", [0, 1]))
        self.sockets.pop(socket, None)
        return socket

    async def _welcome(self, socket, shard):
        ready = {
            "user": _user(APPLICATION),
            "guilds": [self.guild(g) for g in self.guilds if (g >> 22) % shard[1] == shard[0]],
            "shard": shard,
            "session_id": "session",
            "resume_gateway_url": f"ws://{self.address}/gateway/",
        }
        await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})
        self.sockets[socket] = shard

    async def _me(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        return _json(_user(APPLICATION))

    async def _application(self, request):
        blank = (
            "name",
            "description",
            "icon",
            "bot_public",
            "bot_require_code_grant",
            "verify_key",
        )
        own = {"id": str(APPLICATION), "owner": _user(1)}
        return _json(dict.fromkeys(blank) | own | self.application)

    async def _register(self, request):
        guild = int(request.match_info.get("guild", 0)) or None
        if request.method == "PUT":
            self.registered[guild] = await request.json()
        ids = {"id": "1", "application_id": str(APPLICATION), "description": "", "options": []}
        return _json([command | ids for command in self.registered.get(guild, [])])

    async def _open_dm(self, request):
        user = (await request.json())["recipient_id"]
        return _json({"id": str(user), "type": 1, "recipients": [_user(user)]})

    def _refusal(self, channel):
        status, code = self.refusals[channel]
        return _json({"code": code, "message": "Refused"}, status)

    async def _post(self, request):
        channel = int(request.match_info["channel"])
        if (body := await _body(request)) is None:
            return web.Response(status=400)
        self.requests[channel] += 1
        self.uploaded += len(await request.read()) if body.get("attachments") else 0
        if channel in self.refusals:
            return self._refusal(channel)
        mishap = self.mishaps[channel].popleft() if self.mishaps[channel] else None
        if isinstance(mishap, timedelta):
            return _json({"retry_after": mishap.total_seconds()}, 429, Via="1.1 google")
        if isinstance(mishap, int):
            return _json({"code": 0, "message": "Trouble"}, mishap)
        message, forgotten = self._nonces.get(body.get("nonce"), (None, None))
        if not (message and body.get("enforce_nonce") and self.clock() < forgotten):
            message = self._message(channel, body)
            self.messages[channel].append(message)
            self._nonces[body.get("nonce")] = message, self.clock() + NONCE_MEMORY
        if mishap == "drop":
            request.transport.abort()
        return _json(message)

    async def _history(self, request):
        channel, after = int(request.match_info["channel"]), int(request.query["after"])
        if channel in self.refusals:
            return self._refusal(channel)
        later = [message for message in self.messages[channel] if int(message["id"]) > after]
        return _json(later[: int(request.query["limit"])][::-1])

    async def _acknowledge(self, request):
        self.commands[int(request.match_info["id"])].acknowledged = time.perf_counter()
        return _json({"interaction": {"id": request.match_info["id"], "type": 2}})

    async def _answer(self, request):
        if (body := await _body(request)) is None:
            return web.Response(status=400)
        command = self.commands[int(request.match_info["id"])]
        if request.content_type != "application/json":
            command.files |= _records_in(await request.read())
        if "▱" in (body.get("content") or ""):
            command.progress.append(body["content"])
        elif not command.reply.done():
            command.answered = time.perf_counter()
            keys = (key for row in body.get("components", []) for key in row["components"])
            command.buttons = {key.get("label"): key.get("custom_id") for key in keys}
            command.reply.set_result(body["content"])
        return _json(self._message(0, body))


def _records_in(form):
    """The files of a multipart body, bar pictures."""
    # Each is copied only once, since a pause here would be counted as the bot's.
    boundary, files, at = form[: form.index(b"\r\n")], {}, 0
    while (start := form.find(b"\r\n\r\n", at)) > 0:
        name = re.search(rb'filename="(.+?)"', form[at:start])
        at = form.index(boundary, start)
        if name and not name[1].endswith(b".png"):
            files[name[1].decode()] = form[start + 4 : at - 2]
    return files


async def _body(request):
    """None if its sender died half way."""
    with suppress(ConnectionError, ValueError):
        if request.content_type == "application/json":
            return await request.json()
        body = await request.read()
        start = body.index(b"\r\n\r\n")
        return json.loads(body[start : body.index(b"\r\n--", start)])
    return None
