"""The API of `plywise web`, for games whose rules come with the request."""
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from programs import ROOT, plywise_json
from web_server import serving

EXAMPLES = ROOT / "examples/variants.ini"
NOUGHTS = """[noughts]
maxFile = c
maxRank = 3
immobile = s
startFen = 3/3/3[SSSSSssss] w
pieceDrops = true
connectN = 3
"""


def race(name, more=""):
    """A game of a few positions, which White wins."""
    return f"[{name}]\nmaxFile = d\nmaxRank = 1\nwazir = w\nstartFen = W2w w\n{more}"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("design")
    (folder / "offered.ini").write_text(race("offered"))
    with serving(folder, folder / "offered.ini") as running:
        yield running


def test_sections_give_a_game_or_the_line_at_fault(server):
    text = f"\ufeff# mine\n{NOUGHTS}[bad:noughts]\n\nconectN = 4\n[Avoid:NOUGHTS] ; why\n" \
           "connectValue=loss\n"
    answer = server.post("sections", rules=text.replace("\n", "\r\n"), game="avoid")
    good, bad, child = answer["sections"]
    assert answer["chosen"] == 2 and good["rules"] == NOUGHTS
    assert (bad["name"], bad["line"]) == ("bad", 11) and "conectN" in bad["error"]
    assert child["rules"] == f"[Avoid:noughts]\nconnectValue = loss\n\n{NOUGHTS}"
    assert server.post("game", 400, rules=text, game="bad")["line"] == 11


def test_an_excerpt_is_the_same_game(server):
    sections = server.post("sections", rules=EXAMPLES.read_text())["sections"]
    assert len(sections) == 12
    for section in sections:
        assert server.post("sections", rules=section["rules"])["sections"][0] == section


def test_every_route_takes_rules(server):
    name = server.post("game", rules=NOUGHTS)["name"]
    game = {"rules": NOUGHTS, "game": name}
    assert server.post("probe", position="start", **game)["result"] == "draw"
    assert len(server.post("line", **game)["line"]) == 9
    machine = server.post("matchbox/new", **game)["machine"]
    assert server.post("matchbox/train", machine=machine, **game)["figures"]["games"] == 100
    server.post("game", 404, game=name)
    assert name not in str(server.get("games"))


def test_figures_are_those_of_stats(server, tmp_path):
    (tmp_path / "mine.ini").write_text(NOUGHTS)
    [expected] = plywise_json("stats", tmp_path / "mine.ini", "--data", tmp_path)
    assert server.post("census", rules=NOUGHTS) | server.post("balance", rules=NOUGHTS) == expected
    assert expected["reachable"] == 5478


@pytest.mark.parametrize("fields, status, words", [
    ({"rules": str(EXAMPLES)}, 400, "begins with a line like [mine]"),
    ({"rules": NOUGHTS, "game": f"{EXAMPLES}:noughts"}, 404, "no section"),
    ({"rules": NOUGHTS, "game": "dobutsu"}, 404, "no section"),
    ({"rules": f"[mine:{EXAMPLES}]"}, 400, "is no section of this file"),
    ({"rules": "[../mine]"}, 400, "cannot have"),
    ({"rules": NOUGHTS + "#" * (128 << 10)}, 400, "at most 128 KiB"),
    ({"rules": "".join(f"[g{i}]\n" for i in range(251))}, 400, "at most 250 sections"),
    ({"rules": "[a]\0"}, 400, "not text"),
    ({"rules": 7}, 400, "must be a string"),
    ({"rules": race("offered", "nMoveRule = 3")}, 400, "with other rules"),
])
def test_refusals(server, fields, status, words):
    assert words in server.post("game", status, **fields)["error"]


def test_rules_take_the_place_of_no_other_game(server):
    before = [server.get("game", game=name) for name in ("tictactoe", "offered")]
    for name in "tictactoe", "offered":
        assert server.post("game", rules=race(name, "stalemateValue = win"))["title"] == name
    assert server.post("game", rules=race("offered")) == before[1]
    assert [server.get("game", game=name) for name in ("tictactoe", "offered")] == before


def test_games_of_one_name_keep_their_own_rules(server):
    long, short = [server.post("position", rules=race("twin", f"nMoveRule = {limit}"),
                               moves=["a1b1", "d1c1"]) for limit in (50, 1)]
    assert long["game"] == short["game"] and (long["winner"], short["winner"]) == (None, "draw")


def test_more_games_than_are_held_open(server):
    def result(number):
        return server.post("probe", rules=race(f"g{number % 40}"), position="start")["result"]

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(result, range(120)))) == 1


def test_a_game_stays_open_while_it_is_solved(server):
    rules = "[slow:breakthrough]\nmaxFile = d\nmaxRank = 6\nflagRegionWhite = *6\n" \
            "startFen = pppp/pppp/4/4/PPPP/PPPP w\n"
    assert server.post("solve", rules=rules)["state"] == "building"
    for number in range(40):
        server.post("setup", rules=race(f"g{number}"), cells="W  w")
    assert server.post("table", rules=rules)["state"] in ("building", "ready")
    server.post("cancel", rules=rules)


@pytest.mark.parametrize("files, size", [(200, 0), (3, 200 << 20)])
def test_the_oldest_tables_make_room(tmp_path, files, size):
    folder = tmp_path / "designs"
    (folder / "0.pwt.partial").mkdir(parents=True)
    paths = [folder / "0.pwt.partial/0", *(folder / f"{i}.pwt" for i in range(1, files))]
    for age, path in enumerate([tmp_path / "mine.pwt", folder / "notes.txt", *paths]):
        path.touch()
        os.truncate(path, size)
        os.utime(path, (age, age))
    os.utime(folder / "0.pwt.partial", (0, 0))
    with serving(tmp_path) as server:
        assert server.post("table", rules=race("new"))["state"] == "ready"
    assert not (folder / "0.pwt.partial").exists() and len(list(folder.glob("new-*.pwt"))) == 1
    assert all(path.exists() for path in [tmp_path / "mine.pwt", folder / "notes.txt", *paths[1:]])
