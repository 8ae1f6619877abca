"""`/game`: making a game, choosing its options and starting it."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.campaign import Campaign
from bot.client import Interaction, Margrave
from bot.manage import house_rules, lobby, seating
from bot.manage.library import BUILT_IN
from bot.messages import dispatch, markup, posts
from bot.messages.buttons import Address
from cogs.common import replies
from cogs.common.channels import check_permissions
from cogs.common.presses import game_of, press
from cogs.common.replies import Reply, Suggestions, game_here, person_of, private, say, typed_part
from cogs.lobby import options as options_panel
from cogs.lobby import position, rule_sets
from cogs.lobby.library import library_of, suggest_maps
from cogs.play.panel import panel
from rulesets.kernel import calendar, names
from rulesets.kernel.context import Level
from rulesets.kernel.engine import reading
from rulesets.kernel.engine.discovery import discover, ruleset_named
from rulesets.kernel.forms import Field
from rulesets.kernel.names import Choice
from rulesets.kernel.options import Options
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.text import bold, code, count

GAMES = [app_commands.Choice(name=game.title, value=game.id) for game in discover().values()]
_COMMON = Options.fields()
_USUAL = {
    "period": ("24h", "12h", "1h", "10m", "2d", "7d"),
    "time": ("20:00", "18:00", "12:00", "08:00", "Thursday 19:00", "Mon, Wed, Fri 20:00"),
}


def _values_for(field: Field, typed: str) -> Suggestions:
    if field.ask.of == "zone":
        return replies.suggestions(names.search(typed, calendar.zones()))
    usual = [Choice(text, text) for text in _USUAL.get(field.ask.of, ())]
    usual += [Choice(choice.label, choice.label) for choice in reading.fixed_choices(field)]
    found = [choice for choice in usual if choice.label.lower().startswith(typed.strip().lower())]
    return replies.suggestions(found or [Choice(typed, typed)])


async def _start(interaction: Interaction, campaign: Campaign) -> Reply:
    person, referee = person_of(interaction), interaction.client.referee
    campaign.require_master(person)
    await check_permissions(interaction)
    await lobby.start(referee, campaign.id, person, str(interaction.id))
    return say("The game has started. Its first map is on the way.")


@press("start")
async def start_pressed(interaction: Interaction, address: Address) -> Reply:
    return await _start(interaction, await game_of(interaction, address))


@press("computer")
async def computer_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign, person = await game_of(interaction, address), person_of(interaction)
    referee = interaction.client.referee
    return panel(
        await seating.add_computers(referee, campaign.id, person, 1, str(interaction.id)), person
    )


class Setup(commands.GroupCog, group_name="game", group_description="Make and set up a game"):
    @app_commands.command()
    @app_commands.describe(
        ruleset="Which game to play",
        period="How long a day lasts, such as 24h or 30m",
        close_at="When days close, such as 20:00 or Thursday 19:00. Default: the start's time",
        zone="The time zone of close_at, such as Europe/London. Default: UTC",
        length="Days until the game ends by standings",
        computers="How many computer players to seat",
        map="A map from this server's library. Default: the game's usual one",
        rules="A preset such as quick, or a set of house rules that this server keeps",
        file="A TOML file of house rules",
        name="What to call this game, such as Autumn War",
    )
    @app_commands.choices(ruleset=GAMES)
    @private
    async def create(
        self,
        interaction: Interaction,
        ruleset: str,
        period: str | None = None,
        close_at: str | None = None,
        zone: str | None = None,
        length: int | None = None,
        computers: app_commands.Range[int, 0, 200] = 0,
        map: str = BUILT_IN,
        rules: str | None = None,
        file: discord.Attachment | None = None,
        name: str | None = None,
    ) -> Reply:
        """Make a game in this channel, with you as its game master."""
        if interaction.guild is None or interaction.channel_id is None:
            raise Refusal("Games are played in a server's channels.")
        await check_permissions(interaction)
        game, person = ruleset_named(ruleset), person_of(interaction)
        given = {"period": period, "close_at": close_at, "zone": zone, "length": length}
        typed = {option: str(value) for option, value in given.items() if value is not None}
        bot, guild_id = interaction.client, interaction.guild.id
        options: house_rules.Values = {}
        if rules:
            options |= (await rule_sets.shelf_of(interaction, game).find(typed_part(rules)))[1]
        if file:
            options |= await rule_sets.read_upload(game, file)
        options |= house_rules.read_options(game, typed)
        own = await library_of(interaction).board(map, game, bot.workers)
        channel_id = interaction.channel_id
        campaign = await lobby.create(
            bot.referee, game, guild_id, channel_id, person, options, computers, own, name
        )
        await bot.command_sync.refresh(guild_id)
        note = "You are the game master. Join if you want to play too, and start when all are in."
        return panel(campaign, person, note=f"{note} `/game options` changes the rules.")

    @app_commands.command()
    @private
    async def start(self, interaction: Interaction) -> Reply:
        """Start the game with those who have joined."""
        return await _start(interaction, await game_here(interaction))

    @app_commands.command()
    @app_commands.describe(
        option="Which option",
        value="Its new value",
        file="A TOML file of house rules, in place of this game's",
        name="A new name for this game",
    )
    @private
    async def options(
        self,
        interaction: Interaction,
        option: str | None = None,
        value: str | None = None,
        file: discord.Attachment | None = None,
        name: str | None = None,
    ) -> Reply:
        """Browse this game's options and house rules, and change them."""
        campaign = await game_here(interaction)
        if (option is None) != (value is None):
            raise Refusal(f"To change an option, give both {code('option')} and {code('value')}.")
        if sum(map(bool, (file, option, name))) > 1:
            raise Refusal(
                f"Give one of these: a {code('file')}, a {code('name')}, "
                f"or an {code('option')} and its value."
            )
        if name:
            referee = interaction.client.referee
            campaign = await lobby.rename(referee, campaign.id, person_of(interaction), name)
            return say(f"This game is now {bold(campaign.title)}.")
        if file:
            campaign.require_master(person_of(interaction))
            values = await rule_sets.read_upload(campaign.ruleset, file)
            return await rule_sets.use(interaction, campaign, values)
        if option is None or value is None:
            return await options_panel.page(interaction, campaign)
        if names.fold(typed_part(option)) == house_rules.PRESET:
            return await rule_sets.use_named(interaction, campaign, typed_part(value))
        values = house_rules.read_options(campaign.ruleset, {typed_part(option): typed_part(value)})
        topic = campaign.ruleset.options.named(typed_part(option)).ask.topic
        return await options_panel.change(interaction, campaign, values, topic)

    @app_commands.command(name="map")
    @app_commands.describe(map="A map from this server's library, or Built-in")
    @private
    async def choose_map(self, interaction: Interaction, map: str) -> Reply:
        """Play on one of your own maps. Choose it before the start."""
        campaign, person = await game_here(interaction), person_of(interaction)
        lobby.check_unstarted(campaign, person)
        bot = interaction.client
        own = await library_of(interaction).board(map, campaign.ruleset, bot.workers)
        return say(await lobby.set_map(bot.referee, campaign.id, person, own))

    @app_commands.command(name="position")
    @app_commands.describe(
        file="The sheet, filled in, as CSV or .xlsx. Leave it out to get one",
        day="The day on which play goes on. Default: 1",
    )
    @private
    async def set_position(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        day: app_commands.Range[int, 1, 1000] | None = None,
    ) -> Reply:
        """Get the map as a spreadsheet, or start from one: for a campaign that is under way."""
        return await position.position(interaction, await game_here(interaction), file, day)

    @app_commands.command()
    @app_commands.describe(
        count="How many",
        remove="Take them out instead, before the start",
        level="How well they play. Default: normal",
    )
    @private
    async def computer(
        self,
        interaction: Interaction,
        count: app_commands.Range[int, 1, 200] = 1,
        remove: bool = False,
        level: Level | None = None,
    ) -> Reply:
        """Seat computer players."""
        campaign, person = await game_here(interaction), person_of(interaction)
        referee = interaction.client.referee
        if remove:
            await seating.remove_computers(referee, campaign.id, person, count, level)
        else:
            await seating.add_computers(
                referee, campaign.id, person, count, str(interaction.id), level or "normal"
            )
        return panel(await referee.games.get(campaign.id), person)

    @app_commands.command(name="list")
    @private
    async def list_games(self, interaction: Interaction) -> Reply:
        """See this server's games."""
        lines = [_listed(campaign) for campaign, _ in await replies.visible_games(interaction)]
        return Reply("\n".join(lines) or "This server has no games. `/game create` makes one.")

    @create.autocomplete("period")
    async def _period(self, interaction: Interaction, typed: str) -> Suggestions:
        return _values_for(_COMMON["period"], typed)

    @create.autocomplete("map")
    @choose_map.autocomplete("map")
    async def _map(self, interaction: Interaction, typed: str) -> Suggestions:
        return await suggest_maps(interaction, typed, Choice("", BUILT_IN, "The game's usual map"))

    @create.autocomplete("rules")
    async def _rules(self, interaction: Interaction, typed: str) -> Suggestions:
        game = discover().get(interaction.namespace.ruleset or "")
        choices = await rule_sets.shelf_of(interaction, game).choices() if game else []
        return replies.by_name(typed, choices)

    @create.autocomplete("zone")
    async def _zone(self, interaction: Interaction, typed: str) -> Suggestions:
        return _values_for(_COMMON["zone"], typed)

    @options.autocomplete("option")
    async def _option(self, interaction: Interaction, typed: str) -> Suggestions:
        campaign = await replies.find_game(interaction)
        fields = campaign.ruleset.options.fields().values() if campaign else ()
        choices = [Choice(f.name, f.name, f.ask.help) for f in fields if f.ask.of != "file"]
        choices.append(Choice(house_rules.PRESET, house_rules.PRESET, "Several at once"))
        return replies.suggestions(names.search(typed, choices))

    @options.autocomplete("value")
    async def _value(self, interaction: Interaction, typed: str) -> Suggestions:
        if campaign := await replies.find_game(interaction):
            with suppress(Refusal):
                option = typed_part(interaction.namespace.option or "")
                if option == house_rules.PRESET:
                    shelf = rule_sets.shelf_of(interaction, campaign.ruleset)
                    return replies.by_name(typed, await shelf.choices())
                return _values_for(campaign.ruleset.options.named(option), typed)
        return []


def _listed(campaign: Campaign) -> str:
    if campaign.over:
        state = dispatch.ending(campaign) if campaign.game else "Called off."
    elif campaign.game:
        title = markup.markdown(campaign.game.summary().title, campaign.roster)
        state = f"{title}. {posts.deadline_line(campaign)}"
    else:
        state = "Open to join."
    players = count(len(campaign.seats), "empire")
    named = markup.markdown(bold(campaign.title))
    named += f", {campaign.ruleset.title}" * (campaign.title != campaign.ruleset.title)
    return f"<#{campaign.row.channel_id}> {named}, {players}. {state}"


async def setup(bot: Margrave) -> None:
    await bot.add_cog(Setup())
