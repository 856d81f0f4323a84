from tests.slow.web.tabs import assert_tabs_follow_their_tables


def test_more_tabs_than_a_browser_has_connections_all_follow_their_tables(new_user, client):
    assert_tabs_follow_their_tables(new_user(), client, 7)
