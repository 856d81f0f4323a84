"""Names that look alike, on the page."""

from domain.names import BLANK, TO_LATIN, skeleton
from tests.quick.api.test_names import LOOK_ALIKES


def saved_player(user):
    return user.page.evaluate("JSON.parse(localStorage['tapete.player'] ?? null)")


def forgive_refusals(user, *statuses):
    """A device learns that it is signed out by being refused."""
    user.leave_the_screen()
    refused = [f"status of {status} " for status in statuses]
    user.errors[:] = [each for each in user.errors if not any(map(each.__contains__, refused))]


def test_the_page_tells_names_apart_as_the_server_does(user):
    def call(function, *arguments):
        run = "async ([f, all]) => (await import('/static/js/names.js'))[f](...all)"
        return user.page.evaluate(run, [function, arguments])

    for seats, shown in LOOK_ALIKES:
        sitters = [{"name": s.name, "bot": s.bot, "player": s.player} for s in seats]
        assert call("labels", sitters, {"guest": "guest", "player": "player"}) == [*shown]
    every = "".join([*map(chr, TO_LATIN), *filter(BLANK.match, map(chr, range(0xE1000)))])
    assert call("skeleton", every) == skeleton(every)
