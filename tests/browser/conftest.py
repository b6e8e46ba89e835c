"""Headless Chromium, which must be on the PATH. Run `cargo build` first, and install axe-core as `.ci/run` does."""

import shutil

import pytest
from driving import Server
from playwright.sync_api import sync_playwright

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "chromium is not on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture(scope="session")
def club(tmp_path_factory):
    """A server of 300 generated games and then the club's three."""
    with Server.of_club(tmp_path_factory.mktemp("club")) as server:
        yield server
