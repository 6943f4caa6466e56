"""Every front gives the same values, with repetition and extra turns counted."""
import json
import re

import pytest
from programs import plywise, plywise_json, run
from web_server import KALAH, lend_big_tables, serving

# Gote's Ea3-b2 would bring a position about for the third time.
SHUFFLE = ("Lb4-a3 Cb2xb3 La3-b4 Ec1-b2 Ea4xb3 C*c2 Eb3-a4 Eb2-a3 Ea4-b3 Ea3-b2 Eb3-a4 Eb2-a3 "
           "Ea4-b3").split()
# Gote's Lb1-c2 ends nothing, but lets Sente repeat.
DETOUR = "Lb4-a3 Lb1-c2 La3-b4 Lc2-b1 Lb4-a3 Ga1-a2 La3-b4 Lb1-c2 Gc4-c3 Lc2-b1 Gc3-c4".split()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(lend_big_tables(tmp_path_factory.mktemp("tables")), "--game", KALAH) as running:
        yield running


def value(item):
    assert "proven" not in item
    return item["result"], item["plies"]


def shell(game, lines, *arguments):
    script = "\n".join(["quiet", *lines, ""])
    return plywise("play", game, *arguments, "--seed", 1, stdin=script).stdout


def shell_lines(game, moves):
    found = re.findall(r"^(\S+) +(win|loss|draw)(?: in (\d+) pl\w+)? +[\d.]+%$",
                       shell(game, [*moves, "lines"], "human"), re.M)
    return {move: (result, int(plies) if plies else None) for move, result, plies in found}


def original_lines(moves):
    output = run("dobutsu", stdin="\n".join([*moves, "show lines", ""])).stdout
    return {move.replace(" ", ""): ("draw", None) if not plies else
            ("loss" if sign else "win", int(plies))
            for move, sign, plies in re.findall(r"^(.+?) *: (?:0|#(-?)(\d+)) +\(", output, re.M)}


def reviewed_lines(game, moves, candidates):
    games = plywise_json("review", game, stdin="".join(
        f"{' '.join([*moves, move])}\n" for move in candidates))
    return {played["moves"][-1]["move"]: value(played["moves"][-1]) for played in games}


def check_against_where_they_lead(server, game, moves, position):
    for move in position["moves"]:
        after = server.post("position", game=game, moves=[*moves, move["move"]])
        result, plies = value(after)
        if after["turn"] != position["turn"]:
            result = {"win": "loss", "loss": "win"}.get(result, result)
        assert value(move) == (result, None if plies is None else plies + 1)


@pytest.mark.parametrize("moves, drawing", [(SHUFFLE, "Ea3-b2"), (DETOUR, "Lb1-c2")])
def test_a_repetition_is_counted_in_every_front(server, moves, drawing):
    position = server.post("position", game="dobutsu", moves=moves)
    values = {move["move"]: value(move) for move in position["moves"]}
    told = server.get("probe", game="dobutsu", position=position["position"])["moves"]
    assert [move["result"] for move in told if move["move"] == drawing] != ["draw"]
    assert values[drawing] == ("draw", None)
    assert values == shell_lines("dobutsu", moves) == original_lines(moves)
    assert values == reviewed_lines("dobutsu", moves, values)
    check_against_where_they_lead(server, "dobutsu", moves, position)


def test_eval_hint_and_the_best_line_count_it_too(server):
    moves = [*DETOUR, "Lb1-c2"]
    assert "Sente to move: draw\nGc4-c3: draw\n13. Gc4-c3" in shell(
        "dobutsu", [*moves, "eval", "hint", "line"], "human")
    assert "show eval\n0\n" in run("dobutsu", stdin="\n".join([*moves, "show eval", ""])).stdout
    assert server.post("line", game="dobutsu", moves=moves)["line"][0] == "Gc4-c3"


def test_extra_turns_are_counted_in_every_front(server):
    line = server.get("line", game="kalah")
    assert (len(line["line"]), line["winner"]) == (18, "first")
    for ply in range(0, 18, 3):
        moves = line["line"][:ply]
        position = server.post("position", game="kalah", moves=moves)
        values = {move["move"]: value(move) for move in position["moves"]}
        assert values == shell_lines(KALAH, moves) == reviewed_lines(KALAH, moves, values)
        check_against_where_they_lead(server, "kalah", moves, position)
    movers = server.post("position", game="kalah", moves=line["line"])["movers"]
    assert movers != [ply % 2 for ply in range(18)]
    review = server.post("review", game="kalah", moves=line["line"])["moves"]
    assert [(move["side"], move["mark"], *value(move)) for move in review] == [
        (["first", "second"][side], "best", ["win", "loss"][side], 18 - ply)
        for ply, side in enumerate(movers)]


@pytest.mark.parametrize("player", ["perfect", "tricky", "strength:699", "search:depth=18"])
def test_players_win_a_game_of_extra_turns(player):
    [record] = plywise_json("play", KALAH, player, "--seed", 1, stdin="both\n")
    assert record["winner"] == "first" and len(record["moves"]) <= 18


def test_a_search_scores_an_extra_turn_for_the_mover(server):
    search = server.get("move", game="kalah", player="search:depth=20")["search"]
    assert search["score"] == 30000 - 18
    # No game reaches this position, so `lines` has to search. South's c ends in the store.
    assert shell(KALAH, ["setup S 1 0 1 15 / 0 0 1 0", "lines"], "human").splitlines()[-2:] == [
        "a          win in 2 plies", "c          win in 3 plies"]


def test_a_puzzle_of_extra_turns_has_one_winning_move(server):
    for seed in range(5):
        puzzle = server.get("puzzle", game="kalah", least=3, most=8, seed=seed)
        moves = server.get("position", game="kalah", start=puzzle["position"])["moves"]
        assert [move["move"] for move in moves if move["result"] == "win"] == [puzzle["move"]]


def test_undo_takes_back_all_of_the_computers_turn():
    # Both of North's moves end in the store.
    output = shell(KALAH, ["setup S 1 1 0 7 / 0 2 1 6", "a", "undo", "history"], "random")
    assert re.search(r"2\. North played \w\n3\. North played", output), output
    assert output.endswith("Unfinished after 0 plies.\n")


def test_undo_after_an_extra_turn_takes_back_one_ply():
    output = shell(KALAH, ["a", "undo", "history"], "perfect")
    assert "played" not in output and output.endswith("Unfinished after 0 plies.\n")


def test_a_matchs_openings_are_nobodys_mistakes_and_its_players_are_named(tmp_path):
    log = tmp_path / "log"
    plywise("match", "tictactoe", "search", "search:depth=9", "--games", 20, "--seed", 1,
            "--log", log, "--openings", 3)
    records = [json.loads(line) for line in log.read_text().splitlines()]
    reviews = plywise_json("review", "tictactoe", log)
    for record, review in zip(records, reviews, strict=True):
        assert all(review[name] == record[name] for name in ("first", "second", "opening_plies"))
        marks = [move["mark"] for move in review["moves"]]
        assert marks[:record["opening_plies"]] == ["opening"] * record["opening_plies"]
        assert "mistake" not in marks
    assert any(move["result"] != move["best"]["result"]
               for review in reviews for move in review["moves"])
    text = plywise("review", "tictactoe", log).stdout
    assert "X is played by search:depth=9." in text
    assert "random opening" in text and "??" not in text
