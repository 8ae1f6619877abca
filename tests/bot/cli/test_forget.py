import asyncio

from models.upgrade import upgrade
from tests.support.postgres import on_both
from tests.support.table import Host


def with_host(url, work):
    async def run():
        host = Host(url)
        await upgrade(host.database)
        try:
            return await work(host)
        finally:
            await host.database.close()

    return asyncio.run(run())


@on_both
def test_the_host_forgets_somebody_by_id_and_never_by_name_alone(
    margrave, database_url, with_hills
):
    game_id = with_host(database_url, lambda host: host.begin("hills"))

    def seats():
        campaign = with_host(database_url, lambda host: host.games.get(game_id))
        return [(seat.user_id, seat.name) for seat in campaign.seats]

    (user, name), *others = before = seats()
    assert margrave(f"forget 987654321 {name}")[:2] == (0, "No game knows that id\n")
    assert seats() == before
    assert margrave(f"forget {user} {name}")[:2] == (0, "Removed them from 1 game\n")
    assert seats() == [(None, "Empire 1"), *others]


def test_a_missing_database_is_named_and_not_made(margrave, database_url, tmp_path):
    status, _, err = margrave("forget 1 Ann")
    assert status == 2 and "no database" in err and not list(tmp_path.glob("*.db"))
