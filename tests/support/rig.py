"""The service in this process, with a clock and workers that tests drive."""

from pydantic import SecretStr

from service.commands.requests import NewSeat, NewTable
from service.players.callers import Caller
from service.queries import waiting
from service.settings import Settings
from service.store.entries import EVENTS
from service.store.redis.heartbeats import Heartbeat
from service.wiring import Service
from worker import follower
from worker.jobs import current_service

SIGNING_KEY = "5e" * 32
START = 1_800_000_000_000


class Rig:
    def __init__(self, redis_url, **settings):
        self.time = START
        self._settings = {"REDIS_URL": redis_url, "signing_key": SecretStr(SIGNING_KEY)} | settings
        self.service = self.another_process()
        self.redis = self.service.redis_client.redis
        self.restart_follower()
        self.api_since = START

    def restart_follower(self):
        live = self.service.without_archive()
        self.follower = follower.table_worker(live)
        shards = live.redis_client.shards
        self.timetable, self.changes, _ = follower.table_projections(live, self.follower, shards)
        self.changes.position.wait_ms = 1

    def another_process(self, **settings):
        """The same service with nothing in its cache."""
        service = Service(Settings(**self._settings | settings))
        service.clock.now = lambda: self.time
        return service

    def create(self, game="brisca", seats=2, key=None, **fields):
        request = NewTable(game=game, seats=seats, **fields)
        return self.service.new_tables.create(Caller(idempotency_key=key), request).id

    def join(self, table_id, name="guest", **fields):
        seated = self.service.seats.join(Caller(), table_id, NewSeat(name=name, **fields))
        return Player(self, table_id, seated)

    def start(self, game="brisca", seats=2, **fields):
        """A table with people in all the seats that have no bot."""
        table_id = self.create(game, seats, **fields)
        people = range(seats - len(fields.get("bots", ())))
        return table_id, [self.join(table_id, f"guest {number}") for number in people]

    def view(self, table_id, token=None, service=None):
        service, query = service or self.service, waiting.ViewQuery()
        return service.waiting.view(Caller(token), table_id, query)

    def play(self, players, moves=10_000):
        """Each plays its first legal action in turn. Returns the views that they were given."""
        answers = []
        while len(answers) < moves and (mover := self.to_move(players)):
            answers.append(mover.act())
        return answers

    def to_move(self, players):
        to_act = self.view(players[0].table_id).to_act
        return next((player for player in players if player.seat in to_act), None)

    def follow(self):
        """Let the follower catch up with whatever is due or has changed."""
        self.timetable.run()
        while self.service.changes.backlog()[0]:
            self.changes.run()

    def archive(self):
        """Let the archiver do all that is due, if there is a database."""
        if self.service.settings.database_url:
            for projection in follower.database_projections(self.service):
                projection.run()
            self.service.ratings.catch_up()
            follower.tidy_up(self.service)

    def work(self):
        """Run the follower and the jobs until neither has anything to do."""
        self.service.matchmaker.run()
        self.follow()
        self.archive()
        current_service.set(self.service)
        while waiting := [job for q in self.service.queues.by_name.values() for job in q.jobs]:
            for job in waiting:
                job.delete()
                job.func(*job.args)
            self.follow()
            self.archive()

    def wait(self, seconds):
        """Let time pass with the API up."""
        self.time += round(seconds * 1000)
        self.service.heartbeats.beat("api", Heartbeat(self.api_since, self.time))

    def events(self, table_id):
        """Each event's actor and type, straight from the stream."""
        entries = self.service.log.read(EVENTS, table_id)
        return [(each["actor"], each["type"]) for e in entries for each in e.hashed.envelopes()]


class Player:
    def __init__(self, rig, table_id, seated):
        self.rig, self.table_id = rig, table_id
        self.seat, self.token, self.receipts = seated.seat, seated.token, [seated.receipt]
        self.caller = Caller(self.token)

    def view(self):
        return self.rig.view(self.table_id, self.token)

    def act(self, action=None, key=None, service=None):
        action = action or self.view().legal[0].model_dump(mode="json")
        caller = Caller(self.token, key)
        answer = (service or self.rig.service).seats.act(caller, self.table_id, action, None)
        self.receipts.append(answer.receipt)
        return answer
