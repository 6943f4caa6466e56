"""Runs `plywise web` for a test, and calls its API."""
import http.client
import json
import signal
import subprocess
import time
from contextlib import contextmanager
from urllib.parse import urlencode, urlsplit

from programs import BUILD, PLYWISE, TABLES, environment

QUIXO = BUILD / "examples/quixo.so"
KALAH = f"{BUILD}/examples/kalah.so:3x3"
TOY = BUILD / "tests/toy.so"


class Server:
    def __init__(self, url, data, pid):
        self.url = url
        self.pid = pid
        self.data = data
        self.port = urlsplit(url).port

    def send(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=120)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response, response.read().decode()
        finally:
            connection.close()

    def call(self, method, path, body=None, headers=None, status=200):
        response, text = self.send(method, path, body, headers)
        assert (response.status, response.getheader("Content-Type")) == \
            (status, "application/json"), text
        return json.loads(text)

    def get(self, route, status=200, **query):
        return self.call("GET", f"/api/{route}?{urlencode(query)}", status=status)

    def post(self, route, status=200, **fields):
        return self.call("POST", f"/api/{route}", json.dumps(fields), status=status)

    def table_when(self, game, is_awaited):
        for _ in range(3000):
            table = self.get("table", game=game)
            if is_awaited(table):
                return table
            time.sleep(0.02)
        raise AssertionError(table)


@contextmanager
def serving(data, *arguments, env=None):
    """A server with its own folder of tables, which must end cleanly at Ctrl-C."""
    command = [PLYWISE, "web", "--port", "0", "--json", "--threads", "1", "--data", data]
    with subprocess.Popen([*command, *arguments], stdout=subprocess.PIPE,
                          env=environment(**(env or {}))) as process:
        try:
            yield Server(json.loads(process.stdout.readline())["url"], data, process.pid)
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=60) == 0
        finally:
            process.kill()


def lend_big_tables(data):
    for game in "dobutsu", "musketeers":
        (data / f"{game}.pwt").symlink_to(TABLES / f"{game}.pwt")
    return data
