"""A wall clock that a test can set, for the real processes that are started with its `env`."""


class WallClock:
    def __init__(self, folder):
        self._file = folder / "clock"
        self.env = {"CLOCK_FILE": str(self._file)}
        self.set(0)

    def step(self, seconds):
        self.set(int(self._file.read_text()) + seconds)

    def set(self, seconds_fast):
        draft = self._file.with_suffix(".new")
        draft.write_text(str(seconds_fast))
        draft.replace(self._file)
