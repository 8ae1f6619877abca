import subprocess
import sys

import typer

from bot import cli


def listed(app):
    commands = typer.main.get_command(app).commands
    return {name: command.help.partition("\n\n")[0] for name, command in commands.items()}


def test_help_lists_each_command_in_its_own_words():
    assert listed(cli.build(["--help"])) == listed(cli.build()), "See bot.cli.COMMANDS"


def test_help_imports_no_game_and_no_heavy_library():
    script = "import sys; from bot import cli; cli.build(['--help']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = {"discord", "sqlalchemy", "numpy", "rulesets"}
    assert "bot.cli" in loaded and not heavy.intersection(loaded), "See bot.cli.COMMANDS"
