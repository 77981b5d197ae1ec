"""What one buyer sets out to do, which the seed decides, and what they are told."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from random import Random
from typing import Any

from .market import COUPON_AMOUNT, HEAT_SIZE, Account, Goods, Market, checkout_body


class Card(StrEnum):
    GOOD = "pm_card_visa"
    DECLINED = "pm_card_visa_chargeDeclined"
    CHALLENGED = "pm_card_authenticationRequired"
    LAPSES = "pm_card_captureFails"
    CAPTURES_THEN_ERRS = "pm_card_captureThen500"


class Habit(Enum):
    BUYS = auto()
    ASKS_FOR_A_QUOTE = auto()
    CLICKS_TWICE = auto()
    COMES_BACK = auto()
    HAS_TWO_TABS = auto()
    TRIES_A_BAD_CARD_FIRST = auto()
    SAW_AN_OLD_PRICE = auto()
    WALKS_AWAY = auto()


class Sequel(Enum):
    NOTHING = auto()
    DISPATCH = auto()
    CANCEL_AT_ONCE = auto()
    CANCEL_RACES_DISPATCH = auto()
    REFUND = auto()
    REFUND_THEN_CANCEL = auto()
    RETURN = auto()


# The weights follow the order of the members.
CARDS = dict(zip(Card, (92, 3, 3, 1, 1), strict=True))
HABITS = dict(zip(Habit, (70, 5, 5, 5, 3, 3, 1, 8), strict=True))
SEQUELS = dict(zip(Sequel, (60, 15, 7, 6, 6, 3, 3), strict=True))


@dataclass(slots=True)
class Purchase:
    email: str
    basket: dict[Goods, int]
    account: Account | None = None
    coupon: str = ""
    card: Card = Card.GOOD
    habit: Habit = Habit.BUYS
    sequel: Sequel = Sequel.NOTHING
    passes_challenge: bool = True

    order_id: str = ""
    token: str = ""
    # A request went unanswered, and may yet have become an order.
    is_in_doubt: bool = False
    was_cancel_taken: bool = False
    was_dispatched: bool = False
    refunds: list[int] = field(default_factory=list)
    returned: Goods | None = None

    @property
    def total(self) -> int:
        own = self.account.prices if self.account else {}
        costs = (own.get(goods.sku, goods.price) * count for goods, count in self.basket.items())
        return sum(costs) - (COUPON_AMOUNT if self.coupon else 0)

    @property
    def body(self) -> dict[str, Any]:
        total = self.total - (self.habit is Habit.SAW_AN_OLD_PRICE)
        body = checkout_body(self.email, self.basket, total) | {"payment_method": self.card}
        return body | {"coupon": self.coupon} if self.coupon else body

    @property
    def session(self) -> str:
        return self.account.token if self.account else ""

    @property
    def due_status(self) -> str:
        """Where its order has to end, given what the buyer and the staff were told."""
        if self.card is Card.DECLINED or not self.passes_challenge:
            return "failed"
        if self.was_dispatched:
            return "shipped"
        return "cancelled" if self.was_cancel_taken or self.card is Card.LAPSES else "paid"


def draw[T](random: Random, weights: dict[T, int]) -> T:
    return random.choices(list(weights), list(weights.values()))[0]


def plan_purchase(market: Market, seed: int, number: int) -> Purchase:
    random = Random(f"{seed} {number}")
    heat = number // HEAT_SIZE % len(market.scarce)
    chosen = random.sample(market.plentiful, random.randint(1, 3))
    if random.random() < 0.06:
        chosen.append(market.scarce[heat])
    basket = {goods: random.randint(1, 2) for goods in chosen}
    purchase = Purchase(f"{market.name}-{number}@example.com", basket, card=draw(random, CARDS))

    if random.random() < 0.2:
        purchase.account = random.choice(market.accounts)
    if random.random() < 0.05:
        purchase.coupon = market.welcome_coupon if purchase.account else market.coupons[heat]
    if purchase.card is Card.CHALLENGED:
        purchase.passes_challenge = random.random() < 0.7
    if purchase.card is Card.GOOD:
        purchase.habit = draw(random, HABITS)
        purchase.sequel = draw(random, SEQUELS)
    return purchase
