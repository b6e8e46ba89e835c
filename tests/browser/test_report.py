"""The report in a browser."""

import json

import pytest
from driving import CLUB, fivescan, league
from playwright.sync_api import expect
from using import check, expect_seen_together, follow_figures, press

NAMES = ["<script>alert(1)</script>", '"><img src=x onerror=alert(1)>', "=1+1", "김철수"]


@pytest.fixture
def games(tmp_path):
    path = tmp_path / "games.jsonl"
    fivescan("generate", "--count", "300", "--rule", "renju", "-o", path)
    played_on = "h8 h9 i8 i9 j8 j9 k8 k9 l8 l9"
    with path.open("a") as file:
        for name in NAMES:
            print(json.dumps({"moves": played_on, "black_player": "bot-a", "white_player": name}), file=file)
    return path


@pytest.fixture
def open_report(page, tmp_path):
    """Opens a report, and afterwards fails on any request."""
    path = tmp_path / "report.html"
    page.on("request", lambda sent: sent.url.startswith((path.as_uri(), "data:")) or page.trouble.append(sent))

    def open_report(*args):
        fivescan("report", *args, "-o", path)
        page.goto(path.as_uri())

    return open_report


def column(page, title):
    table = page.locator("#standings table").first
    place = table.locator("thead th").all_text_contents().index(title) + 1
    return table.locator(f"tbody tr > :nth-child({place})").all_text_contents()


def test_standings_sort_by_mouse_and_keyboard(page, open_report, games):
    open_report(games)
    check(page, "report")
    names, wins = column(page, "Player"), [int(cell) for cell in column(page, "Wins")]
    assert set(NAMES) < set(page.locator("#standings .name").all_text_contents())
    page.get_by_role("link", name="Wins").first.click()
    assert [int(cell) for cell in column(page, "Wins")] == sorted(wins, reverse=True)
    page.keyboard.press("Enter")
    assert [int(cell) for cell in column(page, "Wins")] == sorted(wins)
    page.get_by_role("link", name="#").first.click()
    assert column(page, "Player") == names


def test_a_finding_names_its_game_which_steps_by_mouse_and_keyboard(page, open_report, games):
    open_report(games)
    for _ in range(2):
        page.evaluate("scrollTo(0, 0)")
        press(page, "Findings", "link")
        expect(page.locator("#findings h2")).to_be_in_viewport()
    expect(page.locator("#findings tbody tr").first).to_contain_text("games.jsonl, game 301")
    page.locator("#findings").get_by_role("link").first.click()

    def shown():
        return [page.locator(it).count() for it in ["[data-ply]", ".mark"]]

    assert shown() == [9, 5]
    check(page, "report-game")
    expect_seen_together(page, ".board", ".notes p:has(em)")
    page.get_by_role("button", name="Back").click(click_count=2)
    assert shown() == [7, 0]
    page.locator(".board").click()
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    expect(page.locator("output")).to_have_text("Move 1 of 10: Black plays h8")
    page.go_back()
    expect(page.locator("#findings h2")).to_be_in_viewport()


def test_a_name_leads_to_games_that_can_be_told_apart(page, open_report, tmp_path):
    (tmp_path / "club.sgf").write_text(CLUB)
    open_report(tmp_path / "club.sgf")
    expect(page.get_by_role("region", name="Games")).to_have_count(0)
    page.locator("#standings").get_by_role("link", name="Ann", exact=True).click()
    rows = page.locator("#games tbody tr")
    expect(rows).to_have_count(3)
    expect(rows.first).to_contain_text("2021-06-30")
    check(page, "report-player")
    rows.first.get_by_role("link").click()
    expect(page.locator("output")).to_have_text("Move 9 of 10: Black plays h10")
    expect(page.locator(".row")).to_have_count(2)
    page.get_by_label("Player").fill("ann")
    press(page, "Show")
    expect(rows).to_have_count(3)


def test_every_linked_figure_leads_to_as_many_games(page, open_report, tmp_path):
    (tmp_path / "cup.csv").write_text(league())
    open_report(tmp_path / "cup.csv", "--rule", "freestyle")
    expect(page.locator("#rounds")).to_contain_text("bye 1")
    follow_figures(page, at_least=40)
    check(page, "report-games")


@pytest.mark.parametrize("page", ["desktop"], indirect=True)
def test_a_list_that_is_cut_says_so(page, open_report, tmp_path):
    game = "(;SZ[{}]RU[freestyle]PB[p{}]PW[p{}]RE[B+];B[aa];W[aa])"
    (tmp_path / "many.sgf").write_text("\n".join(game.format(9 + n % 6, n % 600, (n + 1) % 600) for n in range(9000)))
    open_report(tmp_path / "many.sgf")
    for words in ["the other 100 players", "first 40 of 600", "2 rarer board sizes", "the first 100 of 9,000"]:
        expect(page.locator("main")).to_contain_text(words)
    press(page, "Games", "link")
    expect(page.locator("main")).to_contain_text("of 9,000 records")


@pytest.mark.parametrize(
    ("kind", "words"), [("positions", "300positions"), ("one", "Move 9 of 10"), ("none", "none passed the filters")]
)
def test_every_kind_of_report_fits(page, open_report, games, kind, words):
    if kind == "positions":
        fivescan("generate", "--count", "300", "--positions", "-o", games)
    open_report(games, *{"one": ["--player", NAMES[0]], "none": ["--player", "nobody"]}.get(kind, []))
    expect(page).to_have_title("games.jsonl")
    expect(page.locator("main")).to_contain_text(words)
    check(page, f"report-{kind}")
