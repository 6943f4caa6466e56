"""Search in the static site's WebAssembly, against the same search in `plywise web`."""
import json
import re
import subprocess
import sys
from pathlib import Path

from bench_web import serving
from measure import Bench, measure, print_table

ROOT = Path(__file__).resolve().parent.parent
# Each is a game, its rules if it is written as text, and a depth that takes well under 2 seconds.
SEARCHES = [
    ("dobutsu", None, 13),
    ("musketeers", None, 15),
    ("hexapawn:8x8", None, 14),
    ("pousse:6", None, 9),
    ("pousse-icfp:12", None, 5),
    ("shogi5", "[shogi5:minishogi]", 8),
]


def run(bench: Bench) -> None:
    site = bench.data / "site"
    measure([ROOT / "scripts/need-node-modules"])
    measure([sys.executable, ROOT / "scripts/make-site.py", bench.build, site])
    requests = [{"game": game, "rules": rules, "player": f"search:depth={depth}", "seed": 1}
                for game, rules, depth in SEARCHES]
    command = [sys.executable, "-um", "http.server", "0", "--bind=127.0.0.1", f"--directory={site}"]
    rows = []
    with serving(bench) as (server, _), subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as host:
        try:
            assert host.stdout
            url = re.findall(r"http://[\d.:]+/", host.stdout.readline())[0]
            for browser in "chromium", "firefox":
                timing = measure(["node", ROOT / "bench/site_search.js", browser, url, server,
                                  json.dumps(requests)])
                for (game, _, depth), line in zip(SEARCHES, timing.output.splitlines()):
                    nodes, native, own = map(float, line.split())
                    rows.append([browser, game, depth, f"{nodes:,.0f}", f"{native:.2f} s",
                                 f"{own:.2f} s", f"{native / own:.2f}×"])
        finally:
            host.kill()
    print_table(["browser", "game", "depth", "nodes", "native", "site", "speed"], rows)
