"""`/help` and `/rules`, built from the commands and from each game's clauses."""

from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.campaign import Campaign
from bot.client import Interaction, Margrave
from bot.manage import house_rules
from bot.messages.buttons import MAX_OPTIONS, Address, Row, key, option
from bot.messages.posts import panel_key
from cogs.common import replies
from cogs.common.presses import game_of, picked, press
from cogs.common.replies import Reply, Suggestions, private, say
from cogs.lobby.setup import GAMES
from rulesets.kernel import names
from rulesets.kernel.clauses import COMMON
from rulesets.kernel.engine.discovery import discover, ruleset_named
from rulesets.kernel.names import Choice
from rulesets.kernel.ruleset import AnyRuleset, Clause
from rulesets.kernel.text import bold, code

MAX_MENUS = 4
MAX_DIFFERENCES = 8
FROM_DAWN = "From the next dawn"
BEGINNING = (
    f"{bold('To begin:')} {code('/game create')}, everyone uses {code('/join')}, then "
    f"{code('/game start')}.\n{bold('Each day:')} {code('/status')} offers all that "
    "you can do. The map is posted when the day closes."
)


def _clauses(ruleset: AnyRuleset) -> list[Clause]:
    return [*ruleset.clauses, *COMMON]


def _choices(ruleset: AnyRuleset) -> list[Choice]:
    return [Choice(c.id, f"{c.id} {c.title}", aliases=(c.id, c.title)) for c in _clauses(ruleset)]


def _rule_menus(ruleset: AnyRuleset) -> list[Row]:
    clauses = _clauses(ruleset)
    shelves = [clauses[at : at + MAX_OPTIONS] for at in range(0, len(clauses), MAX_OPTIONS)]
    return [
        [
            discord.ui.Select(
                custom_id=key("", "rule", 0, ruleset.id, number).custom_id,
                placeholder=f"Look up a rule: {shelf[0].id} to {shelf[-1].id}",
                options=[option(f"{c.id} {c.title}", c.id) for c in shelf],
            )
        ]
        for number, shelf in enumerate(shelves[:MAX_MENUS])
    ]


def _options(ruleset: AnyRuleset, campaign: Campaign | None) -> Any:
    return campaign.options if campaign else ruleset.options.settle({})


def _pending(campaign: Campaign | None) -> house_rules.Values:
    return campaign.game.ledger.pending if campaign and campaign.game and not campaign.over else {}


def _guide(ruleset: AnyRuleset, campaign: Campaign | None) -> Reply:
    options = _options(ruleset, campaign)
    lines = [bold(ruleset.title), options.word(ruleset.guide)]
    differences = house_rules.difference_lines(options, MAX_DIFFERENCES)
    if campaign and not differences:
        lines[0] += ", by the standard rules"
    if coming := house_rules.coming_lines(options, _pending(campaign), MAX_DIFFERENCES):
        lines[:0] = [bold(FROM_DAWN), *coming, ""]
    if differences:
        lines[:0] = [bold("How this game differs from the standard"), *differences, ""]
    keys = [key("Options", "options", campaign.id), panel_key(campaign)] if campaign else []
    return say("\n".join(lines), None, *_rule_menus(ruleset), keys)


def _rule(ruleset: AnyRuleset, campaign: Campaign | None, typed: str) -> Reply:
    found = names.find(typed, _choices(ruleset), f"rule of {ruleset.title}")
    clause = next(clause for clause in _clauses(ruleset) if clause.id == found.value)
    options = _options(ruleset, campaign)
    now, coming = clause.under(options), clause.under(options.with_values(_pending(campaign)))
    lines = [bold(f"{now.id} {now.title}"), now.text]
    lines += ["", bold(FROM_DAWN), coming.text] * (coming.text != now.text)
    return say("\n".join(lines), None, *_rule_menus(ruleset))


def _games() -> Reply:
    games = discover().values()
    lines = [f"{bold(game.title)}: {game.pitch}" for game in games]
    return say("\n".join(lines), None, [key(game.title, "rule", 0, game.id) for game in games][:5])


@press("guide")
async def guide_pressed(interaction: Interaction, address: Address) -> Reply:
    campaign = await game_of(interaction, address)
    return _guide(campaign.ruleset, campaign)


@press("rule")
async def rule_picked(interaction: Interaction, address: Address) -> Reply:
    ruleset, clause = ruleset_named(address.details[0]), picked(interaction)
    campaign = await _game_of(interaction, ruleset)
    return _rule(ruleset, campaign, clause[0]) if clause else _guide(ruleset, campaign)


def _commands_of(ruleset: AnyRuleset) -> set[str]:
    return {ruleset.id, *(form.command.split()[0] for form in ruleset.forms if form.command)}


def _command_line(command: app_commands.Command[Any, ..., Any] | app_commands.Group) -> str:
    if isinstance(command, app_commands.Group):
        leaves = ", ".join(leaf.name for leaf in command.commands)
        return f"{code(f'/{command.name}')} {leaves}"
    return f"{code(f'/{command.name}')} {command.description}"


class Help(commands.Cog):
    @app_commands.command()
    @private
    async def help(self, interaction: Interaction) -> Reply:
        """How to begin, and what the commands are."""
        campaign, bot = await replies.find_game(interaction), interaction.client
        everywhere = bot.tree.get_commands(type=discord.AppCommandType.chat_input)
        known = {c.name: c for c in (*everywhere, *bot.command_sync.groups.values())}
        of_games = {name for game in discover().values() for name in _commands_of(game)}
        lines, keys = [BEGINNING], []
        if campaign:
            own = sorted(_commands_of(campaign.ruleset) & known.keys())
            lines += ["", bold(campaign.ruleset.title), *(_command_line(known[n]) for n in own)]
            keys = [key("How to play", "guide", campaign.id), panel_key(campaign)]
        common = sorted(known.keys() - of_games)
        lines += ["", bold("Every game"), *(_command_line(known[name]) for name in common)]
        return say("\n".join(lines), None, keys)

    @app_commands.command()
    @app_commands.describe(rule="One rule to look up", ruleset="Default: this channel's game")
    @app_commands.choices(ruleset=GAMES)
    @private
    async def rules(
        self, interaction: Interaction, rule: str | None = None, ruleset: str | None = None
    ) -> Reply:
        """Read how a game is played, or look up one rule."""
        rules = await _ruleset_meant(interaction, ruleset)
        if rules is None:
            return _games()
        campaign = await _game_of(interaction, rules)
        return _rule(rules, campaign, rule) if rule else _guide(rules, campaign)

    @rules.autocomplete("rule")
    async def _rules(self, interaction: Interaction, typed: str) -> Suggestions:
        rules = await _ruleset_meant(interaction, interaction.namespace.ruleset)
        return replies.suggestions(names.search(typed, _choices(rules)) if rules else ())


async def _game_of(interaction: Interaction, ruleset: AnyRuleset) -> Campaign | None:
    """This channel's, whose house rules hold if it plays that game."""
    campaign = await replies.find_game(interaction)
    return campaign if campaign and campaign.ruleset is ruleset else None


async def _ruleset_meant(interaction: Interaction, named: str | None) -> AnyRuleset | None:
    if named:
        return ruleset_named(named)
    campaign = await replies.find_game(interaction)
    return campaign.ruleset if campaign else None


async def setup(bot: Margrave) -> None:
    await bot.add_cog(Help())
