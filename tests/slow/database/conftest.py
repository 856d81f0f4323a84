from tests.quick.conftest import database_url, no_waiting_for_the_disk  # noqa: F401
from tests.quick.database.conftest import club, open_club  # noqa: F401
