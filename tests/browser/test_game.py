"""One game: its variations, trying moves, and the solver."""

import re

import pytest
from driving import Server
from playwright.sync_api import expect
from using import check, downloaded, expect_seen_together, play, points, press, settle

LESSON = """(;RU[renju];B[hh]LB[ig:A][hg:B]TR[hh]C[Two ways to begin]
(;W[ig];B[jh]C[the main line])(;W[hg]C[direct];B[ii]LB[ii:best](;W[gg]XY[kept])(;W[jj]C[deep down])))"""


@pytest.fixture(scope="module")
def lessons(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    (folder / "lesson.sgf").write_text(LESSON)
    (folder / "long.moves").write_text(
        " ".join(f"{col}{row}" for row in (1, 4, 7, 10, 13) for col in "abcdefghijklmno")
    )
    (folder / "threats.moves").write_text("h8 a1 i8 a15 j9 o1 j10 o15")
    with Server(*sorted(folder.iterdir()), "--set", "rule=renju") as server:
        yield server


def expect_move(page, words):
    expect(page.locator("output")).to_contain_text(words)


def test_a_game_opens_at_its_foul_and_steps(page, club):
    page.goto(f"{club.address}#/games?finding=played-on")
    press(page, "1", "link")
    expect_move(page, "Move 9 of 10: Black plays h10")
    expect(page.locator(".board .row")).to_have_count(2)
    expect(page.locator(".side.black")).to_have_text("Black Ann")
    check(page, "game")
    expect_seen_together(page, ".goban", ".notes p:has(em)")
    press(page, "Back")
    expect(page.locator(".foul")).to_have_attribute("data-point", "h10")
    expect(page.locator(".notes")).not_to_contain_text("Rings")
    for _ in range(5):
        page.keyboard.press("ArrowLeft")
    expect(page.locator("blockquote")).to_have_text("<b>bold</b> plan")
    expect_seen_together(page, ".goban", "blockquote")
    assert downloaded(page, "Board as SVG").path().read_text().count("data-ply") == 3
    expect(page).to_have_url(re.compile("ply=3"))
    press(page, "Explore from here", "link")
    expect(page).to_have_title(re.compile("^Explorer h8 a15 h9"))
    page.go_back()
    expect(page.get_by_role("slider")).to_have_value("3")
    expect(page.locator("[data-ply]")).to_have_count(3)


def test_variations_are_followed_by_mouse_and_key(page, lessons):
    page.goto(f"{lessons.address}#/game?id=0")
    expect_move(page, "Move 1 of 3")
    expect(page).to_have_title("lesson.sgf, game 1 · fivescan")
    expect(page.locator(".board .hint")).to_have_text(["A", "B"])
    assert points(page, ".triangle") == ["h8"]
    expect(page.locator(".forks button")).to_have_text(["A: i9", "B: h9 2 lines✎"])
    check(page, "variations")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    expect(page.locator("blockquote")).to_have_text("direct")
    expect(page.locator(".board .hint")).to_have_text("best")
    play(page, "i7")
    page.locator(".moves .others").get_by_role("button", name="j6").click()
    expect(page.locator("blockquote")).to_have_text("deep down")
    page.keyboard.press("ArrowUp")
    expect_move(page, "Move 4 of 4: White plays g9")
    expect(page.locator(".moves li:not(.others) button:has(.said)")).to_have_text(["1. h8✎", "2. h9✎"])


def test_tried_moves_become_variations_that_are_saved(page, lessons):
    page.goto(f"{lessons.address}#/game?id=0&line=1+h9&ply=3")
    play(page, "a1")
    play(page, "b2")
    press(page, "First move")
    play(page, "o15")
    expect(page).to_have_url(re.compile("tried=1.h9.i7.a1.b2%2C0.o15"))
    page.reload()
    file = downloaded(page, "Save as SGF")
    assert file.suggested_filename == "lesson-sgf-game-1.sgf"
    assert "(;W[gg]XY[kept])(;W[jj]C[deep down])(;W[ao];B[bn])))(;B[oa]))" in file.path().read_text()
    press(page, "Remove added lines", "link")
    expect(page.locator("button.added")).to_have_count(0)


def test_the_move_list_follows_the_move_and_keeps_still(page, lessons):
    page.goto(f"{lessons.address}#/game?id=1")
    settle(page)
    moves = page.locator(".moves")
    moves.scroll_into_view_if_needed()
    place = moves.bounding_box()
    for key, move in [("Home", None), ("ArrowRight", "1. a1"), ("End", "75. o13"), ("ArrowLeft", "74. n13")]:
        page.keyboard.press(key)
        if move:
            expect(moves.get_by_role("button", name=move, exact=True)).to_be_in_viewport(ratio=0.9)
        assert moves.bounding_box() == place


def test_a_defence_is_tried_judged_and_played_on_against_the_solver(page, club):
    page.goto(f"{club.address}#/game?id=301")
    press(page, "Review")
    press(page, "Go to move 6")
    expect_move(page, "Move 5 of 11: Black plays j8")
    expect_seen_together(page, ".goban")
    check(page, "review")
    play(page, "m3")
    expect(page.locator(".notes .error")).to_contain_text("White's m3 loses to")
    expect_move(page, "Move 7 of 7: Black plays")
    press(page, "Go to move 6")
    play(page, club.ask("review", id=301)["losing_move"]["defence"]["move"])
    expect(page.locator(".notes .good")).to_contain_text("holds")
    expect_move(page, "Move 7 of 7: Black plays")
    check(page, "practice")
    expect_seen_together(page, ".goban", ".notes .good")
    press(page, "Back")
    settle(page)
    expect_move(page, "Move 6 of 7: White plays")
    press(page, "Play Black's win")
    expect(page.locator(".moves .added").first).to_be_attached()
    press(page, "Back to the game")
    expect_move(page, "of 11")


def test_a_forced_win_is_shown_against_every_defence(page, lessons):
    page.goto(f"{lessons.address}#/game?id=2")
    press(page, "Find a forced win")
    expect(page.locator(".notes")).to_contain_text("Black wins by threats")
    press(page, "Show every defence")
    expect(page.locator(".notes")).to_contain_text("The proof begins with")
    press(page, "Next")
    proof = lessons.ask("proof", moves="h8 a1 i8 a15 j9 o1 j10 o15", rule="renju")["proof"]
    expect(page.locator(".forks button")).to_have_count(len(proof["next"]))
    press(page, "Review")
    expect(page.locator("#review")).to_contain_text("The last position is won for Black")
    check(page, "proof")
