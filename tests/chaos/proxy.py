"""A loopback TCP proxy whose connections can be delayed and cut."""

import asyncio
from typing import cast

LOOPBACK = "127.0.0.1"


class Link:
    def __init__(self, port: int) -> None:
        self.port = port
        self.address = f"{LOOPBACK}:{port}"
        self.server_port = 0
        self.delay = 0.0
        self.loses_replies = False
        self.refuses = False
        self.ends: set[End] = set()
        self._listener: asyncio.Server | None = None

    async def open(self, server_port: int) -> None:
        self.server_port = server_port
        self._listener = await asyncio.get_running_loop().create_server(
            lambda: End(self), LOOPBACK, self.port, backlog=1024
        )

    async def slow_down(self, delay: float, seconds: float) -> None:
        self.delay = delay
        await asyncio.sleep(seconds)
        self.delay = 0

    async def cut(self, seconds: float) -> None:
        """Requests still arrive for a moment, so that some commit without their caller knowing."""
        self.loses_replies = True
        await asyncio.sleep(0.2)
        self.refuses = True
        self._drop_connections()
        self.loses_replies = False
        await asyncio.sleep(seconds)
        self.refuses = False

    def close(self) -> None:
        if self._listener:
            self._listener.close()
        self._drop_connections()

    def _drop_connections(self) -> None:
        for end in list(self.ends):
            end.transport.abort()


class End(asyncio.Protocol):
    """One socket of a proxied connection. The server's end is made with the client's as `other`."""

    def __init__(self, link: Link, other: End | None = None) -> None:
        self.link = link
        self.other = other
        self.faces_server = other is not None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        self.link.ends.add(self)
        if self.link.refuses or (self.other and self.other.transport.is_closing()):
            self.transport.abort()
        elif self.other:
            self.other.other = self
            self.other.transport.resume_reading()
        else:
            self.transport.pause_reading()
            self._dialling = asyncio.create_task(self._dial())

    async def _dial(self) -> None:
        try:
            await asyncio.get_running_loop().create_connection(
                lambda: End(self.link, self), LOOPBACK, self.link.server_port
            )
        except OSError:
            self.transport.abort()

    def data_received(self, data: bytes) -> None:
        if self.faces_server and self.link.loses_replies:
            return
        if self.link.delay:
            self.transport.pause_reading()
            asyncio.get_running_loop().call_later(self.link.delay, self._pass_on_late, data)
        else:
            self._pass_on(data)

    def _pass_on(self, data: bytes) -> None:
        if self.other and not self.other.transport.is_closing():
            self.other.transport.write(data)

    def _pass_on_late(self, data: bytes) -> None:
        self._pass_on(data)
        self.transport.resume_reading()

    def connection_lost(self, error: Exception | None) -> None:
        self.link.ends.discard(self)
        if self.other:
            self.other.transport.close()
