import os
import re
import shutil
import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PAGE_TIMEOUT = 120_000
# A job that a script starts in the background ignores Ctrl-C, and so do its children.
AS_IN_A_TERMINAL = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="no chromium on the PATH"
)


@pytest.fixture
def demo_url(database_url, tmp_path):
    command = [sys.executable, "-c", f"{AS_IN_A_TERMINAL}; from bot.cli import main; main()"]
    command += ["demo", "--no-browser", "--option", "length=9"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            yield re.search(r"http://127\.0\.0\.1\S+", demo.stdout.readline())[0]
        finally:
            demo.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
            try:
                demo.wait(60)
            finally:
                demo.kill()  # Or a demo that will not stop holds up the whole run.
    assert not (tmp_path / "margrave.db").exists(), "the demo opened the host's own database"


def test_a_day_of_the_demo_is_played_in_a_browser(demo_url):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = browser.new_page(viewport={"width": 390, "height": 844})
        page.set_default_timeout(PAGE_TIMEOUT)
        page.goto(demo_url)
        channel = page.locator("#channel-timeline")

        def press(label):
            channel.get_by_role("button", name=label, exact=True).last.click()

        def see(text):
            expect(channel.get_by_text(text).last).to_be_visible(timeout=PAGE_TIMEOUT)

        see("Planets · Day 1 of 9")
        expect(channel.get_by_role("button", name="Open my panel")).to_be_in_viewport()
        expect(channel.get_by_alt_text("Day 1")).to_be_in_viewport()
        assert "Join" not in channel.inner_text()
        press("Open my panel")
        see("Your Empire (YE)")
        for _ in range(2):  # The second time, the menu must have forgotten the first.
            channel.get_by_role("combobox").filter(has_text="More…").click()
            channel.get_by_role("option").first.click()
            press("Back")
        press("Expand")
        press("Give the order")
        see("You rolled")
        press("End the day")
        see("Planets · Day 2")
        picture = channel.get_by_alt_text("Day 2").last
        picture.scroll_into_view_if_needed()
        expect(picture).to_have_js_property("naturalWidth", 2048, timeout=PAGE_TIMEOUT)
        page.locator("#channel-composer-input").fill("@Margrave we dig in and defend")
        page.keyboard.press("Enter")
        see(re.compile(r"Your Empire.*\d{8}.*Defend", re.DOTALL))
        browser.close()
