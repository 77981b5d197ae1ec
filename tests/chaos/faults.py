"""The faults: a deck that the seed shuffles, dealt evenly over the orders."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass
from random import Random

from .broker import READERS
from .cluster import LINKS, Cluster
from .web import Origin

SERVERS = ("postgres", "kafka", "redis", "redis-cache")
PROVIDERS = ("payment", "carrier", "mail")
PROVIDER_FAULTS = {
    "slow": {"delay_ms": 1500},
    "failing": {"error_rate": 0.5},
    "forgetful": {"lose_reply_rate": 0.5},
}
KINDS = ["kill", "freeze", "restart", "replay", "cut", "delay", *PROVIDER_FAULTS]
# Longer than a job's lease, a relay's turn and a consumer's session, so that others take over.
LONG_SECONDS = 9


@dataclass(frozen=True)
class Fault:
    kind: str
    target: str
    seconds: float

    def __str__(self) -> str:
        return f"{self.kind} {self.target}"


def new_deck(random: Random, services: list[str]) -> list[Fault]:
    def replica(service: str) -> str:
        return f"{service}-{random.randint(1, 2)}"

    cards = [(kind, name) for kind in ("kill", "freeze", "restart") for name in SERVERS]
    cards += [(kind, replica(name)) for kind in ("kill", "freeze", "restart") for name in services]
    cards += [("kill", name) for name in services]
    cards += [("replay", name) for name in READERS]
    cards += 2 * [(kind, link) for kind in ("cut", "delay") for link in LINKS]
    cards += 2 * [(kind, provider) for kind in PROVIDER_FAULTS for provider in PROVIDERS]
    deck = [Fault(kind, target, random.uniform(0.3, 2)) for kind, target in cards]
    deck += [Fault("freeze", replica(name), LONG_SECONDS) for name in READERS]
    random.shuffle(deck)

    # One of each kind comes first, so that a short run meets them all.
    firsts = list({fault.kind: fault for fault in deck}.values())
    return firsts + [fault for fault in deck if fault not in firsts]


def plan_faults(seed: int, count: int, services: list[str], kinds: list[str]) -> list[Fault]:
    random = Random(seed)
    faults: list[Fault] = []
    while len(faults) < count:
        faults += [fault for fault in new_deck(random, services) if fault.kind in kinds]
    return faults[:count]


class Saboteur:
    """Faults overlap, but those of one service, server, link or provider take turns."""

    def __init__(self, cluster: Cluster, sandbox: Origin) -> None:
        self.cluster = cluster
        self.sandbox = sandbox
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._provider_faults: dict[str, object] = {}

    async def inflict(self, fault: Fault) -> None:
        if fault.kind in PROVIDER_FAULTS:
            async with self._turns[f"provider {fault.target}"]:
                await self._set_provider(fault.target, PROVIDER_FAULTS[fault.kind])
                await asyncio.sleep(fault.seconds)
                await self._set_provider(fault.target, {})
        elif fault.kind in ("cut", "delay"):
            link = self.cluster.links[fault.target]
            async with self._turns[f"link {fault.target}"]:
                if fault.kind == "cut":
                    await link.cut(fault.seconds / 2)
                else:
                    await link.slow_down(fault.seconds / 4, fault.seconds)
        else:
            async with self._turns[fault.target.rstrip("-12")]:
                await self._disturb_process(fault)

    async def _set_provider(self, provider: str, faults: object) -> None:
        async with self._turns["sandbox"]:
            self._provider_faults[provider] = faults
            await self.sandbox.demand("PUT", "/faults", self._provider_faults)

    async def _disturb_process(self, fault: Fault) -> None:
        cluster = self.cluster
        if fault.kind == "kill":
            await cluster.kill(fault.target)
        elif fault.kind == "freeze":
            async with cluster.frozen(fault.target):
                await asyncio.sleep(fault.seconds)
        elif fault.kind == "restart":
            await cluster.restart(fault.target)
        else:
            await cluster.pazar("stop", fault.target)
            await asyncio.to_thread(cluster.broker.rewind, fault.target)
            await cluster.pazar("start", fault.target)
