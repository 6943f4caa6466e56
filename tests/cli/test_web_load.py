"""`plywise web` with more work than it can do at once, and clients that leave."""
import http.client
import json
import resource
import select
import socket
from contextlib import closing

import pytest
from programs import SANITIZED
from web_server import serving

ENDLESS_SEARCH = {"game": "pousse:8", "player": "search:time=600000"}


def begin(server, route, **fields):
    """Sends a request, and leaves its answer unread."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("POST", f"/api/{route}", json.dumps(fields))
    return connection


def answered(connections):
    return len(select.select([each.sock for each in connections], [], [], 0)[0])


def test_cheap_requests_pass_thirty_searches_and_the_server_stops_among_them(tmp_path):
    with serving(tmp_path) as server:
        server.get("position", game="tictactoe")
        pupils = [begin(server, "move", **ENDLESS_SEARCH) for _ in range(30)]
        assert server.post("position", game="tictactoe", moves=["b2"])["result"] == "draw"
        assert server.get("probe", game="tictactoe", position="start")["result"] == "draw"
        assert server.post("review", game="tictactoe", moves=["b2"])["plies"] == 1
        assert server.get("move", game="tictactoe", player="perfect")["move"]
        assert server.send("GET", "/")[0].status == 200
        assert answered(pupils) < 15
    for pupil in pupils:
        pupil.close()


def test_searches_whose_clients_have_left_are_dropped(tmp_path):
    with serving(tmp_path) as server:
        server.get("position", game="tictactoe")
        with closing(begin(server, "move", **ENDLESS_SEARCH)) as stayer:
            for _ in range(200):
                begin(server, "move", **ENDLESS_SEARCH).close()
            # It queues behind them all, and would be turned away if they ran.
            assert server.get("move", game="tictactoe", player="search:depth=1")["move"]
            assert stayer.getresponse().status == 200


def test_a_client_that_has_finished_sending_gets_a_quick_answer(tmp_path):
    with serving(tmp_path) as server:
        server.get("position", game="tictactoe")
        with socket.create_connection(("127.0.0.1", server.port)) as client:
            client.sendall(b"GET /api/review?game=tictactoe&moves=b2 HTTP/1.0\r\n"
                           b"Host: 127.0.0.1:%d\r\n\r\n" % server.port, socket.MSG_MORE)
            client.shutdown(socket.SHUT_WR)
            assert client.recv(4096).startswith(b"HTTP/1.1 200")


@pytest.mark.skipif(SANITIZED, reason="it takes many spells of training there")
def test_training_keeps_what_fits_under_the_cap_on_size(tmp_path):
    with serving(tmp_path) as server:
        game = {"game": "pousse:10"}
        report = server.post("matchbox/new", **game)
        # On a busy machine a spell runs out of time first. The same seed again would replay its
        # games, which add no boxes.
        while report.get("cut_short", "time") == "time":
            report = server.post("matchbox/train", **game, machine=report["machine"], games=1000,
                                 seed=report["figures"]["games"] + 1)
        assert report["cut_short"] == "size" and 50 < report["figures"]["games"] < 1000
        assert len(report["machine"].encode()) <= 3 << 20


def test_any_seed_is_taken_whole_as_a_number_or_a_string(tmp_path):
    with serving(tmp_path) as server:
        machine = server.post("matchbox/new", game="tictactoe")["machine"]

        def trained(seed, status=200):
            return server.post("matchbox/train", status, game="tictactoe", machine=machine,
                               games=50, seed=seed)

        for seed in 2**53 + 1, 2**63, 2**64 - 1:
            assert trained(seed) == trained(str(seed)) != trained(seed - 1)
        assert "seed" in trained(2**64, 400)["error"]
        trained(-2**64, 400)


@pytest.mark.skipif(SANITIZED, reason="a sanitizer needs more address space than this")
def test_a_solve_takes_no_more_memory_than_the_process_may_have(tmp_path):
    with serving(tmp_path) as server:
        resource.prlimit(server.pid, resource.RLIMIT_AS, (1 << 30, 1 << 30))
        table = server.get("table", game="pousse:5")
        assert table["state"] == "too_big"
        assert table["message"].endswith("the limit is 819 MiB")
