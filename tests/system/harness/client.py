"""HTTP to one origin."""

from typing import Any

import requests
from requests.adapters import HTTPAdapter


class Client(requests.Session):
    """A `requests` session whose URLs are paths. Threads may share it."""

    def __init__(self, url: str, token: str | None = None) -> None:
        super().__init__()
        self.url = url
        self.trust_env = False
        self.mount("http://", HTTPAdapter(pool_maxsize=64))
        if token:
            self.headers["Authorization"] = f"Bearer {token}"

    def request(self, method: Any, url: Any, *args: Any, **options: Any) -> requests.Response:
        options.setdefault("timeout", 60)
        return super().request(method, self.url + url, *args, **options)

    def with_token(self, token: str) -> Client:
        return Client(self.url, token)


def expect(response: requests.Response, status: int = 200, code: str | None = None) -> Any:
    """Checks the status, and a problem's `code` if given. Returns the JSON, if there is any."""
    __tracebackhide__ = True
    said = f"{response.request.method} {response.url}: {response.status_code} {response.text:.2000}"
    assert response.status_code == status, said
    body: Any = response.json() if response.content else None
    assert code is None or body["code"] == code, said
    return body
