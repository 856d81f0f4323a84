from tests.slow.web.conftest import browser, client, friend, new_user, seeds, shared_users, user

__all__ = ["browser", "client", "friend", "new_user", "seeds", "shared_users", "user"]
