import os
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
import yaml
from harness import CHECKOUT


@pytest.fixture(scope="session")
def kubernetes() -> Path:
    """The folder into which `make test-containers` installs its tools."""
    return CHECKOUT / "build/deps/kubernetes"


@pytest.fixture(scope="session")
def own_network() -> None:
    """These tests add interfaces and replace resolv.conf, which must not be the machine's."""
    links = subprocess.check_output(["ip", "-brief", "link", "show", "up"], text=True)
    if links or os.getuid() != 0:
        pytest.exit("Run these tests with `make test-containers`.", 2)
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)


@pytest.fixture(scope="session")
def render(kubernetes: Path) -> Callable[..., list[Any]]:
    def objects_in(folder: Path = CHECKOUT / "deploy/kubernetes/shop") -> list[Any]:
        text = subprocess.check_output([kubernetes / "env/bin/kubectl", "kustomize", folder])
        return list(yaml.safe_load_all(text))

    return objects_in
