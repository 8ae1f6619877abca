"""The rules advise by command, since they cannot know where they are read. A panel has buttons."""

import re
from collections.abc import Mapping, Sequence

from bot.messages import markup
from rulesets.kernel.forms import Done
from rulesets.kernel.prompts import Prompt
from rulesets.kernel.text import Roster, bold

_COMMAND = re.compile(r"`/([a-z]+(?: [a-z]+)*)(?: \w+:[^`]*)?`")


def button_names(
    prompts: Sequence[Prompt], rare: Sequence[Prompt], advised: Sequence[Prompt], roster: Roster
) -> dict[str, str]:
    """For each command, the first button that does the same, in Markdown. Where the panel has none
    just now, it is the one of `advised`."""
    names = {"map": "**Map**", "status": "This panel", "orders": "This panel"}
    shown = {str(prompt.label): prompt in rare for prompt in prompts}
    for prompt in (*sorted(prompts, key=rare.__contains__), *advised):
        notes = ["under More…"] * shown.get(str(prompt.label), prompt.rare)
        notes += ["when offered"] * (str(prompt.label) not in shown)
        name = bold(prompt.label) + f" ({', '.join(notes)})" * bool(notes)
        command = "done" if prompt.form is Done else prompt.form.command
        names.setdefault(command, markup.markdown(name, roster))
    return names


def by_button(markdown: str, names: Mapping[str, str]) -> str:
    return _COMMAND.sub(lambda found: names.get(found[1], found[0]), markdown)
