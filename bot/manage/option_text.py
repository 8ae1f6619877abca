"""A game's options as people type and read them."""

from collections.abc import Mapping
from typing import Any

import msgspec

from rulesets.kernel.engine import reading
from rulesets.kernel.refusal import Refusal
from rulesets.kernel.ruleset import AnyRuleset
from rulesets.kernel.text import code


def read_options(ruleset: AnyRuleset, typed: Mapping[str, str]) -> dict[str, Any]:
    fields = [(ruleset.options.named(name), text) for name, text in typed.items()]
    for field, _ in fields:
        if field.ask.of == "file":
            upload = code(f"/{ruleset.id} {field.name}")
            raise Refusal(f"The option {field.name} is a file. Upload it with {upload}.")
    return {field.name: msgspec.to_builtins(reading.read(field, text)) for field, text in fields}
