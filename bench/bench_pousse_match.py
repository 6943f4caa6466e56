"""The Pousse engine at 50 ms a move on one thread, against github.com/zsombor/pousse on 5×5."""
import json
import os
import shlex

from bench_pousse import peer_command, peer_environment
from measure import Bench, measure, print_table


def run(bench: Bench) -> None:
    env = peer_environment()
    if not env:
        return
    # A game at its interactive setting takes the peer minutes, so those are played on request.
    settings = [("as its server plays", 5, 200),
                ("its interactive setting", 9, int(os.environ.get("POUSSE_DEEP_GAMES", 0)))]
    rows = []
    for name, depth, games in settings:
        if games == 0:
            continue
        command = bench.plywise("match", "pousse", "search:time=50,threads=1",
                                "ugi:" + shlex.join(peer_command(depth)), "--games", games,
                                "--timeout", 600_000, "--threads", 2, "--seed", 1, "--json")
        score = json.loads(measure(command, env=env).output.splitlines()[-1])
        if any(score["forfeits"]):
            raise SystemExit(f"games were forfeited, so the score means nothing: {score}")
        rows.append((f"iterative_deepening({depth}), {name}", score["games"],
                     score["as_first"]["wins"], score["as_second"]["wins"],
                     f"{score['score']:.1%}"))
    print_table(["opponent", "games", "won as X", "won as O", "score"], rows)
