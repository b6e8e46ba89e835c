"""The tournament's table and the opening tree."""

import io

import pytest

import fivescan

GAMES = b"""black,white,round,result,moves
Ann,Bo,1,1-0,h8 i9 j8
Cy,BYE,1,1-0,
Bo,Cy,2,1/2-1/2,h8 g9 f8
Ann,,2,1/2-1/2,
"""


def games():
    return io.BytesIO(GAMES)


def test_the_table_has_points_ranks_and_rounds():
    ranks = {player["name"]: (player["rank"], player["points"]) for player in fivescan.stats(games())["players"]}
    assert ranks == {"Ann": (2, 1.5), "Bo": (3, 0.5), "Cy": (1, 1.5)}
    by_wins = fivescan.stats(games(), ratings=fivescan.Ratings(tie_breaks=["wins"], order="rating"))
    ann = next(player for player in by_wins["players"] if player["name"] == "Ann")
    assert (by_wins["order"], ann["rank"]) == ("rating", 1)
    assert [own["text"] for own in ann["rounds"]] == ["3b1", "bye ½"]


def test_a_tree_merges_mirrored_games_and_is_written(tmp_path):
    tree = fivescan.opening_tree(games(), "h8", depth=2, output=tmp_path / "tree.lib", book=tmp_path / "book.txt")
    (second,) = tree["moves"]
    assert (second["position"], second["games"]) == ("h8 i9", 2)
    assert second["results"] == fivescan.explore(games(), "h8 i9")["results"]
    (line,) = fivescan.read(tmp_path / "tree.lib")
    assert len(line.moves) == 3
    assert len((tmp_path / "book.txt").read_text().splitlines()) == 1


def test_a_library_is_written_in_a_code_page(tmp_path):
    study = "(;B[hh]C[花月])".encode()
    fivescan.convert(io.BytesIO(study), tmp_path / "a.lib", to_encoding="gbk")
    assert "花月".encode("gbk") in (tmp_path / "a.lib").read_bytes()
    with pytest.raises(ValueError, match="cannot hold the text"):
        fivescan.convert(io.BytesIO(study), tmp_path / "a.lib", to_encoding="windows-1251")


def test_the_filter_of_a_comparison_leaves_the_other_whole():
    other = io.BytesIO(b"h8 i7 a1\n")
    found = fivescan.compare(games(), other, where=fivescan.Filter(player="Ann"))
    assert (found["games"], found["other_games"]) == (1, 1)
    assert [(new["ply"], new["move"]) for new in found["novelties"]] == [(3, "j8")]
