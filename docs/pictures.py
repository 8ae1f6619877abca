"""Draws the README's pictures from simulated games: `python -m docs.pictures`."""

import asyncio
import io
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from bot.offline.simulation import Simulation
from rulesets.kernel.engine.discovery import ruleset_named

FOLDER = Path(__file__).with_name("pictures")
SHOWN = {
    "planets": (5, 1, 18),
    "deluxe": (5, 1, 7),
    "league": (5, 1, 9),
    "strongholds": (5, 1, 14),
    "fealty": (12, 1, 16),
}
"""Each game's players, seed and day."""
GAP = 16


def draw(game: str, players: int, seed: int, day: int) -> None:
    simulation = Simulation(ruleset_named(game), players, {"length": day + 2})
    with TemporaryDirectory() as scratch:
        asyncio.run(simulation.record(seed, Path(scratch)))
        (FOLDER / f"{game}.png").write_bytes((Path(scratch) / f"day-{day:03}.png").read_bytes())


def _screens(page: Page) -> list[Image.Image]:
    channel, screens = page.locator("#channel-timeline"), []
    panel = channel.locator("article").filter(has_text="Only you can see this").last

    def press(label: str, then: str) -> None:
        channel.get_by_role("button", name=label, exact=True).last.click()
        panel.get_by_text(then).first.wait_for()

    def keep() -> None:
        panel.scroll_into_view_if_needed()
        page.wait_for_timeout(5000)  # For the picture, and for the message to stop moving.
        screens.append(Image.open(io.BytesIO(panel.screenshot())))

    press("Open my panel", "Choose a capital")
    press("Pick the rest for me", "Suggest")
    keep()
    press("Attack", "Back")
    keep()
    press("Back", "Suggest")
    press("Suggest", "The computer suggests")
    keep()
    return screens


def photograph_panel() -> None:
    """League's demo at a phone's width: the panel, a choice of place, and a suggested day."""
    command = [sys.executable, "-c", "from bot.cli import main; main()", "demo", "league"]
    with (
        subprocess.Popen([*command, "--no-browser"], stdout=subprocess.PIPE, text=True) as demo,
        sync_playwright() as playwright,
    ):
        try:
            assert demo.stdout
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 390, "height": 1400})
            page.goto(re.findall(r"http://127\.0\.0\.1\S+", demo.stdout.readline())[0])
            screens = _screens(page)
        finally:
            demo.terminate()
    step, height = screens[0].width + GAP, max(screen.height for screen in screens)
    sheet = Image.new("RGBA", (step * len(screens) - GAP, height))
    for number, screen in enumerate(screens):
        sheet.paste(screen, (step * number, 0))
    sheet.save(FOLDER / "panel.png", optimize=True)


if __name__ == "__main__":
    for name, moment in SHOWN.items():
        draw(name, *moment)
    photograph_panel()
