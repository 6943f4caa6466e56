"""What changes through the API of `plywise web`: tables and matchbox machines."""
import json

import pytest
from programs import TABLES, plywise, plywise_json
from web_server import TOY, serving

GATED = "toy:gated"


@pytest.fixture
def gate(tmp_path):
    """Holds up the gated games' solves for as long as it exists."""
    path = tmp_path / "gate"
    path.touch()
    return path


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("tables")) as running:
        yield running


def test_a_table_is_built_while_other_requests_are_served(tmp_path, gate):
    with serving(tmp_path, "--game", f"{TOY}:gated", env={"GATE": gate}) as server:
        assert server.get("table", game=GATED) == {"state": "missing", "message": None}
        assert "/api/solve" in server.get("probe", 404, game=GATED, position="start")["error"]
        assert server.post("solve", game=GATED)["state"] == "building"
        assert server.table_when(GATED, lambda table: table["fraction"])["fraction"] < 1

        assert server.post("solve", game=GATED)["state"] == "building"
        assert "one at a time" in server.post("solve", 503, game="musketeers")["error"]
        assert "being built" in server.get("probe", 404, game=GATED, position="start")["error"]
        assert server.get("probe", game="tictactoe", position="start")["result"] == "draw"

        server.post("cancel", game=GATED)
        gate.unlink()
        assert server.table_when(GATED, lambda table: table["state"] != "building") == \
            {"state": "missing", "message": None}
        server.post("solve", game=GATED)
        server.table_when(GATED, lambda table: table["state"] == "ready")
        assert server.get("probe", game=GATED, position="start")["plies"] == 5


def test_stopping_the_server_ends_its_solve(tmp_path):
    with serving(tmp_path) as server:
        assert server.post("solve", game="musketeers")["state"] == "building"
    assert not (tmp_path / "musketeers.pwt").exists()


def test_a_table_from_the_command_line_is_noticed(tmp_path):
    with serving(tmp_path) as server:
        assert server.get("table", game="musketeers")["state"] == "missing"
        (tmp_path / "musketeers.pwt").symlink_to(TABLES / "musketeers.pwt")
        assert server.get("probe", game="musketeers", position="start")["plies"] == 33


def test_a_damaged_table_is_reported_and_rebuilt(tmp_path):
    plywise("solve", "tictactoe", "--data", tmp_path)
    path = tmp_path / "tictactoe.pwt"
    sound = path.read_bytes()
    line = ["b2", "a1", "c1", "a3", "a2", "c2", "b1", "b3", "c3"]
    for place in 0, len(sound) // 3, len(sound) - 1:
        path.write_bytes(sound[:place] + bytes([sound[place] ^ 1]) + sound[place + 1:])
        with serving(tmp_path) as server:
            for ply in range(len(line)):
                assert server.post("position", game="tictactoe", moves=line[:ply])["moves"]
            table = server.get("table", game="tictactoe")
            assert table["state"] == "damaged" and "--force" in table["message"]
            server.post("solve", game="tictactoe")
            server.table_when("tictactoe", lambda table: table["state"] == "ready")
            assert server.get("line", game="tictactoe")["winner"] == "draw"


def test_a_folder_that_cannot_be_written_is_reported(tmp_path):
    (tmp_path / "file").touch()
    with serving(tmp_path / "file/tables") as server:
        assert "file" in server.get("table", game="tictactoe")["message"]
        assert len(server.get("position", game="tictactoe")["moves"]) == 9


def test_a_new_machine_has_the_known_boxes(server):
    report = server.post("matchbox/new", game="hexapawn")
    assert [report["figures"][name] for name in ("boxes", "beads", "losing_beads")] == [19, 47, 17]
    assert sum(move["beads"] for box in report["boxes"] for move in box["moves"]) == 47
    assert server.post("matchbox/new", game="hexapawn", mirrors="apart")["figures"]["boxes"] == 37
    menace = server.post("matchbox/new", game="tictactoe", side="first", rule="Reward", skip=300)
    assert [step["boxes"] for step in menace["steps"]] == [1, 12, 108, 183]
    assert [box["number"] for box in menace["boxes"]] == [180, 181, 182, 183]


def test_a_lost_game_costs_the_last_bead(server):
    machine = server.post("matchbox/new", game="hexapawn")["machine"]
    drawn = server.post("matchbox/draw", game="hexapawn", machine=machine, moves=["b1-b2"], seed=1)
    assert drawn["box"]["moves"][drawn["bead"]]["move"] == drawn["move"]
    report = server.post("matchbox/learn", game="hexapawn", machine=machine,
                         moves=["b1-b2", "a3-a2", "b2-c3"])
    change, = report["changes"]
    assert (change["ply"], change["change"], report["figures"]["beads"]) == (1, -1, 46)
    assert change["box"]["moves"][change["bead"]]["beads"] == 0


def test_a_change_names_the_move_as_it_was_played(server):
    machine = server.post("matchbox/new", game="hexapawn")["machine"]
    change, = server.post("matchbox/learn", game="hexapawn", machine=machine,
                          moves=["c1-c2", "a3-a2", "c2-b3"])["changes"]
    moves = [change[box]["moves"][change["bead"]]["move"] for box in ("as_played", "box")]
    assert change["mirrored"] and moves == ["a3-a2", "c3-c2"]


def test_a_machine_trained_here_goes_on_at_the_command_line_and_back(server, tmp_path):
    machine = server.post("matchbox/new", game="hexapawn")["machine"]
    report = server.post("matchbox/train", game="hexapawn", machine=machine, games=3000, seed=1)
    assert report["figures"]["unbeatable"] and report["curve"][-1]["games"] == 3000
    path = tmp_path / "machine.json"
    path.write_text(report["machine"])
    *_, run = plywise_json("learn", "hexapawn", "--machine", path, "--games=50", "--data", tmp_path)
    assert run["losses"] == 0
    as_windows_saves_it = "\ufeff" + path.read_text().replace("\n", "\r\n")
    shown = server.post("matchbox/show", game="hexapawn", machine=as_windows_saves_it)
    assert shown["figures"]["games"] == 3050


def test_training_is_cut_short(server):
    machine = server.post("matchbox/new", game="hexapawn:7x7")["machine"]
    report = server.post("matchbox/train", game="hexapawn:7x7", machine=machine,
                         opponent="search:time=600000")
    assert report["figures"]["games"] < 100


def test_a_bad_machine_is_refused_and_spoils_no_table(server):
    machine = server.post("matchbox/new", game="hexapawn")["machine"]
    for game, fields, cause in [
        ("hexapawn", {}, "a machine is needed"),
        ("hexapawn", {"machine": machine[:200]}, "JSON"),
        ("hexapawn", {"machine": "GIF89a"}, "not a matchbox machine"),
        ("tictactoe", {"machine": machine}, "hexapawn:3x3"),
        ("hexapawn", {"machine": json.dumps({**json.loads(machine), "version": 99})}, "newer"),
        ("hexapawn", {"machine": machine + " " * (3 << 20)}, "3 MiB"),
        ("hexapawn", {"machine": machine, "games": 10001}, "games"),
        ("hexapawn", {"machine": machine, "opponent": "ugi:true"}, "players here"),
    ]:
        assert cause in server.post("matchbox/train", 400, game=game, **fields)["error"]
    assert server.get("table", game="hexapawn")["state"] == "ready"
    refusal = server.post("matchbox/new", 400, game="hexapawn", rule="x")
    assert "punish or reward" in refusal["error"]
