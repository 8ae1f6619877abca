"""How much may be imported. Each limit is checked before the work that it guards."""

from rulesets.kernel.refusal import Refusal

MEGABYTE = 2**20
UPLOAD = 100 * MEGABYTE
"""All the files together, and any one of them unpacked."""
UNPACKED = 500 * MEGABYTE
ZIP_ENTRIES = 30_000
ZIP_NESTING = 3
NESTING = 64
"""Of JSON and XML."""
PIXELS = 64_000_000
REGIONS = 6_000
BORDERS = 60_000
CORNERS = 4_000_000


def check_upload(size: int) -> None:
    if size > UPLOAD:
        raise Refusal(
            f"That is {size / MEGABYTE:,.0f} MB, and the limit is {UPLOAD // MEGABYTE} MB. "
            "Send only the files that hold the map's shapes and borders."
        )


def check_regions(count: int) -> None:
    if count > REGIONS:
        raise Refusal(f"This map has {count:,} regions, and the limit is {REGIONS:,}.")


def check_borders(count: int) -> None:
    if count > BORDERS:
        raise Refusal(f"This map has {count:,} borders, and the limit is {BORDERS:,}.")


def check_corners(count: int) -> None:
    if count > CORNERS:
        raise Refusal(
            f"This map's outlines have over {CORNERS:,} corners, which is the limit. "
            "Simplify them, and try again."
        )
