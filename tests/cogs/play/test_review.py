from cogs.play.review import in_words
from rulesets.kernel.engine.menus import Reader
from rulesets.kernel.text import plain
from rulesets.shared.pacts import Propose


async def test_a_suggested_order_names_the_other_empire_as_a_player_would(server):
    await server.begin("planets", [server.ann, server.bob])
    campaign = await server.campaign()
    said = in_words(Reader(campaign.game, 1, campaign.roster), Propose(2))
    assert plain(said, campaign.roster) == "Offer a pact: Bob."
