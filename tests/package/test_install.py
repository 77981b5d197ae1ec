"""Installs from the tarball and from a clone, deletes the sources, and takes an order."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from harness import CHECKOUT, free_ports

ENVIRONMENT = {name: value for name, value in os.environ.items() if "MAKE" not in name}


def run(*command, **options):
    return subprocess.check_output(command, **{"env": ENVIRONMENT, "text": True} | options)


def from_the_tarball(sources, prefix):
    tarball = CHECKOUT / run("make", "--silent", "dist", cwd=CHECKOUT).strip()
    run("tar", "--extract", "--strip-components=1", "--file", tarball, cwd=sources)
    run("make", "QUIET=1", "install", f"PREFIX={prefix}", cwd=sources)


def from_a_clone_by_way_of_destdir(sources, prefix):
    run("git", "clone", "--quiet", CHECKOUT.as_uri(), sources)
    run("make", "QUIET=1", "install", f"PREFIX={prefix}", f"DESTDIR={sources}/stage", cwd=sources)
    assert not prefix.exists()
    Path(f"{sources}/stage{prefix}").rename(prefix)


def assert_stands_alone(prefix):
    """Nothing is taken from the sources, a package cache or the compiler's folder."""
    programs = list((prefix / "lib/pazar/build/bin").iterdir())
    assert len(programs) > len(list(CHECKOUT.glob("services/*")))
    for program in programs:
        searched = re.findall(r"\(R(?:UN)?PATH\).*\[(.*)\]", run("readelf", "--dynamic", program))
        assert searched == [f"{prefix}/lib/pazar/build/deps/env/lib"], program
        for library in re.findall(r"=> (\S+)", run("ldd", program)):
            assert library.startswith((f"{prefix}/", "/lib/", "/lib64/", "/usr/lib")), program

    links = (path for path in prefix.rglob("*") if path.is_symlink())
    assert [link for link in links if not link.resolve().is_relative_to(prefix)] == []


def changed_since(mark, prefix):
    """Python's bytecode does not count: it is kept only where it can be."""
    return run("find", prefix, "-newer", mark, "!", "-type", "d", "!", "-name", "*.pyc").split()


@pytest.fixture
def folder():
    with tempfile.TemporaryDirectory(prefix="pazar-install-") as path:
        # Under root, PostgreSQL may run as `nobody`.
        os.chmod(path, 0o711)
        yield Path(path)


@pytest.mark.parametrize("install", [from_the_tarball, from_a_clone_by_way_of_destdir])
def test_an_installation_takes_an_order_without_its_sources(install, folder):
    sources, prefix, home = folder / "sources", folder / "prefix", folder / "user"
    sources.mkdir()
    install(sources, prefix)
    shutil.rmtree(sources)
    assert_stands_alone(prefix)
    home.mkdir()
    (folder / "installed").touch()

    user = {"env": {"PATH": f"{prefix}/bin:/usr/bin:/bin", "HOME": str(home)}, "cwd": "/"}
    try:
        run("pazar", "up", "--port", str(free_ports()), **user)
        printed = run(sys.executable, CHECKOUT / "deploy/demo/first_order.py", "pazar", **user)
        assert "LabelCreated" in printed
        run("pazar", "audit", **user)
    finally:
        run("pazar", "down", **user)
    assert (home / ".local/share/pazar/data/postgres").is_dir()
    assert changed_since(folder / "installed", prefix) == []
