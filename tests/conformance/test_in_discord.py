"""What a game gets from the bot without asking: commands, a panel and a map."""

from tests.conformance.cases import every_ruleset

OUR_OWN_BUTTONS = {"Map", "Refresh", "End the day", "Call time", "How to play", "My empire"}


@every_ruleset
async def test_three_commands_give_a_game_its_commands_a_panel_and_a_map(server, ruleset):
    await server.do(server.ann, "game create", ruleset=ruleset.id, computers=2)
    await server.do(server.ann, "join")
    await server.do(server.ann, "game start")

    picture = server.dispatches[0].attachments[0]
    assert (await picture.read()).startswith(b"\x89PNG") and picture.description
    commands = {form.command for form in ruleset.forms if form.command}
    assert commands <= set(server.ann.available_commands(server.channel))
    panel = await server.panel(server.ann)
    offered = [label for label in panel.labels if label not in OUR_OWN_BUTTONS]
    before = panel.text
    await panel.press(offered[0])
    assert panel.text != before and "⚠️" not in panel.text
