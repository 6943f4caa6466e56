"""`3M`. Every test in the first part passes on the original program too."""
import shutil
import subprocess

import pytest

from programs import BUILD, TABLES, environment, run

START = """\
  a b c d e
1 X X X X O 1
2 X X X X X 2
3 X X O X X 3
4 X X X X X 4
5 O X X X X 5
  a b c d e
Musketeers to move
[e1-d1, e1-e2, c3-c2, c3-b3, c3-d3, c3-c4, a5-a4, a5-b5]
[]
> """

AFTER_E1_D1 = """\
  a b c d e
1 X X X O . 1
2 X X X X X 2
3 X X O X X 3
4 X X X X X 4
5 O X X X X 5
  a b c d e
Enemies to move
[e2-e1]
[e1-d1]
> """


def three_m(*arguments, **options):
    return run("3M", "-d", TABLES, *arguments, **options)


def answers(*lines):
    return three_m("-s", stdin="".join(line + "\n" for line in lines)).stdout.splitlines()


def test_values_come_in_the_order_of_the_squares():
    assert answers("M ..... .XO.. ..O.. .X.OX .....", "E O.... ..X.. ...O. ..... .O...") == [
        "M4 -> [c2-b2 M3, d4-e4 M3]",
        "M2 -> [c2-c1 M0, c2-b2 M0, c2-d2 M1, c2-c3 M1]"]


def test_ended_games_have_no_moves():
    assert answers("M O.... .O... ..O.. ..... ....X", "E OOO.. ..... ..... ..... ....X",
                   "M OOO.. X.... ..... ..... .....") == ["M0 -> []", "E0 -> []", "E0 -> []"]


def test_every_line_gets_an_answer():
    assert answers("", "junk", "M XXO", "O.... .O... ..O.. ..... ....X") == ["ERROR"] * 4


def test_other_characters_are_passed_over():
    assert answers("1) Musketeers: [O...., .O..., ..O.., ....., ....X] # stuck\r") == ["M0 -> []"]


@pytest.mark.parametrize("move", ["e1-d1", "e1d1", "e1 to d1", "Me1xd1!"])
def test_a_move_is_echoed_and_can_be_taken_back(move):
    result = three_m("-i", stdin=f"{move}\n<e1-d1\n")
    assert result.stdout == START + "(e1-d1)\n" + AFTER_E1_D1 + START
    assert result.stderr == "(e1-d1)\n"


def test_illegal_moves_change_nothing():
    result = three_m("-i", stdin="a1-a2\n\n<e1-d1\n")
    assert result.stdout == START * 4
    assert result.stderr == ("Illegal move: `a1-a2\n'\nIllegal move: `\n'\n"
                             "Illegal undo: `e1-d1\n'\n")


def test_setting_up_and_asking():
    output = three_m("-i", stdin=". M OO... ..X.. ..O.. ..... .....\n?\nc3-c2\n?\n"
                                 ".E OO..O ..... ..... ..... .....\n?\n").stdout
    assert [line for line in output.splitlines() if "win" in line or "won" in line] == [
        "> Musketeers can force a win in 1 move",
        "Musketeers won",
        "> Musketeers can force a win in 0 moves",
        "Enemies won",
        "> Enemies can force a win in 0 moves"]


@pytest.mark.parametrize("flags", [[], ["-h"], ["-i", "-s"], ["-g", "-h"], ["-x"], ["-s", "-d"]])
def test_usage(flags):
    assert three_m(*flags, status=1).stdout.startswith("Usage: ")


# The original's README gives these; the rest is our own.

def test_the_start():
    assert answers("M XXXXO XXXXX XXOXX XXXXX OXXXX", "E XXXO. XXXXX XXOXX XXXXX OXXXX") == [
        "E33 -> [e1-d1 E32, e1-e2 E32, c3-c2 E32, c3-b3 E32, c3-d3 E32, c3-c4 E32, a5-a4 E32, "
        "a5-b5 E32]", "E32 -> [e2-e1 E31]"]


def test_letter_case_is_free():
    assert answers("\ufeffe xxxo. xxxxx xxoxx xxxxx oxxxx") == ["E32 -> [e2-e1 E31]"]
    assert three_m("-i", stdin="E1-D1\r\n").stdout == START + "(e1-d1)\n" + AFTER_E1_D1


def test_a_board_needs_three_musketeers():
    assert answers("M OOXXO XXXXX XXOXX XXXXX OXXXX") == ["ERROR"]
    result = three_m("-i", stdin=". M OOXXO XXXXX XXOXX XXXXX OXXXX\n")
    assert result.stdout == START * 2
    assert "three musketeers (O), not 5" in result.stderr


def test_a_long_line_gets_one_answer():
    assert answers("z" * 100_000, "M O.... .O... ..O.. ..... ....X") == ["ERROR", "M0 -> []"]


def test_each_answer_comes_before_the_next_question():
    with subprocess.Popen([BUILD / "3M", "-d", TABLES, "-s"], stdin=subprocess.PIPE, text=True,
                          stdout=subprocess.PIPE, env=environment()) as process:
        print("E XXXO. XXXXX XXOXX XXXXX OXXXX", file=process.stdin, flush=True)
        assert process.stdout.readline() == "E32 -> [e2-e1 E31]\n"


def test_the_table_is_in_data_and_is_not_built_twice(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(TABLES / "musketeers.pwt", tmp_path / "data")
    result = run("3M", "-gs", stdin="start\n", cwd=tmp_path, env={"PLYWISE_DATA": tmp_path / "no"})
    assert (result.stdout[:6], result.stderr) == ("E33 ->", "")
    (tmp_path / "data" / "musketeers.pwt").unlink()


def test_a_damaged_table_gives_no_value(tmp_path):
    with open(TABLES / "musketeers.pwt", "rb") as table:
        (tmp_path / "musketeers.pwt").write_bytes(table.read(100_000))
    result = run("3M", "-d", tmp_path, "-s", stdin="start\n", status=1)
    assert result.stdout == "" and "musketeers.pwt" in result.stderr
    result = run("3M", "-d", tmp_path, "-i", stdin="?\n")
    assert result.stdout == START + "Position not found in database\n> "


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert "file" in run("3M", "-g", "-d", tmp_path / "file" / "data", status=1).stderr
