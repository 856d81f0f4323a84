"""Whether everything that tells of a result tells the same one, once every table has ended."""

from collections import Counter, defaultdict

from tests.support.client import Viewer, ok

OUTCOME = ("ending", "winners", "forfeited", "scores", "ended_at", "rated")


def disagreements(client, posted):
    """`posted` is what the webhook was given, in any order and with any repeats."""
    listed, fed = {row["id"]: row for row in client.listing(limit=200)}, feed(client)
    hooked = {each["table"]: each for each in sorted(posted, key=lambda each: each["revision"])}
    for table_id in sorted({*listed, *fed, *hooked}):
        table, results = Viewer(client, table_id), fed.get(table_id, [])
        if (revisions := [each["revision"] for each in results]) != [*range(len(results) or 1)]:
            yield f"disagreed: {table_id} has the revisions {revisions} in the feed"
            continue
        view, last = table.view(), hooked.get(table_id)
        pairs = {
            "view": (view, results[-1]),
            "listing": (listed.get(table_id), results[-1]),
            "webhook": (last if last and last["revision"] == revisions[-1] else None, results[-1]),
            "replay": (table.replay(view["seq"]), results[-1]),
        }
        for name, (shown, result) in pairs.items():
            if (told := shown and _outcome(shown)) != _outcome(result):
                yield f"disagreed: {name} of {table_id} has {told}, the feed {_outcome(result)}"
    yield from _miscounted_ratings(client, fed)


def feed(client):
    """Every result, by table."""
    results, page = defaultdict(list), {"cursor": "0"}
    while (page := ok(client.get("/v1/results", params={"after": page["cursor"]})))["results"]:
        for each in page["results"]:
            results[each["table"]].append(each)
    return dict(results)


def ratings(client, fed):
    """By player and then by game, for all who are in a result and have not been erased."""
    players = {seat["player"] for results in fed.values() for seat in results[-1]["seats"]}
    answers = {each: client.get(f"/v1/players/{each}") for each in players - {None}}
    return {each: ok(got)["ratings"] for each, got in answers.items() if got.status_code != 404}


def _miscounted_ratings(client, fed):
    counted = defaultdict(Counter)
    for *_, result in fed.values():
        for seat in result["seats"] if result["rated"] and result["winners"] else ():
            counted[seat["player"]][result["game"], "games"] += 1
            counted[seat["player"]][result["game"], "wins"] += seat["side"] in result["winners"]
    for player, by_game in ratings(client, fed).items():
        rated = Counter({(g, n): by_game[g][n] for g in by_game for n in ("games", "wins")})
        if rated != counted[player]:
            yield f"disagreed: ratings of {player} have {+rated}, the feed {+counted[player]}"


def _outcome(shown):
    seats = [(seat["side"], seat["player"], seat["left"]) for seat in shown["seats"]]
    return {name: shown.get(name) for name in OUTCOME} | {"seats": seats}
