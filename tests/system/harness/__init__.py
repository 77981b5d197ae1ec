"""What the system tests share. fixtures.py shows how to use it."""

from .client import Client, expect
from .paths import CHECKOUT, PAZAR, TOOLS
from .shop import ADDRESS, Shop, unique
from .stack import Stack, free_ports, temporary_stack
from .topics import Event, messages
from .waiting import eventually

__all__ = [
    "ADDRESS",
    "CHECKOUT",
    "PAZAR",
    "TOOLS",
    "Client",
    "Event",
    "Shop",
    "Stack",
    "eventually",
    "expect",
    "free_ports",
    "messages",
    "temporary_stack",
    "unique",
]
