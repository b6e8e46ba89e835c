"""The Explorer, the Tree and Pattern."""

import re

from driving import Server, fivescan
from playwright.sync_api import expect
from using import (
    check,
    downloaded,
    expect_games,
    expect_seen_together,
    follow_figures,
    play,
    points,
    press,
    set_filter,
    settle,
    tab,
)


def test_the_explorer_follows_clicks_and_keys(page, club):
    page.goto(f"{club.address}#/explorer")
    expect_games(page, 303)
    play(page, "h8")
    best = club.ask("explore", position="h8")
    expect_games(page, best["games"])
    expect(page.locator(".hint.top")).to_have_attribute("data-point", best["moves"][0]["move"])
    check(page, "explorer")
    expect_seen_together(page, ".goban", ".legend", ".short tbody tr")
    height = "text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"
    assert page.locator(".hint text").first.evaluate(height) >= 11
    press(page, "Score", "link")
    scores = [float(cell[:-1]) for cell in page.locator(".short td:nth-child(3)").all_text_contents() if "%" in cell]
    assert scores == sorted(scores, reverse=True)
    expect(page.locator(".legend")).to_contain_text("score")
    set_filter(page, player="Ann", colour="white")
    expect_games(page, 1)
    page.get_by_role("application").focus()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("at=h8.h9"))
    expect(page.get_by_role("application")).to_be_focused()
    follow_figures(page, at_least=1)
    tab(page, "Explorer")
    expect(page.locator(".chip")).to_have_text(["player: Ann", "colour: white"])


def test_an_example_has_the_stones_that_found_it_and_sets_no_filter(page, tmp_path):
    (tmp_path / "a.moves").write_text("h8 i9 k5 a2\nh8 h9\n")
    with Server(tmp_path / "a.moves") as server:
        page.goto(f"{server.address}#/explorer")
        for point in ["h8", "i9", "e11"]:
            play(page, point)
        expect_games(page, 1)
        page.locator("#examples").get_by_role("region").get_by_role("link").click()
        expect(page.locator(".notes")).to_contain_text("turned or mirrored")
        assert points(page, "[data-ply]") == ["h8", "i9", "e11"]
        check(page, "turned")
        press(page, "Show as recorded", "link")
        expect(page.locator("[data-ply='3']")).to_have_attribute("data-point", "k5")
        tab(page, "Games")
        expect_games(page, 2)


def test_the_tree_unfolds_and_is_downloaded(page, club):
    page.goto(f"{club.address}#/tree?at=h8&depth=3&min-games=2")
    tree = club.ask("tree", position="h8", depth=3, **{"min-games": 2})
    first = tree["moves"][0]
    rows = page.locator("tbody tr")
    expect(rows).to_have_count(len(tree["moves"]))
    play(page, first["move"])
    expect(rows).to_have_count(len(tree["moves"]) + len(first["moves"]))
    page.keyboard.press("ArrowRight")
    assert points(page, "[data-ply]") == first["moves"][0]["position"].split()
    check(page, "tree")
    expect_seen_together(page, ".goban", "tbody tr")
    command = ["explore", *club.inputs, "--position", "h8", "--depth", "3", "--min-games", "2", "--format", "sgf", "-q"]
    assert downloaded(page, "SGF").path().read_text() == fivescan(*command)
    assert downloaded(page, "RenLib").path().read_bytes().startswith(b"\xffRenLib")
    assert len(downloaded(page, "Book").path().read_text().splitlines()) > 3


def test_a_drawn_pattern_survives_and_is_marked_in_its_games(page, club):
    page.goto(f"{club.address}#/pattern")
    for point in ["c5", "d5", "e5", "f5"]:
        play(page, point, 9)
    page.get_by_label("White", exact=True).check()
    play(page, "g5", 9)
    page.get_by_label("swapped").check()
    check(page, "pattern")
    set_filter(page, result="black")
    press(page, "Find this pattern", "link")
    expect_games(page, club.ask("games", pattern="xxxxo", result="black", **{"either-colour": "true"})["total"])
    press(page, "1", "link")
    settle(page)
    expect(page.locator(".frame")).to_have_count(5)
    assert set(points(page, ".frame")) <= set(points(page, "[data-ply]"))
    assert points(page, ".last")[0] in points(page, ".frame")
    check(page, "shape")
    page.go_back()
    page.go_back()
    expect(page.locator(".goban .black")).to_have_count(4)
    expect(page.get_by_label("swapped")).to_be_checked()
