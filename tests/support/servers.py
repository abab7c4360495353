"""Real servers in processes of their own, on loopback."""

import json
import os
import secrets
import signal
import subprocess
import sys
from contextlib import suppress
from itertools import chain
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import redis
from redis.backoff import NoBackoff
from redis.exceptions import MovedError
from redis.retry import Retry

from . import forked
from .programs import free_port, require, wait_until

FIVEHUNDRED = (sys.executable, "-m", "fivehundred_server")
# A patch. Beside other tests, a worker that gives way would get no time.
WITHOUT_GIVING_WAY = """
from fivehundred_bots import worker_process
from fivehundred_server.thinking import spare
spare.GIVE_WAY, worker_process._NICENESS = (), 0
"""
# Another, for benchmarks. A backup comes once a day, but the first would fall within a measurement.
NO_BACKUPS = "from fivehundred_server.backups import schedule; schedule.FIRST_SECONDS = 1e6"


def clean_environment(extra=None):
    # A developer's own settings must not point a test at their real Redis.
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("FIVEHUNDRED_") or k.endswith("_DIR")}
    return inherited | {name: str(value) for name, value in (extra or {}).items()}


class Process:
    """Can be killed, and started again on the same port and folder."""

    def __init__(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}/ws"
        self.log = folder / "log.txt"
        self.process = None

    def launch(self, command, is_ready, env=None):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=env)
        return self.wait_until_ready(is_ready)

    def wait_until_ready(self, is_ready):
        wait_until(lambda: self.process.poll() is not None or is_ready(), f"the start of whatever writes {self.log}")
        assert self.process.poll() is None, self.log.read_text()
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def stop(self):
        """Sends SIGTERM, and returns the exit status."""
        self.process.terminate()
        return self.process.wait(30)

    def get(self, path, headers=None):
        """The response, whatever its status."""
        try:
            request = Request(self.url + path, headers=headers or {})
            return build_opener(ProxyHandler({})).open(request, timeout=90)
        except HTTPError as response:
            return response

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)

    def unpause(self):
        self.process.send_signal(signal.SIGCONT)


class Server(Process):
    """`fivehundred serve`. It is forked and first runs the Python in `patch`, unless a `command` is to start it."""

    def __init__(self, folder, *flags, env=None, limits=False, patch="", command=None):
        assert not (patch and command), "Only a forked server can be patched"
        super().__init__(folder)
        self.data = folder / "data"
        self.command, self.patch = command, patch
        self.arguments = ["serve", "--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.data)]
        self.arguments += [*map(str, flags), *([] if limits else ["--no-rate-limits"])]
        self.env = clean_environment(env)

    def start(self):
        starts = self._starts()
        if self.command:
            return self.launch([*self.command, *self.arguments], lambda: self._starts() > starts, self.env)
        self.process = forked.start(self.arguments, self.env, self.log, self.log, patch=self.patch)
        return self.wait_until_ready(lambda: self._starts() > starts)

    def metric(self, name):
        lines = self.get("/metrics").read().decode().splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(f"fivehundred_{name}"))

    def logged(self, words):
        """The lines of its log whose event has these words."""
        lines = [json.loads(line) for line in self.log.read_text().splitlines() if line.startswith("{")]
        return [line for line in lines if words in line["event"]]

    def _starts(self):
        return self.log.read_text().count('"event": "Serving"') if self.log.exists() else 0


class RedisServer(Process):
    def __init__(self, folder, *flags, password=None):
        super().__init__(folder)
        self.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(self.url, retry=Retry(NoBackoff(), 0), protocol=2)
        self.command = [require("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--dir", str(folder)]
        self.command += ["--appendonly", "yes", "--appendfsync", "always", "--save", "", *map(str, flags)]
        self.command += ["--requirepass", password] if password else []

    def start(self):
        return self.launch(self.command, self._answers)

    def has_a_replica_in_step(self):
        """Whether one confirms a write. A new replica is online for a moment before it is sent any."""
        with suppress(redis.RedisError), self.client.pipeline(transaction=False) as together:
            key = self._a_key_of_its_own()
            return together.set(key, "").delete(key).execute_command("WAIT", 1, 100).execute()[-1] > 0

    def _a_key_of_its_own(self):
        while True:
            with suppress(MovedError):
                self.client.get(key := secrets.token_hex())
                return key

    def _answers(self):
        with suppress(redis.RedisError):
            return self.client.ping()


class RedisPair:
    """A primary and its replica."""

    def __init__(self, folder, *flags, password=None):
        flags = (*flags, "--repl-diskless-sync-delay", 0, *(("--masterauth", password) if password else ()))
        self.primary, self.replica = (RedisServer(folder / name, *flags, password=password) for name in ("a", "b"))

    def start(self):
        self.primary.start()
        self.replica.start().client.replicaof("127.0.0.1", self.primary.port)
        wait_until(self.is_in_step, "the replica to catch up")
        return self

    def is_in_step(self):
        return self.primary.has_a_replica_in_step()

    def switch_over(self):
        """As planned: writes are held until the replica has them all, and the old primary stays up as a replica."""
        wait_until(self.is_in_step, "the replica to catch up")
        self.primary.client.execute_command("FAILOVER")
        wait_until(self._has_switched, "the switch-over")
        self.primary, self.replica = self.replica, self.primary

    def _has_switched(self):
        with suppress(redis.ConnectionError):  # A Sentinel that notices cuts the servers' clients.
            old, new = self.primary.client.info(), self.replica.client.info()
            return (old["master_failover_state"], old["role"], new["role"]) == ("no-failover", "slave", "master")

    def kill(self):
        self.primary.kill()
        self.replica.kill()


class SentinelServer(RedisServer):
    """It watches each of these primaries, by name, and can promote a replica by itself."""

    def __init__(self, folder, primaries, *, password=None, primarys_password=None, quorum=1):
        super().__init__(folder, password=password)
        lines = ["bind 127.0.0.1", "bind-source-addr 127.0.0.1", f"port {self.port}", f'dir "{folder}"']
        lines += [f"requirepass {password}"] if password else []
        for name, primary in primaries.items():
            lines += [f"sentinel monitor {name} 127.0.0.1 {primary.port} {quorum}"]
            lines += [f"sentinel down-after-milliseconds {name} 1500", f"sentinel failover-timeout {name} 3000"]
            lines += [f"sentinel auth-pass {name} {primarys_password}"] if primarys_password else []
        (settings := folder / "sentinel.conf").write_text("\n".join(lines) + "\n")
        self.command = [require("redis-server"), str(settings), "--sentinel"]

    def hurry(self):
        """Have it notice within a second what it otherwise would in ten."""
        periods = {
            "info-period": 400,
            "ping-period": 300,
            "ask-period": 300,
            "publish-period": 250,
            "tilt-period": 1000,
        }
        self.client.execute_command("SENTINEL", "DEBUG", *chain.from_iterable(periods.items()))
        return self


class SentinelGroup:
    """Three Sentinels in a hurry, which watch a pair by the name `cards`."""

    def __init__(self, folder, pair):
        self._pair = pair
        self.members = [SentinelServer(folder / str(n), {"cards": pair.primary}, quorum=2) for n in range(3)]
        self.url = "redis://" + ",".join(f"127.0.0.1:{each.port}" for each in self.members)

    def start(self):
        for member in self.members:
            member.start().hurry()
        wait_until(self.is_settled, "the Sentinels to find each other and the replica")
        return self

    def primarys_port(self):
        """None unless they all name the same one, and have no doubts of it."""
        states = [member.client.sentinel_master("cards") for member in self.members]
        beliefs = {(state["port"], state["flags"], state["num-other-sentinels"]) for state in states}
        return states[0]["port"] if beliefs == {(states[0]["port"], "master", 2)} else None

    def is_settled(self):
        """Whether they agree on a primary with a replica in step. The pair is told which is which."""
        pair, port = self._pair, self.primarys_port()
        if port == pair.replica.port:
            pair.primary, pair.replica = pair.replica, pair.primary
        seen = [each for member in self.members for each in member.client.sentinel_slaves("cards")]
        states = [(each["flags"], each["role-reported"], each["master-link-status"]) for each in seen]
        return bool(port) and states == [("slave", "slave", "ok")] * 3 and pair.is_in_step()

    def begins_a_failover(self, member=0):
        """Sends `SENTINEL FAILOVER`, which is refused while that Sentinel's news of the replica is old."""
        with suppress(redis.ResponseError):
            return self.members[member].client.execute_command("SENTINEL", "FAILOVER", "cards")

    def kill(self):
        for member in self.members:
            member.kill()


class RedisCluster:
    """Three primaries."""

    def __init__(self, folder):
        self._folder = folder
        self.primaries = [self._member(f"primary-{number}") for number in range(3)]
        self.replicas = []
        self.url = self.primaries[0].url

    def start(self):
        for epoch, primary in enumerate(self.primaries, start=1):
            # Left to settle these by collision, a replica can end with its primary's, and then fails to take over.
            primary.start().client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", epoch)
        for number, primary in enumerate(self.primaries):
            slots = (16384 * number // 3, 16384 * (number + 1) // 3 - 1)
            primary.client.execute_command("CLUSTER", "ADDSLOTSRANGE", *slots)
            self._introduce(primary)
        wait_until(self.is_whole, "the cluster to form")
        return self

    def add_replica(self, primary):
        self.replicas.append(replica := self._member(f"replica-{len(self.replicas)}"))
        self._introduce(replica.start())
        wait_until(lambda: self._knows(replica, primary), "the replica to meet its primary")
        replica.client.execute_command("CLUSTER", "REPLICATE", self.id_of(primary))
        wait_until(primary.has_a_replica_in_step, "the replica to catch up")
        wait_until(lambda: all(self._knows(each, replica) for each in self.primaries), "everyone to meet the replica")
        return replica

    def id_of(self, member):
        return member.client.execute_command("CLUSTER", "MYID")

    def is_whole(self):
        return all(b"cluster_state:ok" in p.client.execute_command("CLUSTER", "INFO") for p in self.primaries)

    def kill(self):
        for member in (*self.primaries, *self.replicas):
            member.kill()

    def _member(self, name):
        flags = ("--cluster-enabled", "yes", "--cluster-port", bus_port := free_port(), "--repl-diskless-sync-delay", 0)
        member = RedisServer(self._folder / name, *flags, "--bind-source-addr", "127.0.0.1")
        member.bus_port = bus_port
        return member

    def _introduce(self, member):
        member.client.execute_command("CLUSTER", "MEET", "127.0.0.1", (last := self.primaries[-1]).port, last.bus_port)

    def _knows(self, member, other):
        lines = member.client.execute_command("CLUSTER", "NODES").splitlines()
        return any(line.startswith(self.id_of(other)) for line in lines)
