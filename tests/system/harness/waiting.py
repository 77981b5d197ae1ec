"""Waiting by polling."""

import time
from collections.abc import Callable


def eventually[T](check: Callable[[], T], timeout: float = 60, interval: float = 0.05) -> T:
    """Calls `check` until it returns something true, and returns that.

    A failed `assert` inside it counts as "not yet", and the last one is raised at the timeout.
    A `check` made only of asserts must end with `return True`.
    """
    __tracebackhide__ = True
    deadline = time.monotonic() + timeout
    while True:
        is_last_try = time.monotonic() >= deadline
        try:
            if result := check():
                return result
            assert not is_last_try, f"still {result!r} after {timeout} s"
        except AssertionError:
            if is_last_try:
                raise
        time.sleep(interval)
