"""Filling in a form at random, as far as it lets a person, and sending that to the server."""

from tests.slow.web.browser_user import script
from tests.support.client import ok


def accepted_fillings(user, client, selector, times):
    """Each must be accepted. What it makes is closed again."""
    user.find(f"{selector} summary").wait_for()
    player = user.page.evaluate("async () => (await import('/static/js/storage.js')).savedPlayer()")
    headers = {"Authorization": f"Bearer {player['token']}"}
    asked = {"selector": selector, "times": times, "seed": user.seeds.randrange(1, 2**30)}
    posts = user.page.evaluate(script("fill_at_random.js"), asked)
    for post in posts:
        answer = client.post(post["path"], json=post["body"], headers=headers)
        assert answer.status_code == 201, (post, answer.text)
        made = f"{post['path']}/{answer.json()['id']}"
        if post["path"].endswith("tables"):
            ok(client.delete(made, headers=headers))
        else:
            ok(client.post(f"{made}/cancel", json={"reason": "Done"}, headers=headers))
    return [post["body"] for post in posts]
