"""The report in a browser."""

import json

import pytest
from driving import CLUB, fivescan, serious_findings
from playwright.sync_api import expect

NAMES = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    "=1+1",
    "김철수",
]


@pytest.fixture
def games(tmp_path):
    path = tmp_path / "games.jsonl"
    fivescan("generate", "--count", "300", "--rule", "renju", "-o", path)
    played_on = "h8 h9 i8 i9 j8 j9 k8 k9 l8 l9"
    with path.open("a") as file:
        for name in NAMES:
            game = {"moves": played_on, "black_player": "bot-a", "white_player": name}
            print(json.dumps(game), file=file)
    return path


@pytest.fixture
def open_report(browser, tmp_path):
    """Opens a report, and afterwards fails on any error, dialog or request."""
    path, page, trouble = tmp_path / "report.html", browser.new_page(), []
    for event in ["console", "pageerror", "dialog"]:
        page.on(event, lambda what: trouble.append(what))
    page.on("request", lambda sent: sent.url == path.as_uri() or trouble.append(sent))

    def open_report(*args):
        fivescan("report", *args, "-o", path)
        page.goto(path.as_uri())
        return page

    yield open_report
    page.close()
    assert trouble == []


def column(page, number):
    cells = page.locator(".sortable").first.locator(f"tbody tr > :nth-child({number})")
    return cells.all_text_contents()


def test_standings_sort_by_mouse_and_keyboard(open_report, games):
    page = open_report(games)
    names, wins = column(page, 2), [int(cell) for cell in column(page, 6)]
    assert set(NAMES) < set(page.locator(".sortable .name").all_text_contents())
    page.get_by_role("button", name="Wins").first.click()
    assert [int(cell) for cell in column(page, 6)] == sorted(wins, reverse=True)
    page.keyboard.press("Enter")
    assert [int(cell) for cell in column(page, 6)] == sorted(wins)
    page.get_by_role("button", name="Player").first.click()
    bots = [name for name in column(page, 2) if name.startswith("bot-")]
    assert bots == sorted(bots)
    page.get_by_role("button", name="#").first.click()
    assert column(page, 2) == names


def test_a_game_steps_by_mouse_and_keyboard(open_report, games):
    game = open_report(games).locator("#games .game").first

    def shown():
        return [game.locator(f"{it}:visible").count() for it in ["[data-ply]", ".mark"]]

    assert shown() == [9, 5]
    game.get_by_role("button", name="Back").click(click_count=2)
    assert shown() == [7, 0]
    game.get_by_role("slider").press("Home")
    assert shown() == [0, 0]
    game.get_by_role("button", name="Next").press("Enter")
    assert shown() == [1, 0]
    assert game.locator("output").text_content() == "Move 1 of 10: Black plays h8"


def test_a_name_leads_to_games_that_show_their_fouls(open_report, tmp_path):
    (tmp_path / "club.sgf").write_text(CLUB)
    page = open_report(tmp_path / "club.sgf")
    page.set_viewport_size({"width": 360, "height": 700})
    name = page.locator("#standings").get_by_role("link", name="Ann")
    assert min(name.bounding_box()["height"], name.bounding_box()["width"]) >= 44
    name.click()
    games = page.locator("#player .game")
    expect(games).to_have_count(3)
    games.first.locator("summary").click()
    expect(games.first.locator("output")).to_have_text("Move 9 of 10: Black plays h10")
    expect(games.first.locator(".row")).to_have_count(2)
    expect(games.first.locator(".side.black").first).to_have_text("Black Ann")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert serious_findings(page) == []


def test_after_back_the_slider_and_the_board_agree(open_report, games):
    page = open_report(games)
    page.locator("#games").get_by_role("slider").first.press("Home")
    page.goto("about:blank")
    page.go_back()
    game = page.locator("#games .game").first
    expect(game.locator("[data-ply]")).to_have_count(int(game.get_by_role("slider").input_value()))


@pytest.mark.parametrize("kind", ["games", "positions", "one", "none"])
def test_every_kind_of_report_fits_a_phone(open_report, games, kind):
    if kind == "positions":
        fivescan("generate", "--count", "300", "--positions", "-o", games)
    filters = {"one": ["--player", NAMES[0]], "none": ["--player", "nobody"]}
    page = open_report(games, *filters.get(kind, []))
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.locator("h1").text_content() == "games.jsonl"
    assert page.evaluate("document.documentElement.scrollWidth") == 360
