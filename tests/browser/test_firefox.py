"""The main path in Firefox, which must be on the PATH. Playwright drives only its own build, so this uses Marionette."""

import shutil
import socket

import pytest
from driving import fivescan
from marionette_driver import By, Wait, keys
from marionette_driver.marionette import Marionette


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    assert path, "firefox is not on the PATH"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    folder = tmp_path_factory.mktemp("firefox")
    driver = Marionette(bin=path, port=port, headless=True, gecko_log=str(folder / "log"), workspace=str(folder))
    driver.start_session()
    driver.set_window_rect(width=1280, height=900)
    yield driver
    driver.quit(in_app=True)
    driver.cleanup()


def see(firefox, selector, words):
    script = "return !document.querySelector('.busy') && document.querySelector(arguments[0])?.textContent || ''"
    wait = Wait(firefox, timeout=30, interval=0.05)
    wait.until(lambda _: words in firefox.execute_script(script, [selector]), message=f"{words!r} in {selector}")


def click(firefox, words):
    firefox.find_element(By.XPATH, f"//*[self::a or self::button][normalize-space() = '{words}']").click()


def test_a_game_is_found_reviewed_and_explored(firefox, club):
    firefox.navigate(club.address)
    see(firefox, "[role=status]", "303 games")
    firefox.find_element(By.ID, "player").send_keys("Ann" + keys.Keys.RETURN)
    see(firefox, "[role=status]", "3 games")
    see(firefox, "tbody th", "1")
    click(firefox, "2")
    see(firefox, "output", "Move 11 of 11")
    firefox.find_element(By.TAG_NAME, "main").send_keys(keys.Keys.ARROW_LEFT)
    see(firefox, "output", "Move 10 of 11")
    click(firefox, "Review")
    see(firefox, "#review", "loses")
    click(firefox, "Play the defence")
    see(firefox, "output", "Move 6 of 6")
    firefox.go_back()
    see(firefox, ".chip", "player: Ann")
    click(firefox, "Explorer")
    see(firefox, "[role=status]", "Black is to move")
    # The middle of the drawing is on the middle point.
    firefox.find_element(By.ID, "board").click()
    see(firefox, "title", "Explorer h8")
    click(firefox, "Standings")
    see(firefox, "#standings", "Ann")


def test_the_report_opens_from_its_file(firefox, club, tmp_path):
    fivescan("report", *club.inputs, "-o", tmp_path / "report.html")
    firefox.navigate((tmp_path / "report.html").as_uri())
    see(firefox, "#findings", "club.sgf, game 1")
    click(firefox, "Ann")
    see(firefox, "#games", "3 games")
    click(firefox, "1")
    see(firefox, "output", "Move 9 of 10")
