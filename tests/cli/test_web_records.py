"""The API of `plywise web`: games as people write them, and the caller's language."""
import pytest
from programs import plywise, plywise_json
from web_server import lend_big_tables, serving

PGN = """[White "Ann"]
[Black "Bo"]
[Variant "Dobutsu"]

1. Cxb3 {greedy} Exb3 (1... Lxb3 2. Gc2 (2. C@a2)) 2. Gc2 0-1
"""
MAIN = ["Cb3xb2", "Ec1xb2", "Gc4-c3"]
LINES = [MAIN, ["Cb3xb2", "Lb1xb2", "Gc4-c3"], ["Cb3xb2", "Lb1xb2", "C*a3"]]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(lend_big_tables(tmp_path_factory.mktemp("records"))) as running:
        yield running


def read(server, text, **fields):
    return server.post("read", **{"game": "dobutsu", "text": text, **fields})["games"]


def write(server, **fields):
    return server.post("write", **{"game": "dobutsu", **fields})["text"]


def test_a_game_is_read_with_its_names_comments_and_variations(server):
    [game] = read(server, PGN)
    assert (game["lines"], game["players"], game["winner"]) == (LINES, ["Ann", "Bo"], "second")
    assert game["comments"] == ["", "greedy", "", ""]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "shift_jis"])
def test_a_file_is_read_as_it_was_saved(server, encoding):
    kif = plywise("convert", "dobutsu", "--to", "kif", stdin=PGN).stdout
    [game] = read(server, "", hex=kif.replace("\n", "\r\n").encode(encoding).hex())
    assert game["lines"] == LINES
    assert write(server, form="kif", record=game["record"]) == kif


def test_a_bad_game_is_named_and_the_rest_are_read(server):
    first, bad, last = read(server, "a1 b2\n\na1 a1\nc3\n", game="tictactoe")
    assert (first["lines"], last["lines"]) == ([["a1", "b2"]], [["c3"]])
    assert bad["line"] == 3 and "a1" in bad["error"]
    assert read(server, "") == read(server, " \r\n") == []


def test_what_is_read_has_limits(server):
    answer = server.post("read", game="tictactoe", text="a1\n\n" * 201)
    assert len(answer["games"]) == 200 and answer["cut_short"]
    assert not server.post("read", game="tictactoe", text="a1\n\n" * 200)["cut_short"]
    for fields, cause in [({"text": "#" * (2**20 + 1)}, "1.0 MiB"), ({"hex": "613"}, "pairs"),
                          ({"hex": "6g"}, "pairs"), ({"notation": "kif"}, "no notation")]:
        assert cause in server.post("read", 400, game="tictactoe", **fields)["error"]


def test_variations_are_written_once_and_read_back(server):
    beyond, early = [*MAIN, "Ga1-a2"], ["Gc4-c3"]
    variations = [*LINES[1:], beyond, [*beyond, "Gc3-c4"], early, MAIN[:2]]
    expected = sorted([*LINES, [*beyond, "Gc3-c4"], early])
    for form in "pgn", "kif":
        for source in {"record": PGN}, {"moves": MAIN}:
            [game] = read(server, write(server, form=form, variations=variations, **source))
            assert (game["lines"][0], sorted(game["lines"])) == (MAIN, expected)
    for bad in {"variations": ["a1"]}, {"variations": [["a1"]]}, {"form": "kif"}:
        server.post("write", 400, game="tictactoe", **bad)


def test_a_review_is_that_of_the_program(server):
    assert (write(server, form="pgn", record=PGN, review=True)
            == plywise("review", "dobutsu", "--to", "pgn", stdin=PGN).stdout)
    assert (server.post("review", game="dobutsu", record=PGN, lines=True)
            == plywise_json("review", "dobutsu", "--lines", stdin=PGN)[0])


def test_moves_are_labelled_in_a_notation(server):
    answer = server.post("label", game="dobutsu", moves=["b3b2"], lines=[["c1b2", "C*a3"], []],
                         notation="japanese")
    assert answer == {"played": ["▲B2ひよこ"], "lines": [["△B2同ぞう", "▲A3ひよこ"], []]}


def test_an_error_points_at_the_move(server):
    assert server.post("position", 400, game="tictactoe", moves="a1,b2,a1,c3")["move"] == 3
    assert "move" not in server.post("position", 400, game="tictactoe", start="x")


def test_a_repetition_tells_when_the_position_stood_before(server):
    there_and_back = ["Lb4-a3", "Lb1-c2", "La3-b4", "Lc2-b1"]
    assert [server.post("position", game="dobutsu", moves=there_and_back * times)["repeated"]
            for times in (1, 2)] == [[], [0, 4]]


@pytest.mark.parametrize("language", ["de", "ja", "lv"])
def test_each_request_has_its_own_language(server, language):
    def said(*arguments, stdin):
        result = plywise(*arguments, stdin=stdin, env={"LANGUAGE": language})
        return "".join(result.stdout.split())

    rules = server.post("game", game="tictactoe", language=language)["rules"]
    assert "".join(rules.split()) in said("play", "tictactoe", stdin="rules\n")
    assert server.get("game", game="tictactoe")["rules"].startswith("X and O")
    # This has plurals, for 0, 1 and more.
    moves = "a1 b1 b2 c3 a2 a3 c2"
    text = write(server, game="tictactoe", moves=moves.split(), form="pgn", review=True,
                 language=language)
    assert "".join(text.split()) == said("review", "tictactoe", "--to", "pgn", stdin=moves)
    assert "language is" in server.get("games", 400, language="../x")["error"]
