"""No command ruins a file or drops finished work."""
import contextlib
import json
import os
import shutil
import signal
import subprocess
import time

import pytest
from programs import BUILD, PLYWISE, TABLES, environment, plywise, plywise_json

FOREVER = "1000000000000"


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def learn(*options, **more):
    return plywise("learn", "hexapawn", "--machine", "m.json", "--games", 3, *options, **more)


def games_in(path):
    return json.loads(path.read_text())["score"]["games"]


@contextlib.contextmanager
def learning(*options, until, game="hexapawn"):
    """A run that goes on until it is stopped, once `until` holds."""
    with subprocess.Popen([PLYWISE, "learn", game, "--games", FOREVER, *options], text=True,
                          env=environment(), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        try:
            while not until():
                assert run.poll() is None, run.stderr.read()
                time.sleep(0.01)
            yield run
        finally:
            run.kill()


def has_content(path):
    return lambda: path.exists() and path.stat().st_size


@pytest.fixture(params=["machine", "match log", "table", "plug-in"])
def precious(request, tmp_path):
    """A file of each kind, under a name that any output may have."""
    path = tmp_path / "precious.svg"
    if request.param == "machine":
        plywise("learn", "hexapawn", "--machine", path, "--games", 1)
    elif request.param == "match log":
        plywise("match", "hexapawn", "random", "random", "--games", 2, "--log", path)
        path.write_text(path.read_text().splitlines(keepends=True)[0])
    elif request.param == "table":
        plywise("solve", "hexapawn", "--data", tmp_path)
        next(tmp_path.glob("*.pwt")).rename(path)
    else:
        shutil.copy(BUILD / "examples/nim.so", path)
    return path


def test_no_output_goes_into_a_file_of_another_kind(precious):
    before = precious.read_bytes()
    for option in "--log", "--curve":
        assert "choose another name" in learn(option, precious, status=1).stderr
    assert "another name" in plywise("boxes", "hexapawn", "--out", precious, status=1).stderr
    assert "another name" in plywise("play", "hexapawn", "human", stdin=f"save {precious}\n").stderr
    assert precious.read_bytes() == before


def test_a_later_page_of_labels_is_checked_before_any_is_written(tmp_path):
    plywise("learn", "tictactoe", "--machine", "a-2.svg", "--games", 1)
    plywise("boxes", "tictactoe", "--machine", "a-2.svg", "--out", "a.svg", status=1)
    assert games_in(tmp_path / "a-2.svg") == 1 and not (tmp_path / "a.svg").exists()


def test_a_log_is_not_added_to_prose_to_utf_16_or_to_the_machine_to_be(tmp_path):
    for content in b"Dear diary\n", b'[\n"a1-a2"\n]\n', "a1-a2\n".encode("utf-16"):
        (tmp_path / "log").write_bytes(content)
        learn("--log", "log", status=1)
        assert (tmp_path / "log").read_bytes() == content
    (tmp_path / "link").symlink_to("m.json")
    assert "one file" in learn("--log", "link", status=2).stderr


@pytest.mark.parametrize("before", ["\ufeff", "# games\n", "// games\n\n", "  "])
def test_a_log_is_not_added_to_an_array_whatever_comes_before_it(tmp_path, before):
    learn("--log", "log")
    records = [json.loads(line) for line in (tmp_path / "log").read_text().splitlines()]
    content = (before + json.dumps(records, indent=2) + "\n").encode()
    (tmp_path / "log").write_bytes(content)
    assert "a JSON array" in learn("--log", "log", status=1).stderr
    assert (tmp_path / "log").read_bytes() == content


def test_links_and_permissions_outlast_a_save(tmp_path):
    real = tmp_path / "real.json"
    (tmp_path / "m.json").symlink_to(real.name)
    learn()
    real.chmod(0o640)
    learn()
    assert (games_in(real), real.stat().st_mode & 0o777) == (6, 0o640)
    real.chmod(0o444)
    assert "read-only" in learn(status=1).stderr and games_in(real) == 6


def test_a_second_run_on_a_machine_is_refused_but_a_report_is_not(tmp_path):
    learn()
    with learning("--machine", "m.json", "--log", "log", until=has_content(tmp_path / "log")):
        assert "another run is training m.json" in learn(status=1).stderr
        plywise("learn", "hexapawn", "--machine", "other", "--rival", "m.json", status=1)
        learn("--games", 0)
    learn()
    assert sorted(os.listdir()) == ["log", "m.json"]


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGINT, signal.SIGTERM])
def test_no_number_of_signals_loses_a_game(number, tmp_path):
    log = tmp_path / "log"
    with learning("--machine", "m.json", "--log", log, until=has_content(log)) as run:
        while run.poll() is None:
            run.send_signal(number)
    assert games_in(tmp_path / "m.json") == len(log.read_text().splitlines())


def test_the_machine_is_saved_as_it_goes(tmp_path):
    with learning("--machine", "m.json", until=has_content(tmp_path / "m.json")):
        pass
    assert games_in(tmp_path / "m.json") > 0


def test_the_first_interrupt_stops_a_searching_opponent(tmp_path):
    with learning("--machine", "m.json", "--opponent", "search:time=600000", game="pousse:9",
                  until=has_content(tmp_path / "m.json")) as run:
        run.send_signal(signal.SIGINT)
        assert "is saved in" in run.communicate(timeout=60)[1]


def test_a_log_whose_reader_has_gone_costs_no_game(tmp_path):
    with learning("--machine", "m.json", "--log", "/dev/stdout", until=lambda: True) as run:
        run.stdout.readline()
        run.stdout.close()
        assert run.wait() == 1
    assert games_in(tmp_path / "m.json") > 0


def test_an_interrupted_comparison_reports_the_runs_that_it_finished(tmp_path):
    log = tmp_path / "log"
    with learning("--runs", "1000000", "--games", "1", "--json", "--log", log,
                  until=lambda: log.exists() and log.read_text().count("\n") > 3) as run:
        run.send_signal(signal.SIGINT)
        punished, rewarded = map(json.loads, run.communicate()[0].splitlines())
    assert punished["runs"] == rewarded["runs"] > 0


def status_of(command, **options):
    return subprocess.run(f"exec {BUILD}/{command}", shell=True, env=environment(),
                          **options).returncode


def test_no_file_takes_the_place_of_a_closed_stream(tmp_path):
    closed = "<&- >&- 2>&-"
    assert status_of(f"plywise learn hexapawn --machine m.json --games 9 --log log {closed}") == 1
    assert games_in(tmp_path / "m.json") == len(plywise_json("review", "hexapawn", "log")) == 9
    for _ in range(2):
        assert status_of("plywise match hexapawn random random --games 2 --log match 2>&-") == 0
    assert len(plywise_json("review", "hexapawn", "match")) == 2
    assert status_of("plywise probe hexapawn <&-") == 1


@pytest.mark.parametrize("command", [f"plywise sample hexapawn {FOREVER}", "plywise games",
                                     "dobutsu", f"3M -d {TABLES} -i"])
def test_lost_output_is_a_failure(command):
    reader, writer = os.pipe()
    os.close(reader)
    for redirection in "", ">&-", ">/dev/full":
        assert status_of(f"{command} {redirection}", input=b"", stdout=writer) == 1
    os.close(writer)
