"""What the programs print is safe for a terminal, and says what is so."""
import json
import subprocess

import pytest
from programs import BUILD, TABLES, environment, plywise, plywise_json

NASTY = "a\x1b[31m\x9b\u202e\x07z"


def outputs(program, *arguments, stdin="", cwd=None, **env):
    result = subprocess.run([BUILD / program, *arguments], input=stdin.encode(), cwd=cwd,
                            capture_output=True, env=environment(**env))
    return result.stdout + result.stderr


@pytest.mark.parametrize("command, typed", [
    ("plywise @", ""),
    ("plywise probe @", ""),
    ("plywise probe tictactoe", "@"),
    ("plywise review tictactoe @.txt", ""),
    ("plywise play tictactoe human", "@\nsave @\nload @\nload @.txt\nsetup @"),
    ("plywise play hexapawn matchbox:@.json", ""),
    ("plywise solve tictactoe --data @", ""),
    ("plywise verify tictactoe --data @", ""),
    ("plywise games --data @", ""),
    ("plywise check ./@.so", ""),
    ("plywise match hexapawn matchbox:@.json random --games 2 --log @.log", ""),
    ("plywise learn hexapawn --machine @.json --opponent human", "@"),
    ("plywise boxes hexapawn --out @.pdf", ""),
    ("dobutsu -s @", ""),
    ("dobutsu -\x1b @", ""),
    ("dobutsu -t @/dobutsu.tb", "@\nsetup @"),
    (f"3M -d {TABLES} -i", "@\n<@\n. @"),
    ("3M -\x1b @", ""),
])
def test_control_characters_never_reach_the_terminal(command, typed, tmp_path):
    (tmp_path / f"{NASTY}.txt").write_text(NASTY)
    plywise("learn", "hexapawn", "--machine", f"{NASTY}.json", "--games", 0, cwd=tmp_path)
    words = [word.replace("@", NASTY) for word in command.split()]
    shown = outputs(*words, stdin=typed.replace("@", NASTY), cwd=tmp_path).decode()
    assert shown and not set(shown) & set("\x1b\x9b\u202e\x07")


@pytest.fixture(scope="module")
def locales(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    for language, charset in ("ja_JP", "EUC-JP"), ("en_US", "ISO-8859-1"):
        subprocess.run(["localedef", "-i", "C", "-f", charset, folder / f"{language}.{charset}"],
                       capture_output=True)
    return folder


def test_errors_come_in_the_character_set_of_the_locale(locales):
    command = "plywise", "probe", "tictactoe", "Z"
    japanese = {"LOCPATH": locales, "LC_ALL": "ja_JP.EUC-JP"}
    expected = outputs(*command, **japanese).decode("euc-jp")
    assert "?" not in expected and not expected.isascii()
    line = outputs(*command, "--json", **japanese).splitlines()[0]
    assert json.loads(line)["error"] in expected
    latin = outputs(*command, LOCPATH=locales, LC_ALL="en_US.ISO-8859-1", LANGUAGE="ja")
    assert b"a position begins with the side to move" in latin


def test_a_large_seed_survives_in_json(tmp_path):
    seed = 2 ** 64 - 1
    for command in (["check", "tictactoe", "--positions", 1],
                    ["match", "tictactoe", "random", "random", "--games", 2, "--log", "log"]):
        assert plywise_json(*command, "--seed", seed, cwd=tmp_path)[-1]["seed"] == str(seed)


def test_one_is_singular():
    report = plywise("learn", "hexapawn", "--runs", 1, "--games", 1).stdout
    assert "1 machine after 1 game\n" in report


def test_a_machine_whose_first_box_is_empty_is_said_to_have_given_up(tmp_path):
    command = ["learn", "tictactoe", "--machine", tmp_path / "m", "--side", "first",
               "--rule", "reward"]
    assert plywise_json(*command, "--games", 0)[-1]["given_up"] is False
    words = plywise(*command, "--opponent", "perfect", "--games", 500, "--seed", 15).stdout
    assert "Its first box is empty, so as X it resigns every game" in words
    assert plywise_json(*command, "--games", 0)[-1]["given_up"] is True
