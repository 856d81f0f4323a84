"""The RQ queues. They are only hints: a job that is lost is queued again when its table is due."""

from functools import cached_property
from typing import Literal, get_args

from rq import Queue
from rq.serializers import JSONSerializer

from service.store.redis.connection import RedisClient

# "bots" and "experts" are for tables where a person is playing, and "unattended" for the rest.
QueueName = Literal["bots", "experts", "unattended", "hints", "findings", "reviews", "webhooks"]

JOB_SECONDS = 120
WAITING_JOB_TTL_SECONDS = 3600
FAILED_JOB_TTL_SECONDS = 7 * 24 * 3600


class Queues:
    def __init__(self, client: RedisClient) -> None:
        self.client = client

    @cached_property
    def by_name(self) -> dict[QueueName, Queue]:
        return {
            name: Queue(f"tapete-{name}", connection=self.client.redis, serializer=JSONSerializer)
            for name in get_args(QueueName)
        }

    def enqueue(self, name: QueueName, job_id: str, function: str, *arguments: str | int) -> None:
        """Queue a job unless one with this id still waits, so that a backlog does not grow."""
        queue = self.by_name[name]
        if self.client.redis.lpos(queue.key, job_id) is None:
            # With a pipeline of ours, RQ makes one write of it instead of two.
            pipeline = self.client.redis.pipeline()
            queue.enqueue_call(
                function,
                arguments,
                job_id=job_id,
                timeout=JOB_SECONDS,
                ttl=WAITING_JOB_TTL_SECONDS,
                result_ttl=0,
                failure_ttl=FAILED_JOB_TTL_SECONDS,
                pipeline=pipeline,
            )
            pipeline.execute()

    def depths(self) -> dict[QueueName, int]:
        return {name: queue.count for name, queue in self.by_name.items()}
