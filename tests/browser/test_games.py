"""The list of games, its filter, and keeping one's place."""

import os
import re
import time
from pathlib import Path

from driving import CLUB, HOSTILE, Server, fivescan
from playwright.sync_api import expect
from using import check, downloaded, expect_games, expect_refusal, expect_seen_together, play, press, set_filter, tab


def test_games_are_filtered_sorted_paged_and_downloaded(page, club):
    page.goto(club.address)
    expect_games(page, 303)
    check(page, "games")
    press(page, "Last", "link")
    expect(page.locator("tbody th")).to_have_text(["301", "302", "303"])
    expect(page.locator("tbody")).to_contain_text(HOSTILE)
    expect(page.locator("tbody tr").last).to_contain_text("club.sgf, game 3")
    press(page, "Moves", "link")
    expect(page.locator("tbody tr").first).to_contain_text("club.sgf, game 3")
    set_filter(page, player="ann")
    expect_games(page, 3)
    expect(page.locator("#apply")).to_be_focused()
    expect(page).to_have_title("Games, ann · fivescan")
    for name, kind in [("SGF", "sgf"), ("CSV", "csv"), ("Record file", "five")]:
        file = downloaded(page, name)
        assert file.suggested_filename == f"games-ann.{kind}"
        assert fivescan("judge", file.path(), "--from", kind, "--summary").startswith("3 records")
    for values, count in [
        ({"colour": "black"}, 2),
        ({"opponent": HOSTILE, "finding": "any", "foul": "any", "since": "2021", "until": "2022"}, 1),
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
    expect_refusal(page)


def test_a_name_is_suggested_and_one_that_is_nobody_s_is_pointed_out(page, club):
    page.goto(f"{club.address}#/explorer?form=open")
    page.locator("#player").fill("an_eng")
    expect(page.locator("#names option").first).to_have_attribute("value", re.compile("An_engine"))
    set_filter(page, player="Anm")
    expect(page.get_by_role("alert")).to_contain_text("No player is named “Anm”")
    expect(page.locator("#rule")).to_have_value("renju")
    press(page, "Ann", "link")
    expect_games(page, 3)


def test_back_next_and_tabs_keep_the_place(page, club):
    page.goto(f"{club.address}#/games?sort=-plies")
    press(page, "Next", "link")
    expect(page.locator("tbody th").first).to_have_text("51")
    expect_seen_together(page, "tbody th")
    row = page.get_by_role("link", name="90", exact=True)
    row.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    row.click()
    expect(page.locator("output")).to_be_in_viewport()
    page.go_back()
    expect(row).to_be_focused()
    assert page.evaluate("scrollY") == place > 500
    tab(page, "Explorer")
    play(page, "h8")
    tab(page, "Games")
    expect(page.locator("tbody th").first).to_have_text("51")
    expect(page.locator("[aria-sort=descending]")).to_have_text("Moves")
    tab(page, "Explorer")
    expect(page.locator("[data-ply]")).to_have_count(1)


def test_a_bookmark_finds_its_game_when_the_files_come_in_another_order(page, tmp_path):
    files = [tmp_path / "club.sgf", "data/games.jsonl"]
    files[0].write_text(CLUB)
    with Server(*files) as server:
        page.goto(server.address)
        press(page, "1", "link")
        expect(page).to_have_title(f"Ann – {HOSTILE} · fivescan")
        bookmark = page.url.split("#")[1]
    with Server(*reversed(files)) as server:
        page.goto(f"{server.address}#{bookmark}")
        expect(page).to_have_title(f"Ann – {HOSTILE} · fivescan")
    with Server(files[1]) as server:
        page.goto(f"{server.address}#{bookmark}")
        expect(page.get_by_role("alert")).to_contain_text("in none of the files")
        expect_refusal(page, 404)


def test_a_download_says_what_it_leaves_out_and_why_it_is_refused(page, tmp_path):
    (tmp_path / "tree.sgf").write_text("(;RU[renju];B[hh](;W[ii])(;W[hi]))")
    (tmp_path / "large.jsonl").write_text('{"rule":"renju","size":63,"moves":"h8"}')
    with Server(tmp_path / "tree.sgf", tmp_path / "large.jsonl") as server:
        page.goto(server.address)
        assert "h8 i7" in downloaded(page, "CSV").path().read_text()
        expect(page.get_by_role("alert")).to_contain_text("games.csv leaves out: variations")
        press(page, "SGF")
        expect(page.get_by_role("alert")).to_contain_text("sgf cannot hold a board over 52x52")
        expect_seen_together(page, "[role=alert]")
        expect_refusal(page)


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


def test_the_page_asks_for_the_rule_where_a_verdict_depends_on_it(page, tmp_path):
    (tmp_path / "club.txt").write_text("h8 a1 h9 a3 i10 a5 j10 a7 h10\nh8 i9\n")
    with Server(tmp_path / "club.txt") as server:
        page.goto(server.address)
        expect(page.get_by_role("alert")).to_contain_text("fit renju")
        expect_refusal(page)
        check(page, "rule")
        page.get_by_label("Rule of the games that name none").select_option("renju")
        press(page, "Use this rule")
        expect_games(page, 2)
        assert [game["result"] for game in server.ask("games")["games"]] == ["white", None]
