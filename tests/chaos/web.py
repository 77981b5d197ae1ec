"""A small HTTP client. `requests` would cost more than the order that it places."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

type Stream = tuple[asyncio.StreamReader, asyncio.StreamWriter]

NO_ANSWER = 0
PATIENCE_SECONDS = 180


@dataclass(frozen=True, slots=True)
class Answer:
    status: int
    content: bytes = b""

    @property
    def body(self) -> Any:
        return json.loads(self.content)

    @property
    def code(self) -> str:
        return str(self.body.get("code", "")) if self.status >= 400 else ""

    @property
    def is_final(self) -> bool:
        return NO_ANSWER < self.status < 500 and self.code != "request_in_progress"

    def __str__(self) -> str:
        return f"{self.status} {self.content[:200].decode(errors='replace')}"


class Origin:
    """Keeps its connections open between requests."""

    def __init__(self, url: str, token: str = "", timeout: float = 4) -> None:
        self._address = urlsplit(url)
        self._token = token
        self._timeout = timeout
        self._idle: list[Stream] = []

    async def send(
        self, method: str, path: str, body: Any = None, *, key: str = "", token: str = ""
    ) -> Answer:
        """One try. A body of bytes is a form, and any other JSON."""
        is_form = isinstance(body, bytes)
        content = body if is_form else b"" if body is None else json.dumps(body).encode()
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: {self._address.netloc}\r\n"
            f"Content-Type: application/{'x-www-form-urlencoded' if is_form else 'json'}\r\n"
            f"Content-Length: {len(content)}\r\n"
        )
        if bearer := token or self._token:
            head += f"Authorization: Bearer {bearer}\r\n"
        if key:
            head += f"Idempotency-Key: {key}\r\n"

        stream = None
        try:
            async with asyncio.timeout(self._timeout):
                stream = await self._connect()
                stream[1].write(f"{head}\r\n".encode() + content)
                answer = await read_answer(stream[0])
        except OSError, EOFError:
            if stream:
                stream[1].close()
            return Answer(NO_ANSWER)
        self._idle.append(stream)
        return answer

    async def insist(self, method: str, path: str, body: Any = None, **headers: str) -> Answer:
        """Repeats the request until its answer is final, as the API asks of its clients."""
        for pause in pauses():
            answer = await self.send(method, path, body, **headers)
            if answer.is_final:
                break
            await asyncio.sleep(pause)
        return answer

    async def demand(self, method: str, path: str, body: Any = None, **headers: str) -> Any:
        """The JSON of a request that has to succeed."""
        answer = await self.insist(method, path, body, **headers)
        if not 200 <= answer.status < 300:
            raise RuntimeError(f"{method} {path} answered {answer}")
        return answer.body if answer.content else None

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    async def _connect(self) -> Stream:
        while self._idle:
            stream = self._idle.pop()
            if not stream[0].at_eof():
                return stream
            stream[1].close()
        return await asyncio.open_connection(self._address.hostname, self._address.port)


async def read_answer(reader: asyncio.StreamReader) -> Answer:
    head = (await reader.readuntil(b"\r\n\r\n")).lower()
    content = b""
    if length := head.partition(b"\r\ncontent-length:")[2].partition(b"\r\n")[0]:
        content = await reader.readexactly(int(length))
    elif b"\r\ntransfer-encoding: chunked" in head:
        while chunk := (await reader.readexactly(int(await reader.readline(), 16) + 2))[:-2]:
            content += chunk
    return Answer(int(head[9:12]), content)


def pauses() -> Iterable[float]:
    """Growing pauses between tries, until patience runs out."""
    clock = asyncio.get_running_loop().time
    deadline = clock() + PATIENCE_SECONDS
    pause = 0.05
    while clock() < deadline:
        yield pause
        pause = min(pause * 2, 0.5)


async def for_each[T](items: Iterable[T], action: Callable[[T], Awaitable[object]]) -> None:
    """Several at a time."""
    remaining = iter(items)

    async def work() -> None:
        for item in remaining:
            await action(item)

    await asyncio.gather(*(work() for _ in range(32)))
