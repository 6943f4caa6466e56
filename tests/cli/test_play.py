"""`plywise play`, driven through a pipe."""
import json
import re

import pytest

from programs import plywise, plywise_json

GAMES = ["dobutsu", "musketeers", "tictactoe", "hexapawn", "hexapawn:9x9", "pousse:3", "pousse:5"]


def play(game, script, *arguments, **options):
    return plywise("play", game, "--seed", 1, *arguments, stdin=script, **options)


def answers(game, script, player="human", *arguments, **options):
    """The lines that a script is answered with after the first screen, boards left out."""
    result = play(game, "quiet\n" + script, player, *arguments, **options)
    assert result.stderr == "" or "Solving" in result.stderr
    return result.stdout.split("lists every command.\n")[1].splitlines()


def records(game, script, *arguments):
    return plywise_json("play", game, "--seed", 1, *arguments, stdin=script)


@pytest.mark.parametrize("game", GAMES)
def test_a_newcomer_can_copy_the_first_screens_move_and_gets_a_reply(game):
    screen = play(game, "").stdout
    assert "+---" in screen and "`rules`" in screen and "The computer plays" in screen
    assert "\033" not in screen
    example = re.search(r"such as (\S+);", screen)[1]
    [record] = records(game, example)
    assert record["moves"][0] == example and len(record["moves"]) == 2


@pytest.mark.parametrize("game", ["dobutsu", "hexapawn:9x9"])
def test_rules_fit_the_screen(game):
    lines = answers(game, "rules")
    assert len(lines) > 2 and max(map(len, lines)) <= 80


def test_every_command_that_help_lists_is_understood(tmp_path):
    listed = {re.match(r"[a-z]+( [a-z]+)?", line)[0] for line in answers("tictactoe", "help")
              if re.match("[a-z]", line)}
    assert listed >= {"help", "hint", "exit", "version", "new", "undo", "remove", "setup",
                      "strength", "both", "go", "force", "verbose", "quiet", "save", "load",
                      *(f"show {what}" for what in ["board", "setup", "moves", "eval", "lines"])}
    script = "".join(f"force\nnew\nb2\n{name}{' saved' * (name in ('load', 'save'))}\n"
                     for name in sorted(listed - {"exit"}, reverse=True))
    assert "Error" not in play("tictactoe", script, cwd=tmp_path).stderr


def test_values_come_from_the_table():
    assert answers("dobutsu", "b3b2\nshow setup\nshow eval\nhint\nshow lines")[:5] == [
        "G/gle/-C-/---/ELG/C",
        "Gote to move: win in 75 plies",
        "Ec1xb2: win in 75 plies",
        "Ec1xb2     win in 75 plies          60.59%",
        "Lb1xb2     loss in 72 plies         20.54%",
    ]


def test_the_best_line_runs_to_the_end_and_leaves_the_game_alone():
    *line, result, position = answers("dobutsu", "line\nshow setup")
    assert result.startswith("Won by Gote after 78 plies")
    assert position == "S/gle/-c-/-C-/ELG/-"
    [review] = plywise_json("review", "dobutsu", stdin=" ".join(line))
    assert [move["mark"] for move in review["moves"]] == ["best"] * 78


def test_a_game_without_a_table_is_advised_by_search():
    setup = "setup W ........./........./........./........./..B....../........./" \
            "W......../........./.........\n"
    lines = answers("hexapawn:9x9", setup + "eval\nhint\nlines\nline")
    assert lines[:5] == ["White to move: win in 3 plies", "a7-a8: win in 3 plies",
                         "a7-a8      win in 3 plies", "1. a7-a8  2. c5-c4  3. a8-a9", lines[4]]
    assert lines[4].startswith("Won by White after 3 plies")


def test_a_player_that_needs_a_missing_table_names_the_way_out():
    assert "`search`" in play("pousse:5", "", "perfect", status=1).stderr
    assert "`search`" in play("pousse:5", "strength 5").stderr


@pytest.mark.parametrize("game, line, reason", [
    ("tictactoe", "b2\nb2", "illegal move: b2 is taken"),
    ("pousse:5", "top 7", "off the board"),
    ("dobutsu", "setup S/gle/-c-/-G-/GLG/-", "invalid position: "),
    ("tictactoe", "frobnicate", "neither a command nor a legal move"),
    ("tictactoe", "show me", "after `show` comes"),
    ("tictactoe", "undo", "nothing to take back"),
    ("tictactoe", "undo 3", "nothing may follow `undo`"),
    ("tictactoe", "resign\na1", "the game is over"),
    ("tictactoe", "strength 0", "positive"),
    ("tictactoe", "opponent nobody", "no player"),
    ("tictactoe", "x" * 5000, "at most 4095 bytes"),
    ("tictactoe", "\033[2J", '"?[2J"'),
], ids=lambda value: value[:20])
def test_what_cannot_be_done_is_refused_with_the_reason_and_the_shell_goes_on(game, line, reason):
    result = play(game, line + "\nversion\n", "human")
    assert reason in result.stderr
    assert result.stdout.splitlines()[-1].startswith("plywise ")


def test_typing_is_forgiven():
    clean = play("pousse:3", "top0\nshow setup\nundo\nshow moves\n", "human")
    script = "\ufeff  TOP  0\r\n\r\n# a remark\nShow\tSetup \r\nUNDO\nmoves"
    sloppy = play("pousse:3", script, "Human")
    assert (sloppy.stdout, sloppy.stderr) == (clean.stdout, "")


def test_undo_goes_back_to_your_own_turn():
    assert answers("tictactoe", "a1\nb2\nundo\nshow setup") == ["O X../.../..."]
    assert answers("tictactoe", "a1\nb2\nremove\nshow setup") == ["X .../.../..."]
    assert answers("tictactoe", "a1\nundo\nshow setup", "random")[-1] == "X .../.../..."
    assert answers("tictactoe", "a1\nresign\nundo\nshow setup")[-1] == "O X../.../..."


def test_go_force_and_side_say_who_moves():
    def plies(script, *arguments):
        return [len(record["moves"]) for record in records("dobutsu", script, *arguments)]

    assert plies("force\nc4c3") == [1]
    assert plies("go\ngo\ngo") == [3]
    assert plies("go\nb1a2", "human") == [3]
    assert plies("new", "--side", "gote") == [1, 1]
    assert plies("setup G/gle/-c-/-C-/ELG/-\na1a2") == [2]
    assert plies("a1a2", "--position", "G/gle/-c-/-C-/ELG/-") == [2]
    assert "--side" in play("dobutsu", "", "--side", "left", status=2).stderr


def test_the_board_is_drawn_as_often_as_asked():
    def boards(script):
        return play("tictactoe", script + "\nb2", "random").stdout.count("a b c") - 1

    assert [boards(script) for script in ["quiet", "", "verbose"]] == [0, 1, 2]


def test_the_computer_plays_both_sides_repeatably():
    [perfect] = records("dobutsu", "strength 700\nboth")
    assert (perfect["winner"], len(perfect["moves"])) == ("second", 78)
    assert records("dobutsu", "both", "random") == records("dobutsu", "both", "random")


def test_a_saved_game_comes_back_with_its_history(tmp_path):
    shuffle = "c4c3\na1a2\nc3c4\na2a1\nc4c3\na1a2\nc3c4\n"
    answers("dobutsu", "save ~/my game\n" + shuffle + "save '~/my game'", env={"HOME": tmp_path})
    assert json.loads((tmp_path / "my game").read_text())["moves"][-1] == "Gc3-c4"
    assert answers("dobutsu", "load my game\na2a1", cwd=tmp_path) == [
        "A draw after 8 plies: a position occurred three times."]


def test_load_takes_a_game_from_a_file_of_many_or_one_spread_over_lines(tmp_path):
    (tmp_path / "many").write_text("\ufeffa1 b1\r\n\r\nb2\r\nc3, a1\r\n")
    [record] = records("tictactoe", "a2\nresign", "human")
    (tmp_path / "pretty").write_text(json.dumps(record, indent=2))
    script = "load many\nshow setup\nload many 2\nshow setup\nload pretty"
    assert answers("tictactoe", script, cwd=tmp_path) == [
        "X O../.../..X", "O .../.X./...", "Won by X after 1 ply: the loser resigned."]


@pytest.mark.parametrize("command, reason", [
    ("save notes", "choose another name"),
    ("save two", "choose another name"),
    ("save other", "choose another name"),
    ("save nowhere/game", "No such file"),
    ("save .", "not a plain file"),
    ("save", "name of a file"),
    ("load notes", "notes: move 1 (milk)"),
    ("load other", "of hexapawn:3x3, not tictactoe"),
    ("load two 3", "two holds 2 games"),
    ("load missing", "No such file"),
    ("load .", "not a plain file"),
])
def test_a_failed_save_or_load_loses_nothing(tmp_path, command, reason):
    record = '{"version":1,"game":"%s","moves":[]}\n'
    files = {"notes": "milk\n", "two": record % "tictactoe" * 2, "other": record % "hexapawn:3x3"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    result = play("tictactoe", f"b2\n{command}\nshow setup", "human", cwd=tmp_path)
    assert reason in result.stderr
    assert result.stdout.endswith("O .../.X./...\n")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_a_damaged_table_is_reported_and_the_game_goes_on_by_search(tmp_path):
    plywise("solve", "tictactoe", "--data", tmp_path)
    [table] = tmp_path.glob("*.pwt")
    table.write_bytes(table.read_bytes()[:40])
    result = play("tictactoe", "b2\nhint", "--data", tmp_path)
    assert "plywise solve tictactoe --force" in result.stderr and "Error" not in result.stderr
    assert "`search`" in result.stdout and "2. O played" in result.stdout
