"""Headless Chromium, which must be on the PATH. Run `cargo build` first, and install axe-core as `.ci/run` does."""

import shutil

import pytest
from driving import Server, league
from playwright.sync_api import expect, sync_playwright

pytest.register_assert_rewrite("using")

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 390, "height": 740}, "has_touch": True},
}

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "chromium is not on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture(params=DEVICES)
def page(request, browser):
    """Afterwards it fails on any error or dialog, and on a request to another host."""
    context = browser.new_context(**DEVICES[request.param])
    page, trouble = context.new_page(), []
    page.device, page.trouble = request.param, trouble
    for event in ["console", "pageerror", "dialog"]:
        page.on(event, lambda what: trouble.append(what))
    own = ("http://127.0.0.1:", "file:", "blob:", "data:")
    page.on("request", lambda sent: sent.url.startswith(own) or trouble.append(sent))
    yield page
    context.close()
    assert trouble == []


@pytest.fixture(scope="session")
def club(tmp_path_factory):
    """A server of 300 generated games and then the club's three."""
    with Server.of_club(tmp_path_factory.mktemp("club")) as server:
        yield server


@pytest.fixture(scope="session")
def cup(tmp_path_factory):
    path = tmp_path_factory.mktemp("cup") / "cup.csv"
    path.write_text(league())
    with Server(path, "--rule", "freestyle") as server:
        yield server
