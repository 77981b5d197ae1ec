"""Stands in for a container engine: each process gets an address, a name and a user of its own."""

import os
import socket
import struct
import subprocess
import threading
from itertools import count
from pathlib import Path

DOMAIN = "pazar.svc.cluster.local"
BRIDGE = "10.77.0.1"

JOIN = """
ip link set lo up
ip link add eth0 type veth peer name "host$1" netns "$2"
nsenter --target "$2" --net ip link set "host$1" master bridge0 up
ip address add "10.77.0.$1/24" dev eth0
ip link set eth0 up
shift 2
exec unshare --map-user=nobody --map-group=65534 "$@"
"""


class Host:
    def __init__(
        self, number: int, command: list[str], environment: dict[str, str], log: Path
    ) -> None:
        self.address = f"10.77.0.{number}"
        self.log = log
        self._environment = environment
        join = ["unshare", "--net", "sh", "-ec", JOIN, "join", str(number), str(os.getpid())]
        with log.open("a") as output:
            self.process = subprocess.Popen(
                [*join, *command],
                env=environment,
                cwd=environment["PAZAR_HOME"],
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    def execute(self, *command: str) -> subprocess.Popen[str]:
        return subprocess.Popen(
            ["nsenter", "--target", str(self.process.pid), "--net", *command],
            env=self._environment,
            cwd=self._environment["PAZAR_HOME"],
            stdout=subprocess.PIPE,
            text=True,
        )

    def kill(self) -> None:
        if self.process.poll() is None:
            os.killpg(self.process.pid, 9)
            self.process.wait()


class Network:
    """A bridge, and a name server that gives the addresses of the hosts in `named`."""

    def __init__(self, folder: Path) -> None:
        self.named: dict[str, list[Host]] = {}
        self._all: list[Host] = []
        self._folder = folder
        self._numbers = count(2)
        resolv = folder / "resolv.conf"
        resolv.write_text(f"nameserver {BRIDGE}\nsearch {DOMAIN}\n")
        for command in (
            "ip link add bridge0 up type bridge",
            f"ip address add {BRIDGE}/24 dev bridge0",
            f"mount --bind {resolv} /etc/resolv.conf",
        ):
            subprocess.run(command.split(), check=True)
        self._socket = socket.socket(type=socket.SOCK_DGRAM)
        self._socket.bind((BRIDGE, 53))
        threading.Thread(target=self._serve_names, daemon=True).start()

    def _serve_names(self) -> None:
        while True:
            question, asker = self._socket.recvfrom(512)
            end = question.index(0, 12) + 5
            hosts = self.named.get(question[13 : 13 + question[12]].decode(), [])
            wants_ipv4 = question[end - 4 : end - 2] == b"\0\1"
            records = [
                struct.pack("!HHHIH", 0xC00C, 1, 1, 1, 4) + socket.inet_aton(host.address)
                for host in (hosts if wants_ipv4 else [])
            ]
            header = struct.pack("!5H", 0x8180 if hosts else 0x8183, 1, len(records), 0, 0)
            self._socket.sendto(question[:2] + header + question[12:end] + b"".join(records), asker)

    def start(self, name: str, command: list[str], environment: dict[str, str]) -> Host:
        host = Host(next(self._numbers), command, environment, self._folder / f"{name}.log")
        self._all.append(host)
        self.named.setdefault(name, []).append(host)
        return host

    def remove(self, name: str) -> None:
        for host in self.named.pop(name, []):
            host.kill()

    def close(self) -> None:
        for host in self._all:
            host.kill()
