from contextlib import closing

from cli.server.data_folder import DataFolder
from service.store.sql.database import Database


def test_the_database_is_made_in_its_folder_whatever_that_is_called(tmp_path):
    (folder := tmp_path / "my games 100%20?#ñ").mkdir()
    with closing(Database(DataFolder(folder).database_url)) as database, database.write():
        assert (folder / "tapete.db").stat().st_size
    assert list(tmp_path.iterdir()) == [folder]
