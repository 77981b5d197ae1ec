"""One run of benchmarks: its options, and the stack that they share."""

import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from .stack import Stack, pazar


class Bench:
    def __init__(
        self, seconds: int, port: int, running_home: Path | None, sizes: Mapping[str, int]
    ) -> None:
        self.seconds = seconds
        self.port = port
        self.running_home = running_home
        self.sizes = sizes
        self._shared: Stack | None = None
        self._endings = ExitStack()

    @contextmanager
    def stack(
        self, settings: Mapping[str, str] | None = None, *, fresh: bool = False
    ) -> Iterator[Stack]:
        """
        The run's stack, at rest. With `settings` or `fresh` it is a new one that is thrown away
        afterwards: for a benchmark that needs an empty shop, or that leaves much data behind.
        """
        if self.running_home:
            yield Stack(self.running_home)
            return
        is_private = fresh or bool(settings)
        if is_private:
            self.close()
        stays = False
        try:
            self._shared = self._shared or self._start(settings)
            self._shared.settle()
            self._shared.sql("CHECKPOINT")
            yield self._shared
            stays = not is_private
        finally:
            if not stays:
                self.close()

    def _start(self, settings: Mapping[str, str] | None) -> Stack:
        # /tmp is often kept in memory, where a commit costs nothing.
        disk = os.environ.get("TMPDIR", "/var/tmp")
        folder = tempfile.TemporaryDirectory(prefix="pazar-bench-", dir=disk)
        home = Path(self._endings.enter_context(folder))
        self._endings.callback(pazar, home, "down")
        pazar(home, "up", "--empty", "--port", self.port, settings=settings)
        return Stack(home)

    def close(self) -> None:
        self._shared = None
        self._endings.close()
