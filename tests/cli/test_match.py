"""`plywise match`: its score, its log, and outside engines."""
import json
import os
import re
import resource
import shlex
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from programs import BUILD, PLYWISE, ROOT, environment, plywise, plywise_json

FAULTY = Path(__file__).with_name("faulty_engine.sh")
KALAH = BUILD / "examples" / "kalah.so"
QUICK = ("hexapawn:4", "search:depth=2", "random")


@pytest.fixture
def log(tmp_path):
    return tmp_path / "games.jsonl"


def match(log, *arguments, **options):
    return plywise_json("match", *arguments, "--log", log, **options)[-1]


def games(log):
    return sorted(map(json.loads, log.read_text().splitlines()), key=lambda game: game["number"])


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def start(*arguments):
    return subprocess.Popen([PLYWISE, "match", *map(str, arguments)], env=environment(), text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def test_the_score_is_that_of_the_saved_games(log):
    result = match(log, "tictactoe", "strength:1", "random", "--seed", 1)
    saved = games(log)
    assert [game["number"] for game in saved] == list(range(1, 1001))
    for side, other, own in [("first", "second", saved[::2]), ("second", "first", saved[1::2])]:
        winners = [game["winner"] for game in own]
        assert {game[side] for game in own} == {"strength:1"}
        assert result[f"as_{side}"] == {"wins": winners.count(side), "draws": winners.count("draw"),
                                        "losses": winners.count(other)}
    assert result["wins"] + result["draws"] + result["losses"] == result["games"] == 1000
    assert result["duplicates"] == 1000 - len({tuple(game["moves"]) for game in saved}) > 0
    assert result["elo_low"] < result["elo"] < result["elo_high"]
    reviewed = plywise_json("review", "tictactoe", stdin="\n".join(map(json.dumps, saved)))
    assert [game["winner"] for game in reviewed] == [game["winner"] for game in saved]


def test_each_pair_has_an_opening_of_its_own(log):
    match(log, "pousse", "random", "random", "--games", 40)
    openings = [tuple(game["moves"][:game["opening_plies"]]) for game in games(log)]
    assert openings[::2] == openings[1::2]
    assert len(set(openings)) == 20


def test_with_no_openings_the_colour_decides(log):
    result = match(log, "hexapawn", "perfect", "perfect", "--openings", "None", "--games", 7)
    assert (result["as_first"]["losses"], result["as_second"]["wins"]) == (4, 3)
    assert {(game["opening_plies"], len(game["moves"])) for game in games(log)} == {(0, 6)}


def test_figures_with_no_finite_value_are_null(log):
    arguments = ("pousse:5", "search:depth=3", "random", "--games", 10, "--seed", 1)
    result = match(log, *arguments)
    assert (result["wins"], result["elo"], result["elo_error"]) == (10, None, None)
    text = plywise("match", *arguments, "--log", log).stdout
    assert "at least" in text and "as X" in text and "nan" not in text and "inf" not in text


def test_threads_change_nothing(tmp_path):
    logs = [tmp_path / "one", tmp_path / "three"]
    results = [match(log, *QUICK, "--seed", 5, "--sprt", "--elo1", 50, "--threads", threads)
               for log, threads in zip(logs, (1, 3))]
    played = results[0]["games"]
    assert results[0]["sprt"]["accepted"] == "H1" and played < 1000
    assert {**results[0], "log": None} == {**results[1], "log": None}
    assert games(logs[0]) == games(logs[1])[:played]


def test_sprt_rejects_a_change_for_the_worse(log):
    result = match(log, "hexapawn:4", "random", "search:depth=2", "--sprt", "--seed", 1)
    assert result["sprt"]["accepted"] == "H0" and result["sprt"]["llr"] < result["sprt"]["lower"]


def test_long_games_can_be_called_draws(log):
    assert match(log, "pousse:8", "random", "random", "--games", 2, "--max-plies", 9)["draws"] == 2
    assert [len(game["moves"]) for game in games(log)] == [9, 9]


def test_openings_come_from_a_file_however_it_was_saved(tmp_path, log):
    book = tmp_path / "book"
    book.write_bytes("\ufeff# two\r\n\r\n  B2,  a1 \r\no x../.../...\r\n".encode())
    arguments = ("tictactoe", "random", "random", "--openings", book)
    match(log, *arguments, "--games", 4)
    book.write_text("b2 a1\nO X../.../...")
    match(log, *arguments, "--games", 6)
    saved = games(log)
    assert saved[0]["moves"][:2] == saved[5]["moves"][:2] == ["b2", "a1"]
    assert saved[2]["start"] == saved[3]["start"] == "O X../.../..."
    for text, cause in [("b2\nb2 b2", "line 2: it is neither"), ("\n", "no opening"),
                        ("a1 b1 a2 b2 a3", "already over")]:
        book.write_text(text)
        assert cause in plywise("match", *arguments, status=1).stderr


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_the_same_command_resumes_a_killed_match(tmp_path, log, how):
    arguments = ("hexapawn:6", "search:depth=5", "search:depth=4", "--games", 60, "--threads", 2)
    process = start(*arguments, "--data", tmp_path)
    wait_until(lambda: any(path.stat().st_size > 2000 for path in tmp_path.glob("matches/*")))
    process.send_signal(how)
    process.communicate()
    (usual,) = tmp_path.glob("matches/*")
    assert process.returncode != 0 and usual.read_text().count("\n") < 60

    resumed = plywise("match", *arguments, "--data", tmp_path, "--json")
    result = json.loads(resumed.stdout)
    assert "Resuming" in resumed.stderr and result["log"] == str(usual)
    assert {**match(log, *arguments, "--seed", result["seed"]), "log": str(usual)} == result
    assert games(log) == games(usual)


@pytest.mark.parametrize("seed", [(), ("--seed", "7"), ("--seed", "042")])
def test_a_default_log_that_the_release_left_unfinished_is_resumed(tmp_path, seed):
    shutil.copytree(ROOT / "tests/data/release-matches", tmp_path / "matches")
    resumed = plywise("match", "tictactoe", "random", "random", "--games", 4, "--data", tmp_path,
                      *seed)
    assert "games saved: 1." in resumed.stderr and ": 4 games" in resumed.stdout


def test_a_finished_match_is_played_anew_unless_its_log_is_named(tmp_path, log):
    def seeds(*more):
        return {plywise_json("match", *QUICK, "--games", 2, "--data", tmp_path, *more)[-1]["seed"]
                for _ in range(3)}

    assert len(seeds()) == 3
    assert len(seeds("--log", log)) == 1
    assert len(seeds("--log", log, "--fresh")) == 3
    assert len(games(log)) == 2


@pytest.mark.parametrize("spoil", [
    lambda text: text[:-40],
    lambda text: text[:-1],
    lambda text: text.replace("\n", "\r"),
    lambda text: text + "\0" * 99,
    lambda text: "\ufeff" + "\r\n\r\n".join(text.splitlines()[::-2]) + "\r\n",
])
def test_a_log_that_lacks_games_is_completed(log, spoil):
    match(log, *QUICK, "--games", 6, "--seed", 2)
    log.write_text(spoil(log.read_text()))
    result = match(log, *QUICK, "--games", 8)
    lines = [line for line in log.read_text("utf-8-sig").splitlines() if line]
    log.unlink()
    assert match(log, *QUICK, "--games", 8, "--seed", 2) == result
    assert sorted(lines) == sorted(log.read_text().splitlines())


@pytest.mark.parametrize("spoil, more, cause", [
    (lambda text: text, ["--depth", 1], "other terms"),
    (lambda text: text, ["--seed", 3, "--fresh"], "the seed 2"),
    (lambda text: "my notes", ["--fresh"], "line 1: it is not a game"),
    (lambda text: '{"version":1,"format":"a machine that was cut sh', [], "not a game"),
    (lambda text: text.split("\n")[0].replace('r":', 'r":' + "9" * 30), [], "not a game"),
    (lambda text: "\n\0\0binary", [], "line 2: it is not a game"),
    (lambda text: "{", [], "line 1: it is not a game"),
    (lambda text: text.replace("\n", " "), [], "line 1: it is not a game"),
    (lambda text: text[:50] + "\n" + text, [], "line 1: it is not a game"),
    (lambda text: text.replace('"match":{"version":1', '"match":{"version":2'), [], "newer"),
    (lambda text: text.replace("hexapawn:4x4", "tictactoe"), [], "is of tictactoe"),
])
def test_a_foreign_log_is_refused_and_left_alone(log, spoil, more, cause):
    match(log, *QUICK, "--games", 2, "--seed", 2)
    text = spoil(log.read_text())
    log.write_text(text)
    assert cause in plywise("match", *QUICK, "--log", log, *more, status=1).stderr
    assert log.read_text() == text


def test_a_log_may_not_take_the_output_too(log):
    match(log, *QUICK, "--games", 2)
    text = log.read_text()
    with log.open("r+") as output:
        result = subprocess.run([PLYWISE, "match", *QUICK, "--log", log], stdout=output,
                                stderr=subprocess.PIPE, text=True, env=environment())
    assert result.returncode == 1 and "also takes the output" in result.stderr
    assert log.read_text() == text


@pytest.mark.parametrize("streams", ["2>&-", "<&- >&- 2>&-", ">&$GONE 2>&$GONE"])
def test_closed_and_broken_streams_cost_no_game(log, streams):
    match(log, *QUICK, "--games", 2)
    reader, gone = os.pipe()
    os.close(reader)
    subprocess.run(["bash", "-c", f'"$@" {streams}', "-", PLYWISE, "match", *QUICK, "--games", "6",
                    "--log", log], env=environment(GONE=gone), pass_fds=[gone], capture_output=True)
    os.close(gone)
    assert [game["number"] for game in games(log)] == [1, 2, 3, 4, 5, 6]


def test_a_second_run_of_a_command_has_a_usual_log_of_its_own(tmp_path):
    arguments = ("tictactoe", faulty(tmp_path, "hang"), "random", "--threads", 1, "--games", 2,
                 "--timeout", 600000, "--data", tmp_path)
    process = start(*arguments)
    wait_until((tmp_path / "committed").exists)
    second = plywise_json("match", *arguments)[-1]
    process.kill()
    process.communicate()
    assert len(games(Path(second["log"]))) == 2 and len(list(tmp_path.glob("matches/*"))) == 2


def test_the_largest_seed_survives(log):
    seed = str(2**64 - 1)
    assert match(log, *QUICK, "--games", 2, "--seed", seed)["seed"] == seed
    assert match(log, *QUICK, "--games", 4)["seed"] == seed
    assert {game["match"]["seed"] for game in games(log)} == {seed}


def train(machine):
    plywise("learn", "hexapawn", "--machine", machine, "--games", 5)


def add_a_byte(path):
    path.write_bytes(path.read_bytes() + b"\n")


@pytest.mark.parametrize("game, player, changed", [
    ("hexapawn", "matchbox:my machine", "my machine"),
    ("hexapawn", f"ugi:{shlex.quote(PLYWISE)} engine hexapawn 'matchbox:my machine'", "my machine"),
    ("tictactoe", "ugi:./engine . none 2>>errors", "engine"),
    ("tictactoe", "ugi:nice engine . none", "engine"),
    ("tictactoe", "ugi:tee input | sh script.sh . none", "script.sh"),
    ("./kalah.so", "random", "kalah.so"),
])
def test_a_log_is_not_resumed_once_a_file_has_changed(tmp_path, log, game, player, changed):
    def play(*more, status=0):
        return plywise("match", game, player, "random", "--threads", 1, "--log", log, *more,
                       cwd=tmp_path, env={"PATH": f"{os.environ['PATH']}:{tmp_path}"},
                       status=status).stderr

    train(tmp_path / "my machine")
    shutil.copy(FAULTY, tmp_path / "engine")
    shutil.copyfile(FAULTY, tmp_path / "script.sh")
    shutil.copy(KALAH, tmp_path)
    play("--games", 2)
    (tmp_path / changed).touch()
    assert "games saved: 2" in play("--games", 4)

    text = log.read_text()
    (train if "machine" in changed else add_a_byte)(tmp_path / changed)
    assert "has changed since" in play("--games", 6, status=1)
    assert log.read_text() == text
    play("--games", 2, "--fresh")
    assert "games saved: 2" in play("--games", 4)


def test_each_state_of_a_machine_has_a_usual_log_of_its_own(tmp_path):
    def usual_log():
        return plywise_json("match", "hexapawn", f"matchbox:{tmp_path}/machine", "random",
                            "--games", 2, "--data", tmp_path)[-1]["log"]

    train(tmp_path / "machine")
    before = usual_log()
    assert usual_log() == before
    train(tmp_path / "machine")
    assert usual_log() != before


def test_looking_for_an_engines_files_prints_nothing_and_sets_no_variable(log):
    engine = "ugi:: ${UNSET:?loud} ${ALSO_UNSET?loud}"
    assert plywise("match", "hexapawn", engine, "random", "--games", 1, "--log", log).stderr == ""
    engine = "ugi:echo $UNSET. >&2; : ${UNSET:=set}"
    match(log.with_name("other"), "hexapawn", engine, "random", "--games", 1)
    assert "set." not in games(log.with_name("other"))[0]["reason"]


def test_a_log_without_fingerprints_is_resumed_with_a_warning(tmp_path, log):
    arguments = ("match", "hexapawn", f"matchbox:{tmp_path}/machine", "random", "--log", log)
    train(tmp_path / "machine")
    plywise(*arguments, "--games", 2)
    saved = games(log)
    for game in saved:
        del game["match"]["fingerprints"]
    log.write_text("".join(json.dumps(game) + "\n" for game in saved))
    assert "cannot tell" in plywise(*arguments, "--games", 4).stderr
    assert games(log)[:2] == saved and len(games(log)) == 4


@pytest.mark.parametrize("board, winner", [("3x3", "first"), ("2x2", "second"), ("3x1", "draw")])
def test_openings_with_extra_turns_keep_the_result(log, board, winner):
    game = f"{KALAH}:{board}"
    outside = "ugi:" + shlex.join([PLYWISE, "engine", game, "perfect"])
    result = match(log, game, "perfect", outside, "--games", 20, "--openings", 4, "--seed", 1,
                   "--clock", 600000)
    assert result["forfeits"] == [0, 0]
    assert {game["winner"] for game in games(log)} == {winner}


def test_an_extra_turn_is_on_the_movers_clock(tmp_path, log):
    (tmp_path / "book").write_text("S 0 2 1 7 / 1 0 0 7")  # South wins by three moves in a row
    outside = "ugi:tee input | " + shlex.join([PLYWISE, "engine", str(KALAH), "search:depth=4"])
    match(log, KALAH, outside, "random", "--games", 1, "--openings", "book",
          "--clock", "10000000+1000000", cwd=tmp_path)
    told = re.findall(r"go p1time (\d+) p2time (\d+)", (tmp_path / "input").read_text())
    assert [(round(int(own) / 1e6), int(other)) for own, other in told] == [
        (10, 10**7), (11, 10**7), (12, 10**7)]


def test_a_full_disk_leaves_whole_games(log):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    result = match(log, *QUICK, "--games", 20, "--threads", 1, preexec_fn=limit, status=1)
    assert not result["finished"] and 0 < result["games"] == len(games(log)) < 20
    assert match(log, *QUICK, "--games", 20)["finished"]


@pytest.mark.parametrize("arguments, status, cause", [
    (["pousse", "perfect", "random"], 1, "`search` needs none"),
    (["tictactoe", "human", "random"], 2, "plywise play"),
    (["tictactoe", "random", "ugi:./no-such-engine"], 1, "cannot run the engine"),
    ([*QUICK, "--games", 0], 2, "--games"),
    ([*QUICK, "--clock", "1+x"], 2, "increment"),
    ([*QUICK, "--openings", 999], 2, "--openings"),
    ([*QUICK, "--elo0", 20], 2, "less than --elo1"),
    ([*QUICK, "--alpha", "nan"], 2, "--alpha"),
])
def test_a_match_that_cannot_be_played_says_why(tmp_path, arguments, status, cause):
    assert cause in plywise("match", *arguments, "--data", tmp_path, status=status).stderr


def faulty(folder, fault):
    return "ugi:" + shlex.join([str(FAULTY), str(folder), fault])


def running(folder):
    def runs(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
        except OSError:
            return False

    return [pid for pid in (folder / "pids").read_text().split() if runs(pid)]


@pytest.mark.parametrize("fault, cause", [
    ("crash", "forfeit: the engine "),
    ("exit", "forfeit: the engine exited with status 3: out of cheese"),
    ("hang", "forfeit: the engine sent no bestmove in time"),
    ("flood", "forfeit: the engine flooded its output"),
    ("flood-errors", "forfeit: the engine flooded its output"),
    ("long-line", "forfeit: the engine flooded its output"),
    ("illegal", 'forfeit: the engine played the illegal move "z?9"'),
    ("resign", "resignation"),
])
def test_a_faulty_engine_loses_that_game_alone(tmp_path, log, fault, cause):
    result = match(log, "tictactoe", "random", faulty(tmp_path, fault), "--games", 4, "--threads",
                   1, "--timeout", 2000 if fault == "hang" else 60000)
    assert result["forfeits"] == [0, fault != "resign"] and result["games"] == 4
    first = games(log)[0]
    assert first["winner"] == "first" and first["reason"].startswith(cause)
    assert plywise_json("review", "tictactoe", log)[0]["reason"] == first["reason"]
    wait_until(lambda: not running(tmp_path))


def test_an_engine_that_never_greets_forfeits_every_game(log):
    assert match(log, "tictactoe", "ugi:false", "random", "--games", 4)["forfeits"] == [4, 0]


def test_an_untidy_engine_is_understood_and_told_the_clocks(tmp_path, log):
    result = match(log, "tictactoe", faulty(tmp_path, "twice"), "random", "--games", 2, "--threads",
                   1, "--clock", "60000 + 7", "--openings", "none")
    assert result["forfeits"] == [0, 0]
    assert ("position startpos\ngo p1time 60000 p2time 60000 p1inc 7 p2inc 7\n"
            in (tmp_path / "input").read_text())


def test_an_engine_starts_as_it_would_from_a_shell(tmp_path, log):
    def block_and_ignore():
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
        signal.signal(signal.SIGUSR2, signal.SIG_IGN)

    engine = f"cat /proc/self/status >status; exec {shlex.quote(str(FAULTY))} . none </dev/stdin"
    result = match(log, "tictactoe", f"ugi:{engine}", "random", "--games", 2, "--threads", 1,
                   cwd=tmp_path, env={"OMP_PROC_BIND": "true"}, preexec_fn=block_and_ignore)
    assert result["forfeits"] == [0, 0]
    its, ours = (dict(line.split(":", 1) for line in Path(path).read_text().splitlines())
                 for path in [tmp_path / "status", "/proc/self/status"])
    assert its["Cpus_allowed"] == ours["Cpus_allowed"]
    assert (int(its["SigBlk"], 16) | int(its["SigIgn"], 16)) % 2**31 == 0


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_a_hung_engine_dies_with_the_match(tmp_path, log, how):
    arguments = ("tictactoe", faulty(tmp_path, "hang"), "random", "--threads", 1, "--log", log)
    process = start(*arguments, "--timeout", 600000)
    wait_until(lambda: (tmp_path / "committed").exists() and len(running(tmp_path)) == 2)
    assert "another match" in plywise("match", *arguments, status=1).stderr
    process.send_signal(how)
    process.communicate()
    wait_until(lambda: not running(tmp_path))
    assert log.read_text() == ""


def test_our_engine_plays_outside_as_it_does_inside(tmp_path):
    book = tmp_path / "book"
    book.write_text("a1-a2\nB W.WW/.W../..../BBBB\n")
    outside = "ugi:" + shlex.join([PLYWISE, "engine", *QUICK[:2]])
    played = []
    for number, player in enumerate([QUICK[1], outside]):
        log = tmp_path / str(number)
        match(log, QUICK[0], player, "random", "--games", 12, "--seed", 9, "--openings", book)
        played.append([(game["moves"], game["winner"]) for game in games(log)])
    assert played[0] == played[1]
