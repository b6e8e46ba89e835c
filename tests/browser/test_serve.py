"""The served page, as a person uses it at a desk and on a phone."""

import os
import re
import time
import zipfile
from pathlib import Path

import pytest
from driving import CLUB, HOSTILE, LONG_NAME, Server, fivescan, serious_findings
from playwright.sync_api import expect

DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 860}},
    "phone": {"viewport": {"width": 360, "height": 740}, "has_touch": True, "color_scheme": "dark"},
}
expect.set_options(timeout=30_000)


@pytest.fixture(params=DEVICES)
def page(request, browser):
    """Afterwards it fails on any error or dialog, and on a request to another host."""
    context = browser.new_context(**DEVICES[request.param])
    page, trouble = context.new_page(), []
    page.device, page.trouble = request.param, trouble
    for event in ["console", "pageerror", "dialog"]:
        page.on(event, lambda what: trouble.append(what))
    page.on("request", lambda sent: sent.url.startswith(("http://127.0.0.1:", "file:")) or trouble.append(sent))
    yield page
    context.close()
    assert trouble == []


def check(page, name):
    """The view has settled, fits its screen and passes axe. With SCREENSHOTS set, that folder gets a picture."""
    expect(page.locator(".busy")).to_have_count(0)
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}-{page.device}.png")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert serious_findings(page) == []


def press(page, name, role="button"):
    target = page.get_by_role(role, name=name, exact=True).first
    target.tap() if page.device == "phone" else target.click()


def play(page, point, side=15):
    board = page.locator(".goban .grid").first
    board.scroll_into_view_if_needed()
    box = board.bounding_box()
    x = box["x"] + box["width"] * (ord(point[0]) - ord("a")) / (side - 1)
    y = box["y"] + box["height"] * (side - int(point[1:])) / (side - 1)
    page.touchscreen.tap(x, y) if page.device == "phone" else page.mouse.click(x, y)


def set_filter(page, **values):
    if not page.locator("#player").is_visible():
        page.locator("#filter").click()
    for name, value in values.items():
        field = page.locator(f"#{name}")
        field.select_option(value) if name in ("colour", "result", "finding") else field.fill(value)
    press(page, "Apply")


def expect_games(page, count):
    expect(page.get_by_role("status").first).to_have_text(re.compile(f"^{count} games?"))


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name, "link")
    return download.value.path()


def test_games_are_filtered_sorted_paged_and_downloaded(page, club):
    page.goto(club.address)
    expect_games(page, 303)
    check(page, "games")
    press(page, "Last", "link")
    expect(page.locator("tbody th")).to_have_text(["301", "302", "303"])
    expect(page.locator("tbody")).to_contain_text(HOSTILE)
    names = page.locator("td.player")
    assert names.evaluate_all("cells => cells.every(cell => cell.scrollWidth <= cell.clientWidth)")
    press(page, "Moves", "link")
    expect(page.locator("tbody th").first).to_have_text("303")
    set_filter(page, player="ann")
    expect_games(page, 3)
    for name, kind in [("SGF", "sgf"), ("CSV", "csv"), ("Record file", "five")]:
        assert fivescan("judge", downloaded(page, name), "--from", kind, "--summary").startswith("3 records")
    for values, count in [
        ({"colour": "black"}, 2),
        ({"opponent": HOSTILE, "finding": "played-on", "since": "2021", "until": "2022"}, 1),
    ]:
        set_filter(page, **values)
        expect_games(page, count)
    set_filter(page, opening="Kagetsu")
    expect(page.locator(".empty")).to_contain_text("No game passes")
    page.go_back()
    expect_games(page, 1)
    expect(page.locator("#opening")).to_have_value("")


def test_a_wrong_filter_says_what_is_wrong(page, club):
    page.goto(f"{club.address}#/games?since=soon")
    expect(page.get_by_role("alert")).to_contain_text("Since: ")
    check(page, "error")
    assert "status of 400" in page.trouble.pop().text


def test_a_game_opens_at_its_foul_and_steps(page, club):
    page.goto(f"{club.address}#/games?finding=played-on")
    press(page, "301", "link")
    move = page.locator("output")
    expect(move).to_have_text("Move 9 of 10: Black plays h10")
    expect(page.locator(".board .row")).to_have_count(2)
    expect(page.locator(".side.black")).to_have_text("Black Ann")
    check(page, "game")
    press(page, "Back")
    expect(page.locator(".foul")).to_have_attribute("data-point", "h10")
    for _ in range(5):
        page.keyboard.press("ArrowLeft")
    expect(page.locator("blockquote")).to_have_text("<b>bold</b> plan")
    assert downloaded(page, "Board as SVG").read_text().count("data-ply") == 3
    expect(page).to_have_url(re.compile("ply=3"))
    press(page, "Explore from here", "link")
    expect(page.locator("[data-ply]")).to_have_count(3)
    page.go_back()
    expect(page.get_by_role("slider")).to_have_value("3")
    expect(page.locator("[data-ply]")).to_have_count(3)
    page.goto(f"{club.address}#/game?id=301")
    expect(page.locator(".mark")).to_have_count(5)


def test_a_review_leads_to_the_better_line_and_to_ones_own(page, club):
    page.goto(f"{club.address}#/game?id=301")
    press(page, "Review")
    press(page, "Go to move 6")
    expect(page.locator("output")).to_have_text("Move 6 of 11: White plays a15")
    press(page, "Play Black's win")
    expect(page.locator(".notes")).to_contain_text("This line was not played")
    check(page, "review")
    press(page, "Back to the game")
    play(page, "m3")
    expect(page.locator("output")).to_have_text("Move 7 of 7: Black plays m3")
    play(page, "m13")
    expect(page).to_have_url(re.compile("line=m3.m13"))
    page.reload()
    press(page, "Find a forced win")
    expect(page.get_by_text("Black wins by fours")).to_be_visible()
    press(page, "Play through it")
    expect(page.locator("output")).to_contain_text("Move 9 of 9")


def test_the_explorer_follows_clicks_and_keys(page, club):
    page.goto(f"{club.address}#/explorer")
    expect_games(page, 303)
    play(page, "h8")
    best = club.ask("explore", position="h8")
    expect_games(page, best["games"])
    expect(page.locator(".hint.top")).to_have_attribute("data-point", best["moves"][0]["move"])
    check(page, "explorer")
    set_filter(page, player="Ann", colour="white")
    expect_games(page, 1)
    page.get_by_role("application").focus()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("at=h8.h9"))
    expect(page.get_by_role("application")).to_be_focused()
    press(page, "302", "link")
    expect(page.locator("output")).to_contain_text("Move 2 of 11")


def test_a_drawn_pattern_is_found(page, club):
    page.goto(f"{club.address}#/pattern")
    for point in ["c5", "d5", "e5", "f5"]:
        play(page, point, 9)
    page.get_by_label("White", exact=True).check()
    play(page, "g5", 9)
    check(page, "pattern")
    press(page, "Find this pattern")
    expect_games(page, club.ask("games", pattern="xxxxo")["total"])
    page.go_back()
    expect(page.locator(".goban .black")).to_have_count(4)


def test_standings_lead_to_their_games(page, club):
    page.goto(f"{club.address}#/standings")
    expect(page.get_by_role("region", name="Pool 2")).to_contain_text(f"{LONG_NAME}2")
    check(page, "standings")
    press(page, "Ann", "link")
    expect_games(page, 3)
    page.go_back()
    cell = page.locator(".cross td a").first
    games = sum(map(int, cell.text_content().split("–")))
    cell.click()
    expect(page).to_have_url(re.compile("player=.*opponent="))
    expect(page.locator("tbody td:nth-child(4)").filter(has_not_text=re.compile("^–$"))).to_have_count(games)
    page.go_back()
    page.get_by_role("region", name="Commonest openings").get_by_role("link").first.click()
    expect_games(page, club.ask("stats")["openings"]["common"][0]["games"])


def test_a_way_to_win_leads_to_its_games_in_all_and_for_a_player(page, club):
    for table in ["Won by", "What each player won by", "What each player lost to"]:
        page.goto(f"{club.address}#/standings")
        row = page.get_by_role("region", name=table, exact=True).locator("tbody tr:has(a)").first
        games = int(row.locator("td:not(.dim)").first.text_content().replace(",", ""))
        row.get_by_role("link").first.click()
        expect(page).to_have_url(re.compile("won-by="))
        expect_games(page, games)


def test_a_puzzle_is_solved_and_a_sheet_has_its_answers_last(page, club):
    puzzles = club.ask("puzzles")["puzzles"]
    page.goto(f"{club.address}#/puzzles")
    expect(page.get_by_text("Play the first four")).to_be_visible()
    play(page, "o15")
    expect(page.locator(".error")).to_contain_text("o15 forces no reply")
    check(page, "puzzle")
    line = puzzles[0]["solution"]["line"]
    for attack, reply in zip(line[::2], [*line[1::2], None], strict=True):
        play(page, attack)
        expect(page.locator(".good")).to_contain_text(f"The reply is {reply}" if reply else "Solved")
    press(page, "Sheet to print", "link")
    expect(page.locator(".answers li")).to_have_text([" ".join(each["solution"]["line"]) for each in puzzles])
    check(page, "sheet")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 3


def test_an_empty_page_takes_dropped_files_and_says_what_it_refused(page, tmp_path):
    with zipfile.ZipFile(tmp_path / "club.zip", "w") as archive:
        archive.writestr("club.sgf", CLUB + "(;B[hh];W[1])")
    with Server() as server:
        page.goto(server.address)
        expect(page.get_by_text("Drop game files")).to_be_visible()
        check(page, "empty")
        page.locator("#choose").set_input_files(tmp_path / "club.zip")
        expect(page.locator("li.error")).to_contain_text("club.zip/club.sgf:7: ")
        dropped = page.evaluate_handle("""() => {
            const files = new DataTransfer();
            files.items.add(new File(["h8 i9 j8"], "<one>.moves"));
            files.items.add(new File(["Dear all,"], "letter.txt"));
            return files;
        }""")
        page.dispatch_event("body", "drop", {"dataTransfer": dropped})
        expect(page.locator("li.card").first).to_contain_text("refused")
        check(page, "files")
        press(page, "Browse the games", "link")
        expect_games(page, 4)


def test_open_passes_the_token_in_a_private_file_and_the_page_drops_it(page, club, tmp_path):
    opener, arguments = tmp_path / "xdg-open", tmp_path / "arguments"
    opener.write_text(f'#!/bin/sh\necho "$@" >{arguments}.new && mv {arguments}.new {arguments}\n')
    opener.chmod(0o700)
    with Server("data/games.jsonl", "--open", env=os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}) as server:
        while not arguments.exists():
            time.sleep(0.01)
        redirect = Path(arguments.read_text().strip())
        assert server.token not in str(redirect)
        assert redirect.stat().st_mode & 0o777 == 0o600
        page.goto(redirect.as_uri())
        expect_games(page, 40)
        expect(page).to_have_url(server.root)
        page.goto(club.address)
        expect_games(page, 303)
        page.goto(server.root)
        expect_games(page, 40)
    assert not redirect.exists()


def test_a_download_says_what_it_leaves_out_and_why_it_is_refused(page, tmp_path):
    (tmp_path / "tree.sgf").write_text("(;RU[renju];B[hh](;W[ii])(;W[hi]))")
    (tmp_path / "large.jsonl").write_text('{"rule":"renju","size":63,"moves":"h8"}')
    with Server(tmp_path / "tree.sgf", tmp_path / "large.jsonl") as server:
        page.goto(server.address)
        assert "h8 i7" in downloaded(page, "CSV").read_text()
        expect(page.get_by_role("alert")).to_contain_text("games.csv leaves out: variations")
        press(page, "SGF", "link")
        expect(page.get_by_role("alert")).to_contain_text("sgf cannot hold a board over 52x52")
        assert "status of 400" in page.trouble.pop().text


def test_a_file_that_is_not_unicode_is_read_again_in_the_encoding_that_is_chosen(page, tmp_path):
    (tmp_path / "cup.sgf").write_bytes("(;RU[renju]PB[Ann];B[hh])\n(;RU[renju]PB[王伟];B[hh])".encode("gbk"))
    with Server() as server:
        page.goto(server.address)
        page.locator("#choose").set_input_files(tmp_path / "cup.sgf")
        expect(page.locator("li.error")).to_contain_text("cup.sgf:2: ")
        check(page, "encoding")
        page.get_by_label("Encoding").select_option("gbk")
        press(page, "Read again")
        expect(page.locator("li.card")).to_have_text("cup.sgf2 records")
        assert [game["black_player"] for game in server.ask("games")["games"]] == ["Ann", "王伟"]


def test_the_page_asks_for_the_rule_where_a_verdict_depends_on_it(page, tmp_path):
    (tmp_path / "club.txt").write_text("h8 a1 h9 a3 i10 a5 j10 a7 h10\nh8 i9\n")
    with Server(tmp_path / "club.txt") as server:
        page.goto(server.address)
        expect(page.get_by_role("alert")).to_contain_text("fit renju")
        assert "status of 400" in page.trouble.pop().text
        check(page, "rule")
        page.get_by_label("Rule of the games that name none").select_option("renju")
        press(page, "Use this rule")
        expect_games(page, 2)
        assert [game["result"] for game in server.ask("games")["games"]] == ["white", None]
