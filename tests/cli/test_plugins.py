"""Games built by their users: loading, tables, and `check`."""
import json
import re
import shutil
import subprocess

import pytest
from programs import BUILD, ROOT, SANITIZED, plywise, plywise_json

EXAMPLES = BUILD / "examples"
TICTACTOE = (ROOT / "examples/tictactoe.c").read_text()
LISTING = "    return pw_grid_placings("
NAMING = '    game->title ='
LOPSIDED = ("pw_grid_empty(game, state), moves", "pw_grid_empty(game, state) & ~1, moves")


@pytest.fixture
def build(tmp_path):
    """Builds the tic-tac-toe example, with each (old, new) replaced in its source."""
    def compile_plugin(*changes, name="mine"):
        source = TICTACTOE
        for old, new in changes:
            assert old in source
            source = source.replace(old, new)
        path = tmp_path / f"{name}.so"
        subprocess.run(["cc", "-shared", "-fPIC", "-w", f"-I{ROOT}/include", "-include", "stdlib.h",
                        "-include", "string.h", "-include", "signal.h", "-xc", "-", "-o", path],
                       input=source, text=True, check=True)
        return path
    return compile_plugin


def value(game, data, position="start", **options):
    answer, = plywise_json("probe", game, position, "--data", data, **options)
    return answer["game"], answer["result"], answer["plies"]


def test_tictactoe_is_short_and_agrees_with_the_built_in(tmp_path):
    assert len(TICTACTOE.splitlines()) <= 80
    ours, = plywise_json("stats", EXAMPLES / "tictactoe.so", "--data", tmp_path)
    built_in, = plywise_json("stats", "tictactoe", "--data", tmp_path)
    assert (ours["reachable"], ours["distances"]) == (5478, built_in["distances"])


@pytest.mark.parametrize("game", ["tictactoe.so", "nim.so", "quixo.so:3", "quixo.so:4", "quixo.so",
                                  "kalah.so:6x4"])
def test_the_examples_keep_their_promises(game):
    report, = plywise_json("check", EXAMPLES / game, "--positions", 1000, "--seed", 1)
    assert report["ok"] and report["positions"] == 1000


def test_quixo_on_3x3(tmp_path):
    stats, = plywise_json("stats", EXAMPLES / "quixo.so:3", "--data", tmp_path)
    assert (stats["start"]["result"], stats["start"]["plies"]) == ("win", 7)
    assert stats["reachable"] == 32027


@pytest.mark.skipif(SANITIZED, reason="too slow")
def test_quixo_on_4x4(tmp_path):
    plywise("solve", EXAMPLES / "quixo.so:4", "--data", tmp_path)
    assert value(EXAMPLES / "quixo.so:4", tmp_path) == ("quixo:4", "win", 21)


def test_nim_is_lost_when_the_heaps_cancel(tmp_path):
    samples = plywise_json("sample", EXAMPLES / "nim.so", 300, "--seed", 1, "--data", tmp_path)
    assert len(samples) == 300
    for sample in samples:
        a, b, c = map(int, sample["position"].split()[1:])
        assert sample["result"] == ("win" if a ^ b ^ c else "loss")


@pytest.mark.parametrize("name", ["quixo.so:3", "./quixo.so:3x3", "a:b/quixo.so: 3 "])
def test_ways_to_name_a_plugin(tmp_path, name):
    (tmp_path / "a:b").mkdir()
    for folder in tmp_path, tmp_path / "a:b":
        shutil.copy(EXAMPLES / "quixo.so", folder)
    assert value(name, tmp_path, cwd=tmp_path) == ("quixo:3", "win", 7)


def test_changed_rules_never_get_the_old_table(build, tmp_path):
    assert value(build(), tmp_path) == ("mine", "draw", None)
    two_in_a_row = build(("], 3)", "], 2)"))
    assert value(two_in_a_row, tmp_path) == ("mine", "win", 3)
    assert "Solving" not in plywise("probe", two_in_a_row, "start", "--data", tmp_path).stderr


@pytest.mark.parametrize("name", ["hexapawn:3x3", "hexapawn-3x3", "Hexapawn/3x3"])
def test_a_plugin_cannot_clobber_a_built_in_table(build, tmp_path, name):
    plywise("solve", "hexapawn", "--data", tmp_path)
    plugin = build((NAMING, f'strcpy(game->name, "{name}");' + NAMING))
    plywise("solve", plugin, "--force", "--data", tmp_path)
    assert len({table.name.lower() for table in tmp_path.glob("*.pwt")}) == 2
    assert value("hexapawn", tmp_path) == ("hexapawn:3x3", "loss", 6)


def test_variants_get_tables_of_their_own(build, tmp_path):
    plugin = build(("if (*variant)", "if (0)"), ("game, 3, 3,", "game, atoi(variant), 3,"))
    assert value(f"{plugin}:3", tmp_path) == ("mine:3", "draw", None)
    assert value(f"{plugin}:4", tmp_path) == ("mine:4", "win", 7)


FUTURE = ("PW_PLUGIN(", "#undef PW_PLUGIN_VERSION\n#define PW_PLUGIN_VERSION 99\nPW_PLUGIN(")
NEW_FUNCTION = (NAMING, "void pw_invented(void); pw_invented();" + NAMING)


@pytest.mark.parametrize("changes, words", [
    ([FUTURE], "built for version 99 of the plug-in interface"),
    ([FUTURE, NEW_FUNCTION], "built for version 99 of the plug-in interface"),
    ([NEW_FUNCTION], "pw_invented; it needs a later Plywise"),
    ([("PW_PLUGIN(setup);", "")], "it lacks PW_PLUGIN"),
    ([("game->moves = list_moves;", "")], "the game gives no moves"),
    ([(NAMING, "return false;" + NAMING)], "gives no reason"),
    ([(NAMING, "memset(game->name, 'x', PW_NAME_MAX);" + NAMING)], "at most 63 bytes"),
])
def test_an_unfit_plugin_is_refused(build, changes, words):
    assert words in plywise("perft", build(*changes), 1, status=1).stderr


def test_other_files_are_refused(tmp_path):
    whole = (EXAMPLES / "quixo.so").read_bytes()
    for size in 20, 100, 5000:
        (tmp_path / "cut.so").write_bytes(whole[:size])
        assert "cut short" in plywise("perft", tmp_path / "cut.so", 1, status=1).stderr
    for game, words in [(ROOT / "examples/quixo.c", "build a plug-in with `cc"),
                        (tmp_path / "none.so", "No such file"), (tmp_path, "is not a file"),
                        (EXAMPLES / "quixo.so:9", "from 3 to 5")]:
        for command in ["perft", game, 1], ["check", game]:
            assert words in plywise(*command, status=1).stderr


def at_the_spot(statement):
    return LISTING, f"if (((pw_grid *)state)->pieces[0] & 16) {{ {statement} }}" + LISTING


@pytest.mark.parametrize("statement, words", [
    ("raise(SIGSEGV);", "`moves` crashed: Segmentation fault"),
    ("abort();", "`moves` crashed: Aborted"),
    ("for (;;) *moves++ = 0;", "`moves` crashed"),
    ("exit(0);", "`moves` ended the program, with status 0"),
    ("for (;;) sleep(1);", "`moves` did not return within 2 s"),
    ("moves[PW_MOVES_MAX] = 0;", "`moves` writes past PW_MOVES_MAX"),
])
def test_check_survives_the_game(build, statement, words):
    report, = plywise_json("check", build(at_the_spot(statement)), "--timeout", 2, "--seed", 1,
                           status=1, env={"ASAN_OPTIONS": "handle_segv=0:detect_leaks=0"})
    assert words in report["error"] and not report["ok"]
    assert report["position"][2:].split("/")[1][1] == "X"


def test_check_reports_a_crash_in_setup(build):
    output = plywise("check", build((NAMING, "abort();" + NAMING)), status=1).stdout
    assert "`setup` crashed" in output


def test_check_names_the_promise_and_can_be_repeated(build):
    plugin = build(LOPSIDED, (NAMING, 'puts("debugging");' + NAMING))
    output = plywise("check", plugin, status=1).stdout
    assert output.startswith("mine breaks a promise: symmetry\n") and "position:  " in output
    assert plywise("check", plugin, "--seed", output.split()[-1], status=1).stdout == output
    assert json.loads(plywise("check", plugin, "--json", status=1).stdout)["promise"] == "symmetry"


@pytest.mark.parametrize("variant, result, plies", [
    ("2x2", "loss", 5), ("3x1", "draw", None), ("3x2", "win", 8), ("3x3", "win", 18),
    ("4x2", "win", 11),
])
def test_kalah_has_extra_turns(tmp_path, variant, result, plies):
    kalah = f"{EXAMPLES}/kalah.so:{variant}"
    assert value(kalah, tmp_path) == (f"kalah:{variant}", result, plies)
    assert plywise_json("verify", kalah, "--quick", "--data", tmp_path)[0]["ok"]


@pytest.mark.parametrize("change, words", [
    (LOPSIDED, "mine breaks a promise (symmetry) at "),
    (at_the_spot("abort();"), "`moves` crashed: Aborted"),
])
def test_a_plugin_that_breaks_a_promise_is_not_solved(build, tmp_path, change, words):
    errors = plywise("solve", build(change), "--data", tmp_path, status=1).stderr
    assert words in errors and re.search(r" at [XO] .../.../...: ", errors)
    assert not list(tmp_path.glob("*.pwt"))


def test_nor_is_it_solved_unasked(build, tmp_path):
    assert "breaks a promise" in plywise("probe", build(LOPSIDED), "start", "--data", tmp_path,
                                         status=1).stderr


def test_verify_fails_what_check_fails(build, tmp_path):
    """The fault comes after the solve, and leaves each slot's value in line with its moves."""
    plugin = build((NAMING, 'if (getenv("BROKEN")) game->repetition_size = 1;' + NAMING))
    plywise("solve", plugin, "--data", tmp_path)
    for command in ["check"], ["verify"], ["verify", "--quick"]:
        result = plywise(*command, plugin, "--data", tmp_path, env={"BROKEN": 1}, status=1)
        assert "breaks a promise" in result.stdout + result.stderr
