"""What was written or built against the release keeps working. See tests/abi."""
import re
import shutil
import subprocess
import sys

import pytest
from programs import BUILD, ROOT, SANITIZED, environment, plywise_json

pytestmark = pytest.mark.skipif(SANITIZED, reason="a sanitized library is not one to install")

RELEASE = ROOT / "tests/abi/release"
HEADERS = {"release": RELEASE / "include", "today": ROOT / "include"}
STARTS = {"hexapawn": ("loss", 6), "./tictactoe.so": ("draw", 0),
          "./nim.so": ("win", 11), "./quixo.so:3": ("win", 7)}


def output_of(folder, *command, **options):
    return subprocess.check_output(list(map(str, command)), cwd=folder, text=True, timeout=600,
                                   env=environment(LD_LIBRARY_PATH=BUILD, PLYWISE_DATA="tables"),
                                   **options)


def check_abi(library, headers):
    return subprocess.run([sys.executable, ROOT / "scripts/check-abi.py", library, headers,
                           RELEASE / "libplywise.abi"], capture_output=True, text=True)


def test_the_library_has_the_releases_abi():
    result = check_abi(BUILD / "libplywise.so", HEADERS["today"])
    assert result.returncode == 0, result.stdout + result.stderr


def check_changed_release(folder, old, new):
    """Makes a library of empty functions from the release's headers, with one change to them."""
    headers = shutil.copytree(RELEASE / "include", folder / "include")
    for header in headers.rglob("*.h"):
        header.write_text(header.read_text().replace(old, new))
    text = "".join(header.read_text() for header in headers.rglob("*.h"))
    assert new in text
    functions = re.findall(r"^(PW_API [^;]*?)(?:\s*__attribute__.*)?;", text, re.MULTILINE)
    output_of(folder, "cc", "-xc", "-", "-w", "-g", "-shared", "-fPIC", "-Iinclude", "-o", "lib.so",
              "-Wl,-soname,libplywise.so.0",
              input="#include <plywise/plywise.h>\n" + "{}\n".join([*functions, ""]))
    return check_abi(folder / "lib.so", headers)


SIZED = "\n#define pw_verify_anew(...) pw_verify_sized(sizeof(pw_verify_options), __VA_ARGS__)\n"


@pytest.mark.parametrize("old, new", [
    ("PW_API void pw_game_close", "PW_API int pw_added(void);\nPW_API void pw_game_close"),
    ("const char *argument; ", "const char *argument; int added;"),
    ("} pw_builtin;", "int added; } pw_builtin;"),
    ("} pw_verify_options;", "int added; } pw_verify_options;" + SIZED)])
def test_the_check_lets_the_library_grow(tmp_path, old, new):
    result = check_changed_release(tmp_path, old, new)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize("old, new, named", [
    ("PW_API void pw_game_close", "void pw_game_close", "pw_game_close"),
    ("pw_builtin_at(int number)", "pw_builtin_at(long number)", "pw_builtin_at"),
    ("} pw_verify_options;", "int added; } pw_verify_options;", "pw_verify_options"),
    ("} pw_solve_report;", "bool in_the_padding; } pw_solve_report;", "pw_solve_report"),
    ("bool acyclic;", "bool acyclic, inserted;", "inserted"),
    ("int symmetries;", "float symmetries;", "symmetries"),
    ("int symmetries;", "int renamed;", "renamed"),
    ("} pw_piece;", "int reached_only_from_a_game; } pw_piece;", "pw_piece"),
    ("PW_ERROR_USAGE, ", "PW_ERROR_INSERTED, PW_ERROR_USAGE,", "pw_status")])
def test_the_check_refuses_any_other_change(tmp_path, old, new, named):
    result = check_changed_release(tmp_path, old, new)
    assert result.returncode != 0 and named in result.stdout, result.stdout + result.stderr


def test_constants_keep_their_values(tmp_path):
    text = "".join(header.read_text() for header in HEADERS["release"].rglob("*.h"))
    names = set(re.findall(r"\bPW_[A-Z_\d]+\b", text)) - {
        "PW_API", "PW_PLUGIN", "PW_VERSION", "PW_PLUGIN_VERSION"}
    lines = "".join(f'printf("{name} %lld\\n", (long long){name});' for name in sorted(names))
    values = []
    for headers in HEADERS.values():
        output_of(tmp_path, "cc", "-xc", "-", f"-I{headers}", "-include", "stdio.h", "-include",
                  "plywise/plywise.h", input=f"int main(void) {{ {lines} }}")
        values.append(output_of(tmp_path, "./a.out").splitlines())
    assert values[0] == values[1] and "PW_MOVES_MAX 512" in values[0]


@pytest.fixture(scope="module", params=HEADERS)
def built(request, tmp_path_factory):
    """The release's examples and a client, built against its own headers or against today's."""
    folder = tmp_path_factory.mktemp(request.param)
    cc = ["cc", "-O1", "-Wall", "-Wextra", "-Werror", f"-I{HEADERS[request.param]}"]
    for name in "tictactoe", "nim", "quixo":
        output_of(folder, *cc, "-shared", "-fPIC", RELEASE / f"examples/{name}.c", f"-o{name}.so")
    for source in RELEASE / "examples/probe.c", ROOT / "tests/abi/client.c":
        output_of(folder, *cc, source, f"-o{source.stem}", f"-L{BUILD}", "-lplywise")
    return folder


@pytest.mark.parametrize("game", STARTS)
def test_the_releases_examples_run(built, game):
    result, plies = STARTS[game]
    lines = output_of(built, "./probe", game, "start").splitlines()
    assert lines[0].endswith(f": {result} in {plies}" if plies else ": draw") and len(lines) > 3
    assert output_of(built, sys.executable, RELEASE / "examples/probe.py", game,
                     "start").splitlines() == lines
    answer, = plywise_json("probe", game, "start", "--data", "tables", cwd=built)
    assert answer["result"] == result


@pytest.mark.parametrize("built", ["release"], indirect=True)
@pytest.mark.parametrize("game", STARTS)
def test_nothing_past_the_end_of_a_callers_struct_is_touched(built, game, tmp_path):
    result, plies = STARTS[game]
    winner = {"win": "first", "loss": "second", "draw": "draw"}[result]
    assert output_of(built, "./client", game, tmp_path).splitlines() == [
        "checked 50", f"{result} in {plies}", f"winner: {winner}", "learnt 10"]
