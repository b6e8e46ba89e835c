"""Puzzles, on the board and on paper."""

import re

from driving import Server
from playwright.sync_api import expect
from using import check, expect_seen_together, play, press


def test_a_puzzle_is_solved_and_sheets_go_on_counting(page, club):
    puzzles = club.ask("puzzles")["puzzles"]
    page.goto(f"{club.address}#/puzzles")
    expect(page.get_by_text("Play the first four")).to_be_visible()
    play(page, "o15")
    expect(page.locator(".error")).to_contain_text("o15 makes no four")
    check(page, "puzzle")
    expect_seen_together(page, ".goban", ".error")
    line = puzzles[0]["solution"]["line"]
    for attack, reply in zip(line[::2], [*line[1::2], None], strict=True):
        play(page, attack)
        expect(page.locator(".good")).to_contain_text(f"The reply is {reply}" if reply else "Solved")
    press(page, "Sheet to print", "link")
    expect(page.locator(".answers li")).to_have_text([" ".join(each["solution"]["line"]) for each in puzzles])
    check(page, "sheet")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 3
    press(page, "Next sheet", "link")
    expect(page.locator("figcaption").first).to_contain_text("13. ")
    expect(page.locator(".answers ol")).to_have_attribute("start", "13")
    press(page, "Solve on the board", "link")
    press(page, "Previous", "link")
    expect(page.locator("h2")).to_contain_text("12. ")


def test_a_failed_try_gets_its_own_reason(page, club):
    """The first puzzle's place is taken by a position in which White has a four, and h10 is a double three."""
    answer = club.ask("puzzles")
    answer["puzzles"][0]["replay"]["moves"] = "b:h8 b:h9 b:i10 b:j10 b:m1 b:m2 b:m3 w:a1 w:a2 w:a3 w:a4 w:o15 | b:"
    page.route("**/api/puzzles*", lambda route: route.fulfill(json=answer))
    page.goto(f"{club.address}#/puzzles")
    for point, reason in [("m4", "After m4, White makes five at a5"), ("h10", "forbidden to Black: double-three")]:
        play(page, point)
        expect(page.locator(".error")).to_contain_text(reason)


def test_games_without_a_puzzle_say_so(page):
    with Server("data/swiss.csv", "--rule", "renju", "--max-plies", "5") as server:
        page.goto(f"{server.address}#/puzzles")
        expect(page.get_by_role("status")).to_contain_text("no win by fours")
