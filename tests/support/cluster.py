"""A real Redis Cluster of three primaries on loopback, and a Redis of its own for the queue."""

from contextlib import ExitStack

from redis import Redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from tests.support.ports import free_ports
from tests.support.servers import RedisServer, wait_until

PRIMARIES = 3


class Node(RedisServer):
    def __init__(self, folder, port, bus_port, *more):
        self.port, self.bus_port = port, bus_port
        config = {
            "bind": "127.0.0.1",
            "port": port,
            "cluster-port": bus_port,
            "cluster-enabled": "yes",
            "cluster-require-full-coverage": "no",
            "repl-diskless-sync-delay": 0,
        }
        super().__init__(folder, *(w for n, v in config.items() for w in (f"--{n}", str(v))), *more)
        self.redis = Redis.from_url(self.url, protocol=2, decode_responses=True)

    def cluster(self, *words):
        return self.redis.execute_command("CLUSTER", *words)

    def is_primary(self):
        return self.redis.info("replication")["role"] == "master"

    def is_serving(self):
        return "cluster_state:ok" in self.cluster("INFO") and self.knows_every_slot()

    def knows_every_slot(self):
        return f"cluster_slots_assigned:{REDIS_CLUSTER_HASH_SLOTS}" in self.cluster("INFO")


class ReplicatedCluster:
    """A Cluster whose primaries each have a replica, which takes over within a few seconds."""

    def __init__(self, folder):
        quick = "--cluster-node-timeout", "1500"
        self._cluster, ports = Cluster(folder, *quick), free_ports(2 * PRIMARIES)
        self._replicas = [
            Node(folder / f"replica-{number}", ports[number], ports[PRIMARIES + number], *quick)
            for number in range(PRIMARIES)
        ]
        self.pairs = list(zip(self._cluster.nodes, self._replicas, strict=True))
        self.nodes, self.queue = self._cluster.nodes + self._replicas, self._cluster.queue
        seeds = ",".join(f"127.0.0.1:{node.port}" for node in self.nodes)
        self.settings = self._cluster.settings | {"REDIS_URL": f"redis://{seeds}"}

    def __enter__(self):
        with ExitStack() as stack:
            stack.enter_context(self._cluster)
            for replica in self._replicas:
                stack.enter_context(replica)
                for node in self._cluster.nodes:
                    replica.cluster("MEET", "127.0.0.1", node.port, node.bus_port)
            for node in self.nodes:  # At SIGTERM a primary would wait for its replica.
                stack.callback(node.kill)
            for primary, replica in self.pairs:
                wait_until(replica.is_serving)
                replica.cluster("REPLICATE", primary.cluster("MYID"))
            wait_until(self.is_settled)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        return self._stack.__exit__(*error)

    def is_settled(self):
        """Every node knows of three sound replicas, and each of those is in step."""
        links = [node.redis.info("replication").get("master_link_status") for node in self.nodes]
        maps = [node.cluster("NODES") for node in self.nodes]
        is_agreed = all(each.count("slave ") == PRIMARIES and "fail" not in each for each in maps)
        return links.count("up") == PRIMARIES and is_agreed

    def pair_holding(self, table_id):
        """Its primary, and then its replica."""
        (pair,) = (each for each in self.pairs if each[0].redis.keys(f"*:events:{table_id}"))
        return sorted(pair, key=Node.is_primary, reverse=True)


class Cluster:
    """`settings` holds the variables that point Tapete at it."""

    def __init__(self, folder, *config):
        ports = free_ports(2 * PRIMARIES)
        self.nodes = [
            Node(folder / f"node-{number}", ports[number], ports[PRIMARIES + number], *config)
            for number in range(PRIMARIES)
        ]
        self.queue = RedisServer(folder / "queue", "--appendonly", "no")
        self.settings = {
            "REDIS_URL": f"redis://127.0.0.1:{ports[0]}",
            "TAPETE_REDIS_CLUSTER": "true",
            "TAPETE_QUEUE_URL": self.queue.url,
        }

    def __enter__(self):
        with ExitStack() as stack:
            stack.enter_context(self.queue)
            edges = [REDIS_CLUSTER_HASH_SLOTS * n // PRIMARIES for n in range(PRIMARIES + 1)]
            for number, node in enumerate(self.nodes):
                stack.enter_context(node)
                node.cluster("ADDSLOTSRANGE", edges[number], edges[number + 1] - 1)
                node.cluster("SET-CONFIG-EPOCH", number + 1)
                for earlier in self.nodes[:number]:
                    node.cluster("MEET", "127.0.0.1", earlier.port, earlier.bus_port)
            wait_until(lambda: all(node.is_serving() for node in self.nodes))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error):
        return self._stack.__exit__(*error)

    def holder(self, table_id):
        (node,) = (node for node in self.nodes if node.redis.keys(f"*:events:{table_id}"))
        return node

    def move_shard_of(self, table_id):
        """Migrate its slot to the next node, as `redis-cli --cluster reshard` would."""
        slot, source = key_slot(table_id[:2].encode()), self.holder(table_id)
        target = self.nodes[(self.nodes.index(source) + 1) % PRIMARIES]
        target.cluster("SETSLOT", slot, "IMPORTING", source.cluster("MYID"))
        source.cluster("SETSLOT", slot, "MIGRATING", target.cluster("MYID"))
        while names := source.cluster("GETKEYSINSLOT", slot, 1000):
            source.redis.migrate("127.0.0.1", target.port, names, 0, 5000)
        for node in dict.fromkeys((target, source, *self.nodes)):
            node.cluster("SETSLOT", slot, "NODE", target.cluster("MYID"))
