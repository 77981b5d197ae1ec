"""What a run holds the shop to, and where it fell short."""

from collections import defaultdict
from enum import StrEnum


class Promise(StrEnum):
    KEPT = "No placed order is lost or stuck"
    ONCE = "Each is charged, refunded, shipped, mailed and given points once"
    NOTHING_HELD = "A failed checkout holds no money, stock or coupon"
    LIMITS = "No stock is oversold, and no coupon passes its limit"
    PRICE = "Buyers pay the total that they confirmed, at their own prices"
    CANCELS = "A cancelled order is never dispatched, and is paid back"
    ANSWERS = "Every refusal had a true reason"
    EVENTS = "A key's events share a partition, and none is made twice"
    UNATTENDED = "Nothing crashed by itself or waits for a person"
    AUDIT = "`pazar audit` agrees"


class Findings:
    def __init__(self) -> None:
        self.broken: dict[Promise, list[str]] = defaultdict(list)

    def add(self, promise: Promise, evidence: str) -> None:
        self.broken[promise].append(evidence)

    def compare(self, promise: Promise, what: str, found: object, due: object) -> None:
        if found != due:
            self.add(promise, f"{what}: {found}, not {due}")

    def take(self, other: Findings) -> None:
        for promise, evidence in other.broken.items():
            self.broken[promise] += evidence

    def __len__(self) -> int:
        return sum(map(len, self.broken.values()))

    def describe(self, promise: Promise) -> str:
        evidence = self.broken.get(promise, [])
        verdict = f"BROKEN  {promise} ({len(evidence)})" if evidence else f"kept    {promise}"
        return "\n          ".join([verdict, *evidence[:5]])

    def __str__(self) -> str:
        return "\n".join(map(self.describe, self.broken))
