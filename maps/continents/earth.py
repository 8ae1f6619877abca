"""The world for a game without ships: its land, in continents, joined by crossings."""

from msgspec.structs import replace

from maps.atlas import Atlas, Group
from maps.continents.worlds import links_of, relinked
from maps.earth.world import WORLD
from maps.importers.imported_map import pair
from rulesets.kernel.board import CONTINENT, COUNTRIES

_CONTINENTS = {
    "North America": ((1230, 1130), "ALA WCA ECA WUS CUS EUS MEX PAN WIN GRL HAW"),
    "South America": ((560, 2200), "COL PER AMA BRA ARG"),
    "Europe": ((1270, 720), "ICE BRI SPA FRA GER ITA BAL EEU SCA FIN UKR RUS CAU"),
    "Africa": ((1700, 2050), "ALG LIB EGY WAF NIG SUD ETH CON EAF ANG SAF MAD"),
    "Asia": (
        (2760, 1720),
        "URA SIB YAK KAM KAZ TUR SYR ARA IRA INS IND BUR ICH TIB XIN MON NCH SCH MAN JAP",
    ),
    "Oceania": ((3060, 2330), "PHI BOR SUM NGU WAU EAU NZE FIJ CAR"),
}
"""Where each name is written, and the regions."""
_CROSSINGS = """
ALA-KAM ECA-GRL GRL-ICE ICE-BRI ICE-SCA BRI-FRA BRI-SCA GER-SCA SPA-ALG ITA-LIB BAL-TUR ARA-ETH
EAF-MAD SAF-MAD BRA-WAF EUS-WIN WIN-COL MEX-HAW MAN-JAP KAM-JAP SCH-PHI ICH-SUM SUM-BOR BOR-PHI
BOR-NGU SUM-WAU NGU-EAU NGU-CAR CAR-FIJ FIJ-NZE EAU-NZE
"""
_COUNTRIES = {
    "WCA ECA": "Canada",
    "WUS CUS EUS": "USA,United States",
    "WIN": "Cuba,Caribbean",
    "COL": "Venezuela",
    "ARG": "Chile",
    "BRI": "UK,United Kingdom,Great Britain,England,Scotland,Wales,Ireland",
    "SPA": "Portugal,Iberia",
    "BAL": "Greece,Serbia,Bulgaria",
    "EEU": "Poland",
    "SCA": "Sweden",
    "ARA": "Saudi Arabia",
    "IRA": "Iran",
    "BUR": "Myanmar",
    "ICH": "Vietnam,Thailand",
    "NCH SCH": "China",
    "MAN": "Korea",
    "SUM BOR": "Indonesia",
    "WAU EAU": "Australia",
    "EAF": "Kenya,Tanzania",
}
"""What else people call these regions, beside the countries that the sketch gives them."""


def overland(world: Atlas) -> Atlas:
    also = {site.id: list(site.countries) for site in WORLD.lands}
    for regions, names in _COUNTRIES.items():
        for region in regions.split():
            also[region].append(names)
    places = {
        region: replace(
            world.board[region], traits={CONTINENT: name, COUNTRIES: ",".join(also[region])}
        )
        for name, (_, regions) in _CONTINENTS.items()
        for region in regions.split()
    }
    links = links_of(places) | {pair(*ends.split("-")) for ends in _CROSSINGS.split()}
    groups = {name: Group(at) for name, (at, _) in _CONTINENTS.items()}
    return replace(relinked(world, places, links), groups=groups)
