from tests.slow.web.conftest import browser, client, new_user, seeds, shared_users, user

__all__ = ["browser", "client", "new_user", "seeds", "shared_users", "user"]
