"""What a person would type to do what the computer would do."""

from rulesets.kernel.engine import autoplay, menus, reading
from rulesets.kernel.forms import fields_of


def next_order(campaign, seat):
    """A command and its options. Where the computer's move has no command, it is `/done`."""
    game = campaign.game
    action, options = autoplay.choose(game, seat), {}
    if not action.command:
        return "done", {}
    names = {
        "place": {place.value: place.label for place in menus.places(game, game.view(seat))},
        "seat": {number: empire.name for number, empire in campaign.roster.items()},
    }
    for name, field in fields_of(type(action)).items():
        if (value := getattr(action, name)) not in (None, ()):
            if known := names.get(field.ask.of):
                value = tuple(map(known.get, value)) if field.many else known[value]
            options[name] = reading.spell(field, value)
    return action.command, options
