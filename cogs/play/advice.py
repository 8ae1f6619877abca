"""The rules advise by command, since they cannot know where they are read. A panel has buttons."""

import re
from collections.abc import Mapping, Sequence

from bot.messages import markup
from rulesets.kernel.forms import Done
from rulesets.kernel.prompts import Prompt
from rulesets.kernel.text import Roster, bold

_COMMAND = re.compile(r"`/([a-z]+(?: [a-z]+)*)(?: \w+:[^`]*)?`")


def button_names(
    prompts: Sequence[Prompt], rare: Sequence[Prompt], roster: Roster
) -> dict[str, str]:
    """For each command, the first button that does the same, in Markdown."""
    names = {"map": "**Map**"}
    for prompt in sorted(prompts, key=rare.__contains__):
        name = bold(prompt.label) + " (under More…)" * (prompt in rare)
        command = "done" if prompt.form is Done else prompt.form.command
        names.setdefault(command, markup.markdown(name, roster))
    return names


def by_button(markdown: str, names: Mapping[str, str]) -> str:
    return _COMMAND.sub(lambda found: names.get(found[1], found[0]), markdown)
