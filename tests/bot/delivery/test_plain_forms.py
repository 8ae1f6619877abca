from bot.delivery.plain_forms import plainer
from bot.messages.buttons import key
from bot.messages.posts import Post

LINES = [f"Line {number} of a long day's news." for number in range(120)]
EMBED = {"description": "\n".join(LINES), "fields": [{"name": "Standings", "value": "Ann leads"}]}
DISPATCH = Post("## Day 2", embed=EMBED, keys=(key("Open", "panel", 1),), picture=3, pings=(7,))


def test_every_plainer_form_fits_a_message_and_keeps_every_word():
    post, forms = DISPATCH, 0
    while plain := plainer(post, []):
        post, forms = plain, forms + 1
        said = f"{post.content}\n{post.text_file}".split("\n")
        assert len(post.content) <= 2000
        assert {"## Day 2", *LINES, "**Standings**", "Ann leads"} <= {*said}
    assert forms == 4 and not (post.embed or post.keys or post.picture) and "<@7>" in post.content


def test_only_the_part_that_discord_names_is_given_up():
    post = plainer(DISPATCH, ["components.0.components.0.label"])
    assert (post.embed, post.picture, post.keys) == (EMBED, 3, ())
    assert "/status" in post.content
