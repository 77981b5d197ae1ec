"""The `page` fixture: a tab of Chromium, opened on the shop.

A test fails if its page threw an error or broke the Content-Security-Policy.
PAZAR_CHROMIUM names the browser if it is neither on the PATH nor unpacked by `make chromium`.
"""

import os
import shutil
from collections.abc import Iterator

import pytest
from harness import CHECKOUT, Shop
from playwright.sync_api import Browser, Page, expect, sync_playwright

NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    str(CHECKOUT / "build/deps/chromium/chromium"),
)
TIMEOUT_MS = 30_000

# No name resolves, so neither the browser nor a product's image reaches another host.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) => {
    reportError(new Error(`${event.violatedDirective} blocked ${event.blockedURI}`));
})"""


@pytest.fixture(scope="module")
def chromium() -> Iterator[Browser]:
    path = os.environ.get("PAZAR_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not path:
        pytest.skip("install Chromium (apt install chromium) or set PAZAR_CHROMIUM")
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def page(chromium: Browser, shop: Shop) -> Iterator[Page]:
    errors: list[str] = []
    with chromium.new_context(base_url=shop.url, locale="en-GB") as context:
        context.set_default_timeout(TIMEOUT_MS)
        context.add_init_script(REPORT_VIOLATIONS)
        tab = context.new_page()
        tab.on("pageerror", lambda error: errors.append(error.stack or error.message))
        yield tab
    assert errors == []
