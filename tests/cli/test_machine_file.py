"""The machine's file: damage, other games, failed writes, and the files of hexapawn-go."""
import json
import resource

import pytest
from programs import plywise, plywise_json


def learn(path, *options, game="hexapawn", **how):
    return plywise("learn", game, "--machine", path, "--seed", 1, "--json", *options, **how)


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    path = tmp_path_factory.mktemp("machine") / "sound.json"
    learn(path, "--games", 20)
    return path.read_text()


@pytest.mark.parametrize("old, new, words", [
    (None, "", "it is empty"),
    (None, "[" * 100000, "not sound JSON"),
    (None, "{}", "not a matchbox machine"),
    ("\n}\n", "", "not sound JSON"),
    ('"version": 1', '"version": 2', "newer Plywise"),
    ("hexapawn:3x3", "tictactoe", "for tictactoe, not for hexapawn:3x3"),
    ('"punish"', '"scold"', '"rule"'),
    ('"games": 20', '"games": 2', '"wins"'),
    ('"b3-a2": 1', '"b3-a2": -1', "box 1 of the list"),
    ('"b3-a2": 1', '"b3-a2": 1.5', "whole number"),
    ('"b3-a2": 1', '"b3-b1": 1', "box 1 of the list"),
    ("B W.W/.W./BBB", "B WW./..W/BBB", "mirror image has a box"),
    ("B W.W/.W./BBB", "B W.W/.../WBB", "game is over"),
], ids=lambda value: str(value)[:20])
def test_a_bad_file_is_named_and_left_alone(tmp_path, sound, old, new, words):
    path = tmp_path / "bad.json"
    text = sound.replace(old, new, 1) if old else new
    path.write_text(text)
    error = learn(path, status=1).stderr
    assert "bad.json" in error and words in error
    assert path.read_text() == text and list(tmp_path.iterdir()) == [path]


def test_a_file_saved_by_an_editor_reads_the_same(tmp_path, sound):
    plain, edited = tmp_path / "plain.json", tmp_path / "edited.json"
    plain.write_text(sound)
    edited.write_text("\ufeff" + sound.replace("\n", " \r\n\r\n").replace("b3-", "B3-"))
    assert learn(edited).stdout == learn(plain).stdout
    assert edited.read_text() == plain.read_text()


def test_what_was_built_in_cannot_change(tmp_path, sound):
    path = tmp_path / "machine.json"
    path.write_text(sound)
    assert "mirror images in one box" in learn(path, "--no-mirror", status=1).stderr
    assert "first beads" in learn(path, "--beads", 3, status=1).stderr
    assert path.read_text() == sound


def test_a_failed_save_leaves_the_old_file(tmp_path, sound):
    path = tmp_path / "machine.json"
    path.write_text(sound)
    result = learn(path, status=1,
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)))
    assert "cannot write" in result.stderr
    assert path.read_text() == sound and list(tmp_path.iterdir()) == [path]


def pawn_moves(board, rows, player):
    """Each move of a side, with the board after it, whether or not the game has ended."""
    def name(square):
        return f"{'abcd'[square % rows]}{square // rows + 1}"

    ahead = 1 if player == "W" else -1
    for start in range(len(board)):
        for end, victim in enumerate(board):
            aside = abs(end % rows - start % rows)
            if board[start] == player and end // rows - start // rows == ahead \
                    and victim != player and aside == (victim != "."):
                after = list(board)
                after[start], after[end] = ".", player
                yield f"{name(start)}-{name(end)}", "".join(after)


def hexapawn_go_machine(rows, depth):
    """A machine in the shape that hexapawn-go writes, with some of Black's beads gone."""
    start = "W" * rows + "." * rows * (rows - 2) + "B" * rows
    boards, steps = {start}, []
    for step in range(depth):
        player = "WB"[step % 2]
        moves = {board: dict(pawn_moves(board, rows, player)) for board in sorted(boards)}
        kept = {board: sorted(after)[(number + step) % 3 == 0 and player == "B":]
                for number, (board, after) in enumerate(moves.items()) if after}
        steps.append({"player": player, "moves": kept})
        boards = {board for after in moves.values() for board in after.values()}
    games = [{"moves_played": [{"board_str": start, "move_str": "a1-a2"}], "winner": winner}
             for winner in "WWBWB"]
    return {"machine_file": "m.json", "rows": rows, "steps": steps, "games_played": games,
            "Logger": {}}


def as_hexapawn_go(machine):
    """Puts the boxes back among what was carried along."""
    original = machine["hexapawn_go"]
    for box in machine["boxes"]:
        board = box["position"][2:].replace("/", "")
        moves = sorted(move for move, beads in box["beads"].items() for _ in range(beads))
        original["steps"][box["step"] - 1]["moves"][board] = moves
    return original


@pytest.mark.parametrize("rows, depth", [(3, 10), (4, 8)])
def test_hexapawn_go_files_load_with_nothing_lost(tmp_path, rows, depth):
    original = hexapawn_go_machine(rows, depth)
    text, path, game = json.dumps(original), tmp_path / "m.json", f"hexapawn:{rows}"
    path.write_text(text)
    figures = json.loads(learn(path, "--games", 0, game=game).stdout)
    assert figures["total"] == {"games": 5, "wins": 2, "draws": 0, "losses": 3}
    assert rows > 3 or figures["boxes"] == 37
    assert "not for hexapawn:3x4" in learn(path, game="hexapawn:3x4", status=1).stderr
    plywise_json("boxes", game, "--machine", path, "--list")
    assert path.read_text() == text

    (tmp_path / "m.json.bak").write_text("an older backup")
    assert "m.json.bak2" in learn(path, "--games", 0, "--rule", "reward", game=game).stderr
    learn(path, "--games", 0, "--rule", "punish", game=game)
    assert as_hexapawn_go(json.loads(path.read_text())) == original
    assert json.loads(learn(path, "--games", 30, game=game).stdout)["total"]["games"] == 35
    assert json.loads(path.read_text())["hexapawn_go"]["games_played"] == original["games_played"]
    backups = {file.name: file.read_text() for file in tmp_path.glob("*.bak*")}
    assert backups == {"m.json.bak": "an older backup", "m.json.bak2": text}


def test_a_damaged_hexapawn_go_file_is_refused(tmp_path):
    machine, path = hexapawn_go_machine(3, 10), tmp_path / "m.json"
    machine["steps"][1]["moves"][".WWW..BBB"] = ["a3-a2"]
    path.write_text(json.dumps(machine))
    assert "step 2, board .WWW..BBB" in learn(path, status=1).stderr
    assert list(tmp_path.iterdir()) == [path]
