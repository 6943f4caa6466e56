"""Dōbutsu probes through `plywise web`, asked by wrk over 64 connections."""
import json
import re
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

from measure import Bench, measure, print_table

POSITIONS = 30_000
CONNECTIONS = 64
ROUNDS = 5
ROUND_SECONDS = 8

# wrk's script: asks for the addresses in a file, in turn.
SCRIPT = """
local requests, last = {}, 0
function init(arguments)
    for path in io.lines(arguments[1]) do requests[#requests + 1] = wrk.format("GET", path) end
end
function request()
    last = last % #requests + 1
    return requests[last]
end
function done(summary, latency)
    local errors = summary.errors
    print("figures", summary.requests, summary.duration, latency:percentile(99),
          errors.connect + errors.read + errors.write + errors.status + errors.timeout)
end
"""


@dataclass(frozen=True)
class Load:
    requests: int
    rate: float
    slow_ms: float
    errors: int


def load(url: str, positions: list[str], folder: Path, seconds: int) -> Load:
    paths = ["/api/probe?" + urlencode({"game": "dobutsu", "position": each}) for each in positions]
    (folder / "wrk.lua").write_text(SCRIPT)
    (folder / "paths").write_text("\n".join(paths))
    output = measure(["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "-s",
                      folder / "wrk.lua", url, "--", folder / "paths"]).output
    requests, microseconds, slow, errors = map(float, output.split("figures")[1].split())
    return Load(int(requests), requests / microseconds * 1e6, slow / 1e3, int(errors))


def memory(pid: int, field: str) -> str:
    kibibytes = re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]
    return f"{int(kibibytes) * 1024 / 1e6:.1f} MB"


@contextmanager
def serving(bench: Bench) -> Iterator[tuple[str, int]]:
    """A server's address and process."""
    with subprocess.Popen(bench.plywise("web", "--port", 0, "--json"),
                          stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            yield json.loads(server.stdout.readline())["url"], server.pid
        finally:
            server.send_signal(signal.SIGINT)


def random_positions(bench: Bench) -> list[str]:
    measure(bench.plywise("solve", "dobutsu"))
    samples = measure(bench.plywise("sample", "dobutsu", POSITIONS, "--json", "--seed", 1)).output
    return [json.loads(line)["position"] for line in samples.splitlines()]


def run(bench: Bench) -> None:
    positions = random_positions(bench)
    piped = measure(bench.plywise("probe", "dobutsu", "--json"), stdin="\n".join(positions))
    baseline = POSITIONS / piped.seconds
    print(f"Baseline: `plywise probe --json` answers the same {POSITIONS:,} random positions from "
          f"a pipe at {baseline:,.0f} a second, on one thread. wrk shares the server's cores.\n")

    rows = []
    with serving(bench) as (url, pid):
        for number in range(1, ROUNDS + 1):
            got = load(url, positions, bench.data, ROUND_SECONDS)
            rows.append([number, f"{got.requests:,}", f"{got.rate:,.0f}",
                         f"{got.rate / baseline:.2f}×", f"{got.slow_ms:.0f} ms", got.errors,
                         memory(pid, "VmRSS"), memory(pid, "VmHWM")])
    print_table([f"round of {ROUND_SECONDS} s", "probes", "a second", "against the baseline",
                 "99th percentile", "errors", "memory after", "peak so far"], rows)
