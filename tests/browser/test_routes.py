"""The server's routes against the command, and what it refuses."""

import http.client
import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from driving import ROOT, Server, fivescan

SLOW = "/api/solve?moves=h7i8h5h8j8h6j7j5k7i7i9l6"


def send(server, path, method="GET", body=None, **headers):
    connection = http.client.HTTPConnection(server.address.split("/")[2])
    headers = {"Authorization": f"Bearer {server.token}"} | headers
    connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
    return connection


def test_the_answers_are_those_of_the_command(club):
    def command(*args):
        return json.loads(fivescan(*args, *club.inputs, "--format", "json"))

    listed = club.ask("games", player="bot-a", result="white", limit=500)
    found = command("judge", "--player", "bot-a", "--result", "white")
    assert listed["total"] == len(found) > 0
    assert all(row.items() <= game.items() for row, game in zip(found, listed["games"], strict=True))
    assert club.ask("explore", position="h8")["moves"] == command("explore", "--position", "h8")["moves"]
    assert club.ask("stats")["results"] == command("stats")["results"]
    assert club.get("download", format="sgf").decode() == fivescan("convert", *club.inputs, "--to", "sgf", "-q")


def test_every_filter_of_the_command_is_a_parameter(club):
    filters = fivescan("judge", "-h").split("Filters:")[1].split("\n\n")[0]
    flags = re.findall(r"^ +--([a-z-]+)", filters, re.MULTILINE)
    assert len(flags) > 20
    for flag in flags:
        assert b"no parameter" not in send(club, f"/api/games?limit=1&{flag}=1").getresponse().read(), flag
    assert club.ask("games", termination="crash")["total"] == 0 < club.ask("games")["total"]


@pytest.mark.parametrize(
    ("path", "headers", "status", "words"),
    [
        ("/api/files", {"Host": "elsewhere.invalid"}, 403, "only to 127.0.0.1"),
        ("/", {"Host": "127.0.0.1:1"}, 403, "its own port"),
        ("/api/files", {"Origin": "http://elsewhere.invalid"}, 403, "its own page"),
        ("/api/files", {"Origin": "null"}, 403, "its own page"),
        ("/api/stats", {"Sec_Fetch_Site": "cross-site"}, 403, "its own page"),
        ("/../Cargo.toml", {}, 404, "no such route"),
        ("/api/game?id=303", {}, 404, "no game 303"),
        ("/api/games?aliases=Cargo.toml", {}, 400, "no parameter"),
        ("/api/games?limit=501", {}, 400, "limit: 501"),
        ("/api/games?since=soon", {}, 400, "since: "),
        ("/api/games?finding=some", {}, 400, "played-on"),
        ("/api/try?moves=h8&point=h8", {}, 400, "h8 is taken"),
    ],
)
def test_a_refusal_names_its_cause(club, path, headers, status, words):
    response = send(club, path, **headers).getresponse()
    assert (response.status, "default-src 'none'" in response.getheader("Content-Security-Policy")) == (status, True)
    assert words in json.load(response)["error"]


def test_an_upload_over_the_limit_is_refused_before_it_is_read(club):
    assert send(club, "/api/files?name=a.sgf", "POST", Content_Length=str(2**30 + 1)).getresponse().status == 413
    assert len(club.ask("files")["files"]) == 2


def test_a_damaged_record_file_is_named_and_its_other_chunks_are_served(tmp_path):
    path = tmp_path / "games.five"
    fivescan("generate", "--count", "5000", "-o", path)
    content = bytearray(path.read_bytes())
    content[2000] ^= 1
    path.write_bytes(content)
    with Server(path) as server:
        assert server.ask("stats")["records"] == 5000 - 4096
        assert "chunk 0" in server.ask("files")["damage"][0]
        assert "chunk 0" in json.load(send(server, "/api/download?format=csv").getresponse())["error"]


def test_twenty_clients_at_once_get_the_answers_of_one(club):
    questions = [("games", {"sort": "plies", "offset": 9}), ("explore", {"position": "h8"}), ("game", {"id": 300})]
    expected = [club.ask(route, **query) for route, query in questions]
    with ThreadPoolExecutor(20) as pool:
        assert list(pool.map(lambda asked: club.ask(asked[0], **asked[1]), questions * 40)) == expected * 40


def test_a_search_blocks_nobody_and_ends_when_it_is_left():
    def running(server):
        threads = Path(f"/proc/{server.process.pid}/task").glob("*/stat")
        return sum(thread.read_text().rsplit(") ", 1)[1].startswith("R") for thread in threads)

    def work(server):
        return int(Path(f"/proc/{server.process.pid}/stat").read_text().rsplit(") ", 1)[1].split()[11])

    with Server("data/games.jsonl") as server:
        assert json.load(send(server, SLOW).getresponse())["vct"]["status"] == "unknown"
        whole_search = work(server)
        searches = [send(server, SLOW) for _ in range(4)]
        assert server.ask("games")["total"] == 40
        while running(server) < 4:
            time.sleep(0.01)
        for search in searches:
            search.close()
        while running(server):
            time.sleep(0.01)
        assert work(server) < 2 * whole_search


def test_a_download_that_would_lack_a_record_is_refused(tmp_path):
    games = tmp_path / "large.jsonl"
    games.write_text('{"moves":"h8"}\n{"size":63,"moves":"h8"}\n')
    with Server(games) as server:
        response = send(server, "/api/download?format=sgf").getresponse()
        assert response.status == 400
        assert "record 1 (the 2nd): sgf cannot hold a board over 52x52" in json.load(response)["error"]


def test_a_download_names_no_folder(club):
    records = club.get("download", format="five")
    assert b"club.sgf" in records
    assert club.inputs[1].parent.name.encode() not in records


def test_no_route_answers_without_the_token(club):
    routes = re.findall(r"^\| `(GET|POST|DELETE) (/api/\S+)`", (ROOT / "docs/serve.md").read_text(), re.MULTILINE)
    assert len(routes) >= 20
    cookie = f"fivescan-{club.root.split(':')[2].strip('/')}"
    for method, route in routes:
        for wrong in ["", club.token[:-1], club.token + "0"]:
            headers = {"Authorization": f"Bearer {wrong}", "Cookie": f"{cookie}={wrong}"}
            response = send(club, f"{route}?token={wrong}", method, **headers).getresponse()
            assert (response.status, "token" in json.load(response)["error"]) == (403, True)


def test_only_the_right_token_becomes_a_cookie(club):
    assert send(club, "/?token=0").getresponse().getheader("Set-Cookie") is None
    cookie, *attributes = send(club, f"/?token={club.token}").getresponse().getheader("Set-Cookie").split("; ")
    assert attributes == ["Path=/api", "HttpOnly", "SameSite=Strict"]
    assert send(club, "/api/files", Authorization="", Cookie=f"other=é; {cookie}").getresponse().status == 200
    assert send(club, "/api/files", Cookie=cookie, Sec_Fetch_Site="same-site").getresponse().status == 403
