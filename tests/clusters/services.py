"""The services' binaries, started by hand with nothing but PAZAR_ variables."""

import subprocess
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import requests
from harness import PAZAR, Client, Stack, eventually

from .manifests import SERVICES, TOPICS, manifest_list, users_of
from .site import SECRET, Program, Site

type Settings = dict[str, str]


def variables(settings: Settings) -> Settings:
    return {f"PAZAR_{name.upper().replace('-', '_')}": value for name, value in settings.items()}


class Services(Stack):
    """All but catalog, the sandbox and a gateway. `servers` gives a service's connection settings.

    It is a Stack as far as the chaos checker needs one: for its addresses and its logs.
    """

    def __init__(self, site: Site, servers: Callable[[str], Settings]) -> None:
        super().__init__(site.folder)
        self.site = site
        self._servers = servers
        self._ports = {name: site.port() for name in ("gateway", "sandbox", "smtp", *SERVICES)}
        self._spare_port = site.port()
        self.env = self._addresses()

        self._start_gateway()
        own = {"smtp-listen": self._address("smtp"), "data-file": str(site.folder / "ledger")}
        self.start_one("sandbox", own).wait_for_port(self._ports["sandbox"])
        self.programs = {name: self.start_one(name) for name in SERVICES}
        self.wait_until_consuming()

    def _address(self, name: str) -> str:
        return f"127.0.0.1:{self._ports[name]}"

    def url_of(self, name: str) -> str:
        return f"http://{self._address(name)}"

    def _addresses(self) -> dict[str, Any]:
        services: dict[str, Any] = {
            name: {"replicas": [{"url": self.url_of(name)}]} for name in SERVICES
        }
        for name in users_of("postgres", SERVICES):
            services[name]["database_url"] = self._servers(name)["database-url"]
        return {
            "url": self.url_of("gateway"),
            "sandbox_url": self.url_of("sandbox"),
            "admin_token": self._shared["admin-token"],
            "service_token": self._shared["service-token"],
            "services": services,
        }

    @property
    def _shared(self) -> Settings:
        secrets = [name for service in SERVICES for name in manifest_list(service, "secrets")]
        secrets += ["admin-token", "service-token"]
        return {name: f"{SECRET}-{name}" * 3 for name in secrets} | {
            "topics": ",".join(TOPICS),
            "peers": ",".join(f"{name}={self.url_of(name)}" for name in SERVICES),
            "shop-url": self.url_of("gateway"),
            "stock-url": self.url_of("stock"),
            "payment-url": self.url_of("payment"),
            "stock-timeout": "2s",
            # The crowd's few accounts have more cards declined than any real buyer.
            "decline-attempts": "1000000",
            "smtp-url": f"smtp://{self._address('smtp')}",
            "stripe-url": self.url_of("sandbox"),
            "stripe-rate-limit": "0",
            "stripe-endpoint-rate-limit": "0",
            "easypost-url": self.url_of("sandbox"),
            "easypost-rate-limit": "0",
            "from-line1": "Sandbox Sokak 1",
            "from-city": "Istanbul",
            "from-postal-code": "34000",
            "from-country": "TR",
        }

    def _start_gateway(self) -> None:
        routes = "".join(
            f"location {route} {{ proxy_pass {self.url_of(name)}; }}"
            for name in SERVICES
            for route in manifest_list(name, "routes")
        )
        # nginx's own pages are not JSON.
        problem = "error_page 502 504 =503 @down; location @down { return 503 '{}'; }"
        server = f"listen {self._address('gateway')}; {routes} {problem}"
        self.site.start_nginx("gateway", self._ports["gateway"], server)

    def start_one(self, name: str, settings: Settings | None = None, log: str = "") -> Program:
        """With a log of its own it is an extra one, on a port that the gateway does not know."""
        listen = f"127.0.0.1:{self._spare_port if log else self._ports[name]}"
        servers = {} if name == "sandbox" else self._servers(name)
        chosen = self._shared | servers | {"listen": listen} | (settings or {})
        return self.site.start(log or name, f"{PAZAR}-{name}", env=variables(chosen))

    @property
    def extra(self) -> Client:
        return Client(f"http://127.0.0.1:{self._spare_port}")

    def wait_until_consuming(self) -> None:
        def is_consuming(name: str) -> Any:
            self.programs[name].wait_for_port(self._ports[name])
            with suppress(requests.ConnectionError), Client(self.url_of(name)) as client:
                assert client.get("/readyz").json().get("consuming"), self.programs[name].log
                return True

        eventually(lambda: all(map(is_consuming, SERVICES)), timeout=300, interval=0.2)

    def restart(self, name: str) -> None:
        self.programs[name].stop()
        self.programs[name].start()
        self.wait_until_consuming()

    def stop_all(self) -> None:
        for program in self.programs.values():
            program.stop()

    def start_all(self) -> None:
        for program in self.programs.values():
            program.start()
        self.wait_until_consuming()

    def audit(self, *options: str) -> subprocess.CompletedProcess[str]:
        peers = f"{self._shared['peers']},sandbox={self.url_of('sandbox')}"
        token = {"PAZAR_SERVICE_TOKEN": self.env["service_token"]}
        return self.cli("audit", "--peers", peers, *options, env=token, check=False)

    def harm(self) -> list[str]:
        """Nothing restarts a service here, so each must have outlived every fault."""
        found = self.read_sanitizer_reports()
        for name, program in self.programs.items():
            if not program.is_running:
                found.append(f"{name} has ended:\n{program.log[-3000:]}")
            if SECRET in program.log:
                found.append(f"{name} has logged a secret")
        return found
