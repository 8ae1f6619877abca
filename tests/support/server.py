"""A Discord server with the real bot in it, and short ways to act there as its members."""

import re
from contextlib import asynccontextmanager
from functools import partial

from bot.campaign import Person
from bot.client import bot_with
from bot.settings import load_settings
from rulesets.kernel.engine.autoplay import derived_seed
from rulesets.kernel.engine.menus import Reader
from rulesets.kernel.forms import fields_of

DAY = 24 * 3600
ASKS_FIRST = "Nothing is done until you go ahead."


def seeded_bot(seed=1):
    """The real bot, with dice that are the same on every run."""
    return bot_with(load_settings(), partial(derived_seed, seed))


def text_of(shown):
    """All the words of a message, or of everything that answered an interaction."""
    if hasattr(shown, "followups"):
        return "\n".join(text_of(m) for m in (shown.response, *shown.followups) if m)
    parts = [shown.content]
    for embed in shown.embeds:
        fields = [f"{field.name}\n{field.value}" for field in embed.fields]
        parts += [embed.title, embed.description, *fields, embed.footer.text]
    return "\n".join(part for part in parts if part)


def _components(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [part for row in rows for part in row["components"]]


def labels_of(message):
    return [part["label"] for part in _components(message) if part["type"] == 2]


def menu_of(message):
    """The first menu's options by label, less any number from the map; empty if there is none."""
    menus = [part for part in _components(message) if part["type"] == 3]
    options = menus[0]["options"] if menus else []
    on_map = any(file.filename == "map.png" for file in message.attachments)
    return {re.sub(r"^\d+\. " if on_map else "^", "", each["label"]): each for each in options}


class Panel:
    """One member's private message, which each press replaces."""

    hasty = True
    """It finds a place in whichever area, ends a ranking and gives an order, each by itself."""

    def __init__(self, member, result):
        self.member, self.message, self.result = member, result.response, result
        assert self.message.ephemeral

    @property
    def text(self):
        return text_of(self.message)

    @property
    def labels(self):
        return labels_of(self.message)

    @property
    def menu(self):
        return menu_of(self.message)

    async def press(self, label):
        """Press the first button whose label begins so, or else take that from under More."""
        whole = next((own for own in self.labels if own.startswith(label)), None)
        if not whole and label in self.menu:
            return await self.pick(label)
        assert whole, f"no button “{label}” among {self.labels} under: {self.text}"
        self.result = await self.member.click(
            self.message, label=label if label in self.labels else whole
        )
        return await self._hurry()

    async def pick(self, *labels):
        """Choose from the menu: these options, or with none its first."""
        assert self.menu, f"no menu under: {self.text}"
        if not self.hasty:
            return await self._select(*labels)
        if self._select_part["max_values"] > 1 or not labels:
            while self._in_areas:
                await self._select()
            await self._select(*labels)
        else:
            assert await self._find(labels[0]), f"no {labels[0]} among {list(self.menu)}"
            if self._select_part["max_values"] > 1:
                await self._select(*labels)
            else:
                await self._select(labels[0])
                for label in labels[1:]:
                    if label not in self.menu and "Other areas" in self.labels:
                        await self.press("Other areas")
                        await self._find(label)
                    await self._select(label)
        return await (self.press("That's all") if "That's all" in self.labels else self._hurry())

    @property
    def _select_part(self):
        return next(part for part in _components(self.message) if part["type"] == 3)

    @property
    def _in_areas(self):
        return bool(self.menu) and self._select_part["placeholder"] == "Choose an area"

    async def _select(self, *labels):
        values = [self.menu[label]["value"] for label in labels or list(self.menu)[:1]]
        custom_id = self._select_part["custom_id"]
        self.result = await self.member.select(self.message, values, custom_id=custom_id)
        return self

    async def _find(self, label):
        for area in list(self.menu) if self._in_areas else ():
            if await (await self._select(area))._find(label):
                return True
            await self.press("Back")
        return label in self.menu

    async def _hurry(self):
        giving = self.hasty and "Give the order" in self.labels
        return await self.press("Give the order") if giving else self

    async def type(self, **values):
        """Fill in the dialog that the last press opened."""
        self.result = await self.member.submit_modal(self.result, values)
        return self


class Server:
    """`gm` creates games and does not play unless asked to; `ann`, `bob` and `cat` are members."""

    def __init__(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("war")
        self.gm, self.ann, self.bob, self.cat = map(self.member, ("Gem", "Ann", "Bob", "Cat"))

    def member(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    async def say(self, member, command, /, **options):
        """Use a slash command, and read its reply, which must be private."""
        result = await member.slash(self.channel, command, **options)
        assert result.ephemeral
        return text_of(result)

    async def do(self, member, command, /, **options):
        """The same, for a command that must not be refused. It goes ahead if it is warned."""
        result = await member.slash(self.channel, command, **options)
        assert result.ephemeral
        reply = text_of(result)
        if ASKS_FIRST in reply:
            asked = Panel(member, result)
            asked.message = (result.response, *result.followups)[-1]
            reply = (await asked.press("Go ahead")).text
        assert not reply.startswith("⚠️"), reply
        return reply

    async def refused(self, member, command, /, **options):
        """The same, for one that must be refused, with no trace in the channel."""
        before = len(self.posts)
        reply = await self.say(member, command, **options)
        assert reply.startswith("⚠️"), reply
        assert len(self.posts) == before
        return reply

    async def type_out(self, member, action):
        """Give an action by its slash command, with names as a player would type them."""
        campaign = await self.campaign()
        reader = Reader(campaign.game, campaign.viewer(Person(member.id, "")), campaign.roster)
        options, filled = {}, {}
        for name, field in fields_of(type(action)).items():
            value = getattr(action, name)
            if field.required or value != field.default:
                labels = {c.value: c.label for c in reader.known(type(action), field, filled)}
                words = [str(labels.get(item, item)) for item in (value if field.many else [value])]
                options[name] = ", ".join(words) if labels or field.many else value
            filled[name] = value
        return await self.do(member, action.command or "done", **options)

    async def post(self, text, author=None, **options):
        """Post as Ann, with `@bot` for a mention, and read what the bot says next, if anything."""
        before, mention = len(self.posts), self.env.bot.user.mention
        await (author or self.ann).send(self.channel, text.replace("@bot", mention), **options)
        return "\n".join(message.content for message in self.posts[before:])

    async def panel(self, member, command="status", /, **options):
        return Panel(member, await member.slash(self.channel, command, **options))

    async def create(self, ruleset, players, computers=0, **options):
        await self.do(self.gm, "game create", ruleset=ruleset, computers=computers)
        for name, value in options.items():
            await self.do(self.gm, "game options", option=name, value=str(value))
        for player in players:
            await self.do(player, "join")

    async def begin(self, ruleset, players, computers=0, **options):
        """Computers take the first seats, and then the players in this order."""
        await self.create(ruleset, players, computers, **options)
        await self.do(self.gm, "game start")

    async def wait(self, seconds=DAY):
        await self.env.advance_time(seconds)

    async def restart(self):
        await self.env.bot.close()
        await self.env.restart_bot(seeded_bot())

    @asynccontextmanager
    async def transaction(self):
        """Change the game directly. As the bot, or simcord would not wait for what it posts."""
        game_id = (await self.campaign()).id
        with self.env._bot_scope():
            async with self.env.bot.referee.transaction(game_id) as transaction:
                yield transaction
        await self.env.settle()

    async def campaign(self):
        """What is stored, for a test to choose its moves by or to check."""
        return await self.env.bot.games.find(self.guild.id, self.channel.id)

    @property
    def posts(self):
        """What the bot has said in public."""
        bot_id = self.env.backend.bot_user.id
        return [
            m for m in self.channel.history() if m.author.id == bot_id and not m.flags.ephemeral
        ]

    @property
    def dispatches(self):
        return [post for post in self.posts if post.embeds and post.content.startswith("## ")]

    @property
    def public_text(self):
        return "\n".join(map(text_of, self.posts))


def deadline_in(text):
    """The first Discord timestamp, in seconds."""
    return int(re.search(r"<t:(\d+):", text)[1])
