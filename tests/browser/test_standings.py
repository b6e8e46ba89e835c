"""Standings, and one player's page."""

import pytest
from driving import LONG_NAME, Server
from playwright.sync_api import expect
from using import check, expect_seen_together, follow_figures, press, settle

FILTERS = [
    "opponent=Bo",
    "colour=black&player-result=win",
    "opponent=bo&colour=white",
    "player=Ann&colour=black",
    "player=Ann&opponent=Di&player-result=loss",
    "finding=played-on",
    "opening=h8",
]


def test_every_linked_figure_leads_to_as_many_games(page, cup):
    for address, at_least in [("standings", 70), ("player?name=Bo", 15), ("player?name=Bo&player=Ann&colour=white", 4)]:
        page.goto(f"{cup.address}#/{address}")
        follow_figures(page, at_least)


@pytest.mark.parametrize("page", ["desktop"], indirect=True)
@pytest.mark.parametrize("chosen", FILTERS)
def test_so_it_does_under_a_filter(page, cup, chosen):
    page.goto(f"{cup.address}#/standings?{chosen}")
    follow_figures(page, at_least=8)


def test_an_event_has_its_table_its_rounds_and_its_proofs(page, cup):
    page.goto(f"{cup.address}#/standings")
    players = sorted(cup.ask("stats")["players"], key=lambda player: player["rank"])
    table = page.get_by_role("region", name="Players")
    expect(table.locator("tbody .name")).to_have_text([player["name"] for player in players])
    expect(table.locator("tbody .strong")).to_have_text([f"{player['points']:g}" for player in players])
    expect(page.locator("#rounds")).to_contain_text("bye 1")
    expect(page.locator("#performance")).to_contain_text(f"{players[0]['performance']['rating']:.0f}")
    assert page.device == "phone" or table.evaluate("frame => frame.scrollWidth <= frame.clientWidth")
    check(page, "standings")
    page.get_by_label("Order by").select_option("rating")
    expect(page.locator("#standings")).to_contain_text("By rating")
    page.get_by_label("Prove unfinished games").check()
    expect(page.locator("#proofs")).to_contain_text("unfinished games")
    press(page, "Bo", "link")
    expect(page.get_by_role("region", name="Form").locator("tbody th").first).to_have_text("2024-01-01")
    expect(page.locator(".facts")).to_contain_text("18games: 7–4–4, and 3 without a result")
    expect(page.locator("#form")).to_contain_text("Left out: 2 games without a date.")
    expect(page).to_have_title("Bo · fivescan")
    check(page, "player")


def test_long_names_are_whole(page, club):
    page.goto(f"{club.address}#/standings")
    expect(page.locator("#standings")).to_contain_text(f"{LONG_NAME}2")
    check(page, "long-names")


def test_the_cross_table_keeps_its_headings_and_its_place(page, tmp_path):
    games = [f"(;PB[player{a}]PW[player{b}]RE[B+];B[hh])" for a in range(42) for b in range(a)]
    (tmp_path / "all.sgf").write_text("\n".join(games))
    with Server(tmp_path / "all.sgf") as server:
        page.goto(f"{server.address}#/standings")
        press(page, "Cross table", "link")
        expect(page.locator("#cross")).to_contain_text("the first 40 of 42 players")
        cross = page.get_by_role("region", name="Cross table")
        cross.scroll_into_view_if_needed()
        cross.evaluate("box => box.scrollTo(1e5, 1e5)")
        last = ".cross tbody tr:nth-last-child(2)"
        parts = [".cross thead th:last-child", f"{last} th", f"{last} td:last-child a"]
        expect_seen_together(page, *parts)
        page.locator(parts[-1]).click()
        expect(page.get_by_role("status")).to_have_text("1 game")
        page.go_back()
        settle(page)
        expect_seen_together(page, *parts)
