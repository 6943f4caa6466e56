"""`probe`, `verify`, `perft`, and what all commands share."""
import filecmp
import json
import subprocess

import pytest

from programs import PLYWISE, SANITIZED, TABLES, environment, plywise, plywise_json

START = "S/gle/-c-/-C-/ELG/-"


def test_the_start_as_json():
    [answer] = plywise_json("probe", "dobutsu", "start")
    moves = answer.pop("moves")
    assert answer == {"game": "dobutsu", "position": START, "result": "loss", "plies": 78}
    assert [move["plies"] for move in moves] == [78, 78, 78, 76]
    assert {"move": "Gc4-c3", "result": "loss", "plies": 78,
            "position": "G/gle/-c-/-CG/EL-/-"} in moves


def test_the_start_for_people():
    output = plywise("probe", "dobutsu", "start").stdout
    assert "Sente to move: loss in 78 plies" in output
    assert "E L G" in " ".join(output.split())


def test_a_position_need_not_be_quoted():
    assert plywise_json("probe", "dobutsu", *"rkb/1p1/1P1/BKR b - 1".split())[0]["plies"] == 78


def test_lines_as_people_save_them():
    messy = f"\ufeff{START}\r\n\r\n   s gle -c- -C- ELG -  \r\nSTART"
    assert plywise_json("probe", "dobutsu", stdin=messy) == \
        plywise_json("probe", "dobutsu", stdin=f"{START}\n" * 3)


def test_bad_lines_are_answered_and_fail_at_the_end():
    lines = ["S/gle/-c-/-C-/ELG/G", "start", "x" * 5000, "\udc81\x1b[31m", "\udcff"]
    answers = plywise_json("probe", "dobutsu", stdin="\n".join(lines), status=1)
    assert "three giraffes" in answers[0]["error"] and answers[0]["input"] == lines[0]
    assert answers[1]["plies"] == 78
    assert "at most 1023 bytes" in answers[2]["error"]
    assert answers[3]["input"] == "??[31m"
    assert answers[4]["input"] == "ÿ"  # as Latin-1


def test_a_bad_position_sets_off_no_solve(tmp_path):
    result = plywise("probe", "dobutsu", "S/gle", "--data", tmp_path, status=1)
    assert "rank 2" in result.stderr and not list(tmp_path.iterdir())


def test_each_answer_comes_before_the_next_question():
    with subprocess.Popen([PLYWISE, "probe", "tictactoe", "--json"], stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, text=True, env=environment()) as process:
        for position, result in [("start", "draw"), ("X XO./.../...", "win")]:
            print(position, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["result"] == result


def test_a_small_table_is_built_unasked_and_a_huge_one_is_not(tmp_path):
    assert "Solving" in plywise("probe", "hexapawn", "start", "--data", tmp_path).stderr
    assert plywise("probe", "hexapawn", "start", "--data", tmp_path).stderr == ""
    refusal = plywise("probe", "hexapawn:7x6", "start", "--data", tmp_path, "--threads", 1,
                      status=1).stderr
    assert "`plywise solve hexapawn:7x6`" in refusal
    hopeless = plywise("probe", "pousse:6", "start", "--data", tmp_path, status=1).stderr
    assert "of memory" in hopeless and "plywise solve" not in hopeless


@pytest.mark.parametrize("variable, below", [("PLYWISE_DATA", "."), ("XDG_DATA_HOME", "plywise"),
                                             ("HOME", ".local/share/plywise")])
def test_where_tables_are_kept(tmp_path, variable, below):
    plywise("solve", "hexapawn", env={"PLYWISE_DATA": "", "XDG_DATA_HOME": "", variable: tmp_path})
    assert (tmp_path / below / "hexapawn-3x3.pwt").exists()


@pytest.mark.parametrize("command", [["probe", "tictactoe", "start"], ["verify", "tictactoe"]])
def test_a_damaged_table_says_how_to_rebuild_it(tmp_path, command):
    plywise("solve", "tictactoe", "--data", tmp_path)
    table = tmp_path / "tictactoe.pwt"
    table.write_bytes(table.read_bytes()[:-1])
    error = plywise(*command, "--data", tmp_path, status=1).stderr
    assert "`plywise solve tictactoe --force` rebuilds it" in error


@pytest.mark.parametrize("game", ["dobutsu", "musketeers"])
def test_a_quick_verify_of_the_big_tables(game):
    [report] = plywise_json("verify", game, "--quick", "--seed", 1)
    assert report["ok"] and report["positions"] > 1000


def test_a_full_verify_counts_the_positions():
    assert "all 1,888 positions agree" in plywise("verify", "pousse:3").stdout


@pytest.mark.skipif(SANITIZED, reason="test_zoo has the same kernel, on smaller games")
@pytest.mark.parametrize("path, threads", [("portable", 3), ("avx2", 1)])
def test_every_path_and_thread_count_writes_the_same_dobutsu_table(tmp_path, path, threads):
    plywise("solve", "dobutsu", "--threads", threads, "--data", tmp_path, env={"PLYWISE_CPU": path})
    assert filecmp.cmp(tmp_path / "dobutsu.pwt", TABLES / "dobutsu.pwt", shallow=False)


def test_perft():
    assert plywise("perft", "DOBUTSU", 4).stdout == "976\n"


@pytest.mark.parametrize("arguments, status, cause", [
    ([], 2, "a command is needed"),
    (["prob", "dobutsu"], 2, 'no command "prob"'),
    (["probe"], 2, "GAME"),
    (["probe", "dobutsu", "--fast"], 2, "--fast"),
    (["probe", "dobutsu", "--threads", "0"], 2, "--threads"),
    (["perft", "dobutsu", "deep"], 2, "DEPTH"),
    (["probe", "chess", "start"], 1, 'no game "chess"'),
])
def test_bad_usage_and_bad_input(arguments, status, cause):
    result = plywise(*arguments, status=status)
    assert cause in result.stderr and not result.stdout


@pytest.mark.skipif(SANITIZED, reason="the sanitizers' own memory would be measured")
def test_many_questions_take_the_memory_that_helps_up_to_the_cap():
    def sample(*options):
        result = subprocess.run(["/usr/bin/time", "-f", "%M", PLYWISE, "sample", "dobutsu", "1500",
                                 "--json", "--seed", "1", *options],
                                env=environment(), capture_output=True, text=True, check=True)
        return result.stdout, int(result.stderr.split()[-1]) << 10

    (free, most), (capped, least) = sample(), sample("--memory", "40M")
    assert free == capped
    assert least <= 40 << 20 < most
