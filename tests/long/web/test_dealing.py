from domain.games import GAMES
from tests.support.client import ok


def test_the_browser_deals_as_the_server_does_at_every_kind_of_table(user, client):
    tables = [
        client.start(game, seats, range(seats), rules=rules, options=options)
        for game, seats, rules, options in [
            ("brisca", 3, "house", {"target": 1, "deck": 48}),
            ("brisca", 6, "traditional", {"target": 2}),
            ("brisca", 2, "traditional", {"target": 1}),
            ("escoba", 5, "house", {"rounds": 2, "deck": 36}),
            ("truco", 6, "house", {"target": 3}),
        ]
    ]
    tables.append(shuffled := client.start("dedo_cagado", 5, rules="traditional"))
    for player in shuffled.players.values():
        ok(player.act({"type": "shuffle"}))
        shuffled.on_turn().move()
    ok(shuffled.on_turn().act({"type": "shuffle"}))
    shuffled.play_out()
    assert {table.view()["game"] for table in tables} == set(GAMES)
    verify = "async record => (await import('/static/js/audit/checks.js')).verify({ record })"
    for table in tables:
        table.wait_for(lambda view: view["status"] == "finished")
        checks = user.page.evaluate(verify, ok(table.get("/record")))
        passed = {check["name"] for check in checks if check["ok"]}
        assert passed >= {"commitment", "deal", "chain"}, checks
