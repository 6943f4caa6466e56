"""`server` and `client`: against each other, and each against a scripted other end."""
import http.client
import http.server
import json
import re
import shlex
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from programs import BUILD, PLYWISE, environment, plywise, plywise_json

KALAH = f"{BUILD}/examples/kalah.so"
MOVE = r"(?:top|bottom|left|right) \d"


class Server:
    def __init__(self, process):
        self.process = process
        self.url = process.stderr.readline().split()[-1]
        self.port = int(re.search(r":(\d+)/$", self.url)[1])

    def send(self, body, method="POST", path="/", headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        answer = response.status, response.read().decode()
        connection.close()
        return answer

    def score(self, status=0):
        output, self.errors = self.process.communicate(timeout=120)
        assert self.process.returncode == status, self.errors
        return json.loads(output)


@contextmanager
def server(*arguments):
    command = [PLYWISE, "server", *map(str, arguments), "--port", "0", "--json", "--seed", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                          env=environment()) as process:
        try:
            yield Server(process)
        finally:
            process.kill()


@contextmanager
def scripted_server(*replies):
    """Gives its port, and the bodies that it is sent. Like the original, it has no headers."""
    received = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
            if len(received) <= len(replies):
                self.send_response(200)
                self.end_headers()
                self.wfile.write(replies[len(received) - 1].encode())

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as mock:
        threading.Thread(target=mock.serve_forever, args=[0.01]).start()
        try:
            yield mock.server_port, received
        finally:
            mock.shutdown()


def always(move):
    """A player that answers every position with one move."""
    script = ("import sys\n"
              f"say = {{'ugi': 'ugiok', 'isready': 'readyok', 'go': 'bestmove {move}'}}\n"
              "for line in sys.stdin: print(say.get(line.split()[0], ''), flush=True)")
    return "ugi:" + shlex.join([sys.executable, "-c", script])


def results(score):
    return score["wins"], score["draws"], score["losses"]


def games_in(log):
    return [json.loads(line) for line in log.read_text().splitlines()]


@pytest.mark.parametrize("game", ["pousse", "pousse-icfp:12", "dobutsu", "musketeers",
                                  "hexapawn:4", "tictactoe", KALAH])
def test_the_two_ends_play_the_same_games(game, tmp_path):
    logs = [tmp_path / "server.log", tmp_path / "client.log"]
    with server(game, "search:depth=1", "--games", 5, "--log", logs[0]) as host:
        [guest] = plywise_json("client", game, "random", "--port", host.port, "--seed", 2,
                               "--host", "localhost", "--log", logs[1])
        score = host.score()
    assert (score["games"], score["complete"], guest["complete"]) == (5, True, True)
    assert results(guest) == results(score)[::-1]
    assert guest["disputes"] == 0
    assert sum(guest["as_first"].values()) == 3
    assert games_in(logs[0]) == games_in(logs[1])
    assert len(plywise_json("review", game, logs[0], "--no-table")) == 5


def test_an_extra_turn_is_waited_out_with_go_on():
    with server(KALAH, always("a"), "--games", 2) as host:
        assert host.send("go on")[0] == 400
        assert host.send("a") == (200, "go on")
        assert host.send("Game Over.") == (200, "new game, I've moved: a")
        assert host.send("b") == (400, 'South has an extra turn, so "go on" is due, not "b"')


def test_a_log_that_is_a_machine_is_refused(tmp_path):
    machine = tmp_path / "machine"
    plywise("learn", "hexapawn", "--machine", machine, "--games", 1)
    text = machine.read_text()
    refused = plywise("server", "hexapawn", "random", "--port", 0, "--log", machine, status=1)
    assert "a matchbox machine" in refused.stderr and machine.read_text() == text


def test_a_tournament_has_a_thousand_games_unless_told():
    with server("tictactoe", "random") as host:
        output = plywise("client", "tictactoe", "random", "--port", host.port).stdout
        assert host.url.startswith("http://127.0.0.1:")
        assert host.score()["games"] == 1000
    assert "1,000 games" in output and "Disputed endings: 0" in output


def test_a_log_keeps_what_it_held(tmp_path):
    log = tmp_path / "log"
    log.write_text("b2 a1")
    with server("tictactoe", "random", "--games", 1, "--log", log) as host:
        host.send("Game Over.")
        host.score()
    assert [game["plies"] for game in plywise_json("review", "tictactoe", log)] == [2, 0]


def test_random_plies_vary_the_games(tmp_path):
    log = tmp_path / "log"
    with server("pousse", always("top0"), "--games", 8, "--random-plies", 2, "--log", log) as host:
        plywise("client", "pousse", always("left4"), "--port", host.port)
        host.score()
    servers_moves = [game["moves"][1::2] for game in games_in(log)[::2]]
    assert len({moves[0] for moves in servers_moves}) > 1
    assert {move for moves in servers_moves for move in moves[1:]} == {"top0"}


def test_replies_have_the_form_of_the_originals():
    with server("pousse:3", always("top0"), "--games", 3) as host:
        moves = ["top 2", "\ufeff TOP  2\r\n", "T3", "top 2", "top 2", "Game Over."]
        replies = [host.send(move.encode()) for move in moves]
        score = host.score()
    assert replies == [(200, text) for text in [
        "top 0", "top 0", "new game, I've moved: top 0",
        "top 0", "top 0new game, your turn", "Tournament over"]]
    assert results(score) == (2, 0, 1)


def test_a_bad_request_gets_a_400_and_ends_nothing():
    with server("pousse:3", always("top0"), "--games", 1) as host:
        assert host.send("top 2") == (200, "top 0")
        for request, cause in [
            ({"body": "top 3"}, "off the board"),
            ({"body": ""}, "not a move"),
            ({"body": b"\xff\x1b[2J"}, "not a move"),
            ({"body": b"top 2\0"}, "at most 256 bytes"),
            ({"body": "top 2" + " " * 1_000_000}, "at most 256 bytes"),
            ({"body": None, "headers": {"Content-Length": str(10**12)}}, "at most 256 bytes"),
            ({"body": None, "method": "GET"}, "POST a move"),
            ({"body": "top 2", "path": "/move"}, "POST a move"),
            ({"body": "top 2", "headers": {"Origin": "null"}}, "web page"),
        ]:
            status, text = host.send(**request)
            assert status == 400 and cause in text
        with socket.create_connection(("127.0.0.1", host.port)) as unfinished:
            unfinished.sendall(b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\ntop 1")
            assert host.send("top 2") == (200, "top 0")
        assert host.send(iter([b"to", b"p 2"])) == (200, "Tournament over")
        assert results(host.score()) == (0, 0, 1)


def test_a_client_of_another_game_or_a_second_client_is_turned_away():
    with server("pousse", "random") as host:
        errors = plywise("client", "pousse:4", "random", "--port", host.port, status=1).stderr
        assert "this server plays pousse:5" in errors
        assert re.fullmatch(MOVE, host.send("left 2")[1])
        errors = plywise("client", "pousse", "random", "--port", host.port, status=1).stderr
        assert "after 1 requests" in errors


@pytest.mark.parametrize("cause", ["no move for 2 s", "interrupted"])
def test_the_server_gives_the_score_so_far(cause):
    with server("pousse", "random", "--timeout", 600 if cause == "interrupted" else 2) as host:
        assert re.fullmatch("new game, I've moved: " + MOVE, host.send("Game Over.")[1])
        if cause == "interrupted":
            host.process.send_signal(signal.SIGINT)
        score = host.score(status=1)
    assert (results(score), score["complete"]) == ((1, 0, 0), False)
    assert cause in host.errors


@pytest.mark.parametrize("move", ["resign", "nonsense"])
@pytest.mark.parametrize("loser", ["server", "client"])
def test_a_player_that_gives_no_move_loses_without_dispute(loser, move):
    players = {"server": "random", "client": "random", loser: always(move)}
    with server("pousse", players["server"], "--games", 3) as host:
        [guest] = plywise_json("client", "pousse", players["client"], "--port", host.port)
        scores = {"client": guest, "server": host.score()}
    assert results(scores[loser]) == (0, 0, 3)
    assert results(guest) == results(scores["server"])[::-1]
    assert guest["disputes"] == 0


def test_the_client_takes_the_servers_word_that_a_game_has_ended():
    replies = ["top 0new game, I've moved: left 1", "Tournament over"]
    with scripted_server(*replies) as (port, received):
        [score] = plywise_json("client", "pousse", always("top2"), "--port", port)
    assert received == ["top 2", "top 2"]
    assert (score["disputes"], score["as_first"]["wins"], score["as_second"]["losses"]) == (2, 1, 1)


def test_the_client_ends_a_game_that_the_server_would_play_on():
    with scripted_server("top 0", "top 0", "top 0", "Tournament over") as (port, received):
        [score] = plywise_json("client", "pousse:3", always("top2"), "--port", port)
    assert received == ["top 2", "top 2", "top 2", "Game Over."]
    assert (results(score), score["disputes"]) == ((1, 0, 0), 1)


@pytest.mark.parametrize("replies, cause", [
    ([], "cannot talk to"), (["top 7"], "off the board"), ([""], "the server answered"),
    (["x" * 5000], "under 2048 bytes")])
def test_the_client_gives_the_score_so_far_when_the_server_fails(replies, cause):
    with scripted_server("new game, I've moved: top 1", *replies) as (port, _):
        result = plywise("client", "pousse", "random", "--port", port, "--json", status=1)
    score = json.loads(result.stdout)
    assert (score["games"], score["complete"]) == (1, False)
    assert cause in result.stderr


def test_a_port_that_is_taken_or_silent_is_named():
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        port = taken.getsockname()[1]
        client = ["client", "pousse", "random", "--port", port, "--timeout", 1]
        assert f"no server answers at http://127.0.0.1:{port}/" in plywise(*client, status=1).stderr
        taken.listen()
        assert "no answer in 1 s" in plywise(*client, status=1).stderr
        errors = plywise("server", "pousse", "random", "--port", port, status=1).stderr
        assert f"cannot listen on http://127.0.0.1:{port}/" in errors


@pytest.mark.parametrize("command", ["server", "client"])
def test_a_host_is_only_a_name_or_an_address(command):
    errors = plywise(command, "pousse", "random", "--host", "not a host", status=2).stderr
    assert "not a host name" in errors
