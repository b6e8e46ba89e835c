"""Adding and removing files."""

import zipfile

from driving import CLUB, Server
from playwright.sync_api import expect
from using import check, expect_games, press


def drop(page, *paths):
    """As the system does it, which alone can drop a folder."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
    for kind in ["dragEnter", "dragOver", "drop"]:
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 200, "y": 200, "data": data})


def expect_in_all(page, words):
    expect(page.locator("b[role=status]")).to_have_text(words)
    expect(page.locator(".busy")).to_have_count(0)


def test_an_empty_page_takes_dropped_files_and_says_in_plain_words_what_it_refused(page, tmp_path):
    with zipfile.ZipFile(tmp_path / "club.zip", "w") as archive:
        archive.writestr("club.sgf", CLUB + "(;B[hh];W[1])")
    (tmp_path / "cut.zip").write_bytes((tmp_path / "club.zip").read_bytes()[:99])
    (tmp_path / "<one>.moves").write_text("h8 i9 j8")
    (tmp_path / "letter.txt").write_text("Dear all,")
    with Server() as server:
        page.goto(server.address)
        expect(page.get_by_text("Drop game files")).to_be_visible()
        check(page, "empty")
        page.locator("#choose").set_input_files(tmp_path / "club.zip")
        expect(page.locator("li.error")).to_contain_text("club.zip/club.sgf:7: ")
        drop(page, tmp_path / "<one>.moves", tmp_path / "cut.zip", tmp_path / "letter.txt")
        expect_in_all(page, "4 records in 4 files")
        expect(page.locator("li.card").first).to_contain_text("refused")
        expect(page.locator("li.card").nth(1)).to_contain_text("it is cut short or damaged")
        assert "--" not in page.locator("main").inner_text()
        check(page, "files")
        press(page, "Browse the games", "link")
        expect_games(page, 4)


def test_a_folder_is_dropped_nothing_is_doubled_and_a_file_is_removed(page, tmp_path):
    folder = tmp_path / "cup"
    (folder / ("第一轮" * 20)).mkdir(parents=True)
    for number in range(120):
        (folder / f"{number}.sgf").write_text("(;B[hh])")
    (folder / ("第一轮" * 20) / "last.sgf").write_text("(;B[hh];W[ii])")
    (tmp_path / "club.sgf").write_text(CLUB)
    with Server(tmp_path / "club.sgf") as server:
        page.goto(server.address)
        expect_games(page, 3)
        drop(page, folder)
        expect_in_all(page, "124 records in 2 files")
        assert server.ask("games", offset=123)["games"][0]["source"] == f"cup/{'第一轮' * 20}/last.sgf"
        drop(page, tmp_path / "club.sgf")
        page.locator("#choose-folder").set_input_files(folder)
        expect(page.get_by_text("had been added before")).to_have_count(2)
        expect_in_all(page, "124 records in 2 files")
        press(page, "Remove cup")
        expect_in_all(page, "3 records in 1 file")
        drop(page, *folder.glob("*.sgf"))
        expect_in_all(page, "123 records in 121 files")


def test_a_file_that_is_not_unicode_is_read_again_in_the_encoding_that_is_chosen(page, tmp_path):
    (tmp_path / "cup.sgf").write_bytes("(;RU[renju]PB[Ann];B[hh])\n(;RU[renju]PB[王伟];B[hh])".encode("gbk"))
    with Server() as server:
        page.goto(server.address)
        page.locator("#choose").set_input_files(tmp_path / "cup.sgf")
        expect(page.locator("li.error")).to_contain_text("cup.sgf:2: ")
        check(page, "encoding")
        page.get_by_label("Encoding").select_option("gbk")
        press(page, "Read again")
        expect_in_all(page, "2 records in 1 file")
        assert [game["black_player"] for game in server.ask("games")["games"]] == ["Ann", "王伟"]
