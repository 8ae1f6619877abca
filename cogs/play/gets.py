"""Rolling for regions in Planets: `/roll`, or a post that mentions or answers the bot."""

import re
from contextlib import suppress

import discord
from cachetools import LRUCache
from discord.ext import commands

from bot.campaign import Campaign, Person
from bot.client import Interaction, Margrave
from bot.manage import founding, seating
from bot.messages import buttons, markup
from bot.messages.buttons import Address, Key
from bot.referee.referee import Order, Referee, Ruling
from cogs.common import answered, forms, submit
from cogs.common.presses import game_of, press
from cogs.common.replies import Reply, person_of, warning
from cogs.play import join_posts
from rulesets.kernel.engine import menus
from rulesets.kernel.engine.discovery import discover
from rulesets.kernel.names import fold
from rulesets.kernel.prompts import fingerprint
from rulesets.kernel.refusal import GAME_OVER, Refusal
from rulesets.kernel.ruleset import Reading
from rulesets.kernel.text import bold, clean, code

TALK = "💬"
"""The reaction that says a mention was seen, and taken for talk."""
PLAYERS_REMEMBERED = 10_000
LONGEST_LIVE_TURN = 15
"""In minutes."""


def _own_roles(post: discord.Message, me: discord.Member) -> list[discord.Role]:
    """Those that a post mentions, of the roles that Discord's list offers under the bot's name."""
    return [
        role
        for role in post.role_mentions
        if role == me.guild.self_role or role.name in (me.name, me.display_name)
    ]


def _words_of(post: discord.Message, campaign: Campaign) -> str:
    assert post.guild is not None
    ours = [f"<@!?{post.guild.me.id}>", *(r.mention for r in _own_roles(post, post.guild.me))]
    text = campaign.with_empires_named(re.sub("|".join(ours), " ", post.content))
    return "\n".join(map(clean, text.splitlines())).strip()


def _read(words: str, campaign: Campaign, person: Person) -> Reading | None:
    read_post = campaign.ruleset.read_post
    assert read_post is not None
    view = campaign.started().view(campaign.viewer(person))
    return read_post(view, words, menus.empires(campaign.roster))


async def _play(
    referee: Referee, game_id: int, post_id: int, person: Person, words: str, meant: str
) -> Ruling:
    """`meant` is the fingerprint of the action that the words came to before the lock."""

    def order(campaign: Campaign) -> Order:
        reading = _read(words, campaign, person)
        if reading is None or fingerprint(reading.action) != meant:
            raise Refusal("That post or the map has just changed, so nothing was done. Post again.")
        return submit.order_of(campaign, person, None, reading.action)

    return await referee.act(game_id, str(post_id), order)


async def _reply(post: discord.Message, campaign: Campaign | None, text: str, *keys: Key) -> None:
    """In a live game it goes once its turn is surely over, which leaves the rolls and the maps."""
    with suppress(discord.Forbidden, discord.NotFound):
        words = markup.fit([text], markup.MESSAGE_LIMIT)
        reply = await post.reply(words, view=buttons.layout(keys))
        if campaign and campaign.game and campaign.options.period <= LONGEST_LIVE_TURN:
            await reply.delete(delay=60 * campaign.options.period)


@press("post")
async def reading_pressed(interaction: Interaction, address: Address) -> Reply | None:
    campaign, person = await game_of(interaction, address), person_of(interaction)
    author, post_id, period, meant = address.details
    if person.id != int(author):
        raise Refusal("Only the author of that post can press this.")
    campaign.require_period(int(period))
    question = interaction.message
    assert question is not None
    try:
        post = await question.channel.fetch_message(int(post_id))
    except discord.NotFound:
        raise Refusal("That post has been deleted, so nothing was done.") from None
    words = _words_of(post, campaign)
    ruling = await _play(interaction.client.referee, campaign.id, post.id, person, words, meant)
    with suppress(discord.Forbidden, discord.NotFound):
        await question.delete()
    await answered.clear(interaction.client, campaign, ruling)
    return None if any(event.posted for event in ruling.events) else Reply(submit.result(ruling))


class Gets(commands.Cog):
    def __init__(self, bot: Margrave) -> None:
        self.bot = bot
        self._told_of_pings = LRUCache[tuple[int, int], int](PLAYERS_REMEMBERED)
        """By game and player, the dice period in which they were last told."""

    @commands.Cog.listener()
    async def on_message(self, post: discord.Message) -> None:
        guild = post.guild
        if post.author.bot or guild is None or post.is_system():
            return
        named = bool(re.search(f"<@!?{guild.me.id}>", post.content) or _own_roles(post, guild.me))
        above = post.reference and post.reference.resolved
        ours = above if isinstance(above, discord.Message) and above.author == guild.me else None
        if not named and not ours:
            return
        campaign = await self.bot.games.find(guild.id, post.channel.id)
        if not named and not (campaign and campaign.ruleset.read_post):
            return
        with self.bot.limiter.serving():
            try:
                self.bot.limiter.admit(post.author.id)
            except Refusal as refusal:
                if named:
                    await _reply(post, campaign, warning(refusal, campaign))
                return
            try:
                taken = await self._take(post, campaign, ours)
            except Refusal as refusal:
                await _reply(post, campaign, warning(refusal, campaign))
                return
            if named and not taken:
                with suppress(discord.HTTPException):
                    await post.add_reaction(TALK)

    async def _take(
        self, post: discord.Message, campaign: Campaign | None, above: discord.Message | None
    ) -> bool:
        """False if the post was only talk."""
        if campaign is None:
            raise Refusal(f"There is no game in this channel. {code('/help')} says how to begin.")
        person = Person(post.author.id, clean(post.author.display_name))
        if not post.content:
            return await self._unreadable(post, campaign, person, above)
        words = _words_of(post, campaign)
        if fold(words) in ("", "help"):
            await _reply(post, campaign, markup.markdown(_how_to(campaign, person)))
            return True
        ordered = "\n".join(filter(join_posts.ORDER.match, words.splitlines()))
        if campaign.ruleset.read_post is None:
            if ordered:
                title = campaign.ruleset.title
                raise Refusal(f"{title} takes no orders by post. Use {code('/status')}.")
            return False
        if joined := await self._join(post, campaign, person, words):
            if joined.game and ordered:
                await self._roll(post, joined, person, words)
            return True
        if campaign.over or not campaign.game or not campaign.viewer(person):
            if ordered and "?" not in words:
                raise _why_no_roll(campaign)
            return False
        return await self._roll(post, campaign, person, words)

    async def _unreadable(
        self,
        post: discord.Message,
        campaign: Campaign,
        person: Person,
        above: discord.Message | None,
    ) -> bool:
        """Discord withholds the text of a post that does not ping the bot itself."""
        assert post.guild is not None
        me = post.guild.me
        if _own_roles(post, me):
            await _reply(
                post,
                campaign,
                f"That mentions my role, so Discord hides its text from me and nothing was done. "
                f"Pick the {me.mention} that has a picture, or reply to this message.",
            )
            return True
        game, who = campaign.game, (campaign.id, person.id)
        # It may well be chat, so only a player who has yet to roll is told, and only once a day.
        due = game and above and above.attachments and campaign.viewer(person) in game.awaited()
        if game and due and self._told_of_pings.get(who) != game.ledger.period:
            self._told_of_pings[who] = game.ledger.period
            await _reply(
                post,
                campaign,
                "If that was a roll, I could not see it: Discord shows me a reply only when its @ "
                "ping is on. Turn that on, or mention me.",
            )
        return False

    async def _join(
        self, post: discord.Message, campaign: Campaign, person: Person, words: str
    ) -> Campaign | None:
        """The game with the author in it, if the post asks for a seat."""
        if campaign.over or (campaign.game and seating.is_playing(campaign, person)):
            return None
        starts = await founding.starts(self.bot.games, campaign)
        wishes = join_posts.wishes_in(words, starts, campaign.ruleset.races(campaign.options))
        if wishes is None:
            return None
        try:
            return await seating.join(self.bot.referee, campaign.id, person, wishes, str(post.id))
        except seating.Full as full:
            offer = f" {code('/join')} offers a seat that has no player."
            raise Refusal(str(full) + offer * bool(seating.seats_on_offer(campaign))) from None

    async def _roll(
        self, post: discord.Message, campaign: Campaign, person: Person, words: str
    ) -> bool:
        reading = _read(words, campaign, person)
        if reading is None:
            return False
        meant = fingerprint(reading.action)
        view = campaign.started().view(campaign.viewer(person))
        waste = None if reading.obstacle else campaign.ruleset.warning(view, reading.action)
        if reading.doubt is None and not waste:
            await _play(self.bot.referee, campaign.id, post.id, person, words, meant)
            return True
        if reading.obstacle:
            raise Refusal(f"I read that as “{reading.summary}”. {reading.obstacle}")
        period = campaign.started().ledger.period
        details = person.id, post.id, period, meant
        agree = buttons.key(reading.verb, "post", campaign.id, *details, style="primary")
        asked = " ".join(
            map(str, filter(None, [f"{bold(reading.summary)}?", reading.doubt, waste]))
        )
        await _reply(post, campaign, markup.markdown(asked, campaign.roster), agree)
        return True


def _how_to(campaign: Campaign, person: Person) -> str:
    manuals = f"{code('/help')} lists the commands, and {code('/rules')} the rules."
    if campaign.ruleset.read_post is None or campaign.over:
        return manuals
    if not campaign.viewer(person):
        return f"{join_posts.HOW} {manuals}"
    return f"Mention me with an order, like {code('fill north, then attack')} and a name. {manuals}"


def _why_no_roll(campaign: Campaign) -> Refusal:
    if campaign.over:
        return Refusal(GAME_OVER)
    campaign.started()
    return Refusal(f"You are not a player in this game. {join_posts.HOW}")


async def setup(bot: Margrave) -> None:
    await bot.add_cog(Gets(bot))
    every_form = (form for ruleset in discover().values() for form in ruleset.forms)
    roll = forms.group_of("roll", "Roll for regions in Planets", every_form)
    bot.tree.add_command(roll, override=True)
