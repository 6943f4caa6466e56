"""`dobutsu`. Every test in the first part passes on the original program too."""
import collections
import lzma
import re
import shutil

import pytest

from programs import TABLES, run

LOADED = "Loading tablebase... done\n"


def dobutsu(script, *arguments, **options):
    return run("dobutsu", *arguments, stdin=script, **options)


def assert_dialogue(transcript, *arguments):
    """Types what follows each prompt. A $ keeps the space before it at the end of a line."""
    transcript = transcript.lstrip("\n").replace("$", "")
    script = "".join(line + "\n" for line in re.findall(r"^\d+\. (.*)\n", transcript, re.M))
    assert dobutsu(script, *arguments).stdout == LOADED + transcript


def test_boards_values_and_shares():
    assert_dialogue("""
1. show eval
#-78
1. Cb3b2
2. show board
  ABC $
 +---+
1|gle| *
2| C |
3|   |
4|ELG| C
 +---+
2. strength 1 20
2. show lines
Ec1xb2 : #75   (60.59%)
Lb1xb2 : #-72  (20.54%)
Lb1-c2 : #-30  ( 9.44%)
Lb1-a2 : #-30  ( 9.44%)
Ga1-a2 : #-2   ( 0.00%)
2. strength 900
2. strength
Sente: 700.00
Gote:  700.00
2. hint
Ec1xb2
2. go
My 2. move is : Ec1xb2
3. remove
1. remove
Nothing to undo.
1. $""")


def test_hands_and_moves_keep_the_order_of_the_eight_pieces():
    assert_dialogue("""
1. Gc4-c3
2. cb2xb3
3. Ea4xb3!?
4. show setup
G/gle/---/-EG/-L-/cC
4. C  *a3
5. show moves
C  *c4
C  *a4
C  *c2
C  *b2
C  *a2
Gc3-c4
Gc3-c2
Eb3-c4
Eb3-a4
Eb3-c2
Eb3-a2
Lb4-c4
Lb4-a4
Lb4xa3
5. setboard S:l--:---:---:--L:eGcEgC
1. show setup
S/l--/---/---/--L/CcGgEe
1. setup S/l--/---/---/--L/cceeGg
1. show setup
S/l--/---/---/--L/ccGgee
1. quit
""")


def test_a_finished_game_makes_way_for_the_next():
    assert_dialogue("""
1. Lb4-a3
2. Lb1-a2
3. verbose
3. La3xa2
  ABC $
 +---+
1|g e| *
2|Lc |
3| C |
4|E G| L
 +---+
You win!
Starting new game.
1. quiet
1. setup G/---/--L/l--/e--/CcGgE
1. go
My 1. move is : La3-b4
I win!
Starting new game.
1. Gc4-c3
2. Ga1-a2
3. Gc3-c4
4. Ga2-a1
5. Gc4-c3
6. Ga1-a2
7. Gc3-c4
8. Ga2-a1
Draw by threefold repetition.
Starting new game.
1. exit
""", "-s", "700")


def test_errors_quote_the_line():
    assert_dialogue("""
1. setup x
Error (invalid position) : setup x
1. setup S/Lg-/--l/---/---/CcGEe
Error (invalid position) : setup S/Lg-/--l/---/---/CcGEe
1. setup G/Lg-/--l/---/---/CcGEe
Error (invalid position) : setup G/Lg-/--l/---/---/CcGEe
1. C  *a3
Error (unknown command) : C  *a3
1. Gc3-a1
Error (unknown command) : Gc3-a1
1. show board now
Error (unknown command) : show board now
1. strength -1
Error (strength must be positive) : strength -1
1. strength high
Error (invalid strength) : strength high
1. $
1. $""")


def test_undo_lets_the_engine_move_again_and_force_stops_it():
    assert_dialogue("""
1. Cb3xb2
My 2. move is : Ec1xb2
3. undo
My 2. move is : Ec1xb2
3. force
3. undo
2. $""", "-v", "-c", "W", "-s", "1,700", "-q")


@pytest.mark.parametrize("script, arguments", [("both\n", []), ("", ["-cs", "-cG"])])
def test_perfect_play_lasts_78_plies(script, arguments):
    lines = dobutsu(script, "-s", "700", *arguments).stdout.splitlines()
    assert lines[-4].startswith("My 78. move is : ")
    assert lines[-3:] == ["I win!", "Starting new game.", "1. "]


def test_hints_follow_the_shares():
    output = dobutsu("Cb3xb2\n" + "hint\n" * 2000, "-s", "20").stdout
    counts = collections.Counter(output.splitlines())
    # More than seven standard deviations either way, as there is no seed to give.
    assert 1050 < counts["Ec1xb2"] < 1375 and 280 < counts["Lb1xb2"] < 545


@pytest.mark.parametrize("arguments, stdout, stderr", [
    (["-c", "x"], "", "Cannot play for x"),
    (["-s", "0"], "Error (strength must be positive) : 0\n", ""),
    (["-s", "x"], "Error (invalid strength) : x\n", ""),
    (["-s", ""], "", "invalid strength"),
    (["-x"], "", "Usage: "),
    (["extra"], "", "Usage: "),
])
def test_bad_flags_end_with_status_1(arguments, stdout, stderr):
    result = dobutsu("", *arguments, status=1)
    assert result.stdout == stdout and stderr in result.stderr


def test_without_a_table_only_what_needs_one_fails():
    result = dobutsu("show eval\nCb3xb2\n", "-c", "b", env={"DOBUTSU_TABLEBASE": "missing"})
    assert result.stdout.splitlines() == [
        "Loading tablebase... missing: No such file or directory",
        "Error (tablebase unavailable) : ",
        "1. show eval",
        "Error (tablebase unavailable) : show eval",
        "1. Cb3xb2",
        "2. ",
    ]


# What only this program does.


def test_the_originals_table_is_recognised_and_ours_is_used(tmp_path):
    (tmp_path / "dobutsu.tb").write_bytes(b"\4\4\4\4")
    (tmp_path / "packed").write_bytes(lzma.compress(b"\4\4\4\4"))
    with open(tmp_path / "renamed", "wb") as sparse:
        sparse.truncate(167527962)
    for name in ["dobutsu.tb", "dobutsu.tb.xz", "packed", "renamed"]:
        result = dobutsu("show eval\n", "-t", tmp_path / name)
        assert result.stdout == LOADED + "1. show eval\n#-78\n1. "
        assert "the original program's table" in result.stderr


def test_our_table_may_be_named_and_a_damaged_one_gives_no_value(tmp_path):
    dobutsu("")
    table = shutil.copy(TABLES / "dobutsu.pwt", tmp_path / "dobutsu.tb")
    result = dobutsu("show eval\n", "-t", table, env={"DOBUTSU_TABLEBASE": "missing"})
    assert "#-78" in result.stdout and result.stderr == ""
    with open(table.rename(tmp_path / "cut"), "r+b") as file:
        file.truncate(100000)
    output = dobutsu("show eval\n", "-t", tmp_path / "cut").stdout
    assert "plywise solve dobutsu" in output and "tablebase unavailable" in output


def test_typing_is_forgiven():
    output = dobutsu("\ufeffb3b2\r\n SHOW  eval \r\nsetup gle/1c1/1C1/ELG w - 1\r\nshow setup\r\n")
    assert "Error" not in output.stdout
    assert {"#75", "G/gle/-c-/-C-/ELG/-"} <= set(output.stdout.splitlines())


def test_help_and_version_are_our_own():
    output = dobutsu("help\nversion\n").stdout
    assert re.search(r"^show lines +\w", output, re.M) and "dobutsu (Plywise) " in output
