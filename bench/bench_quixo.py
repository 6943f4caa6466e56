"""Quixo 4×4, a plug-in on the generic solver, against GamesmanOne"""
import json
import tempfile
from pathlib import Path

from measure import Bench, Run, measure, median_run, peer, print_table


def run_gamesman(bench: Bench, gamesman: Path, threads: int) -> Run:
    """It writes into its working folder, and passes over the tiers that it finds there.

    Its index leans on pext and pdep, which are slow on AMD processors before Zen 3.
    """
    with tempfile.TemporaryDirectory(dir=bench.data) as folder:
        return measure([gamesman, "solve", "quixo", 1], cwd=Path(folder),
                       env={"OMP_NUM_THREADS": str(threads)})


def run(bench: Bench) -> None:
    gamesman = peer("GAMESMAN", "bin/gamesman of github.com/GamesCrafters/GamesmanOne")
    game = f"{bench.build}/examples/quixo.so:4"
    rows = []
    for threads in [1, 2]:
        ours = median_run(3, bench.plywise("solve", game, "--force", "--json",
                                           "--threads", threads))
        report = json.loads(ours.output)
        if (report["result"], report["plies"]) != ("win", 21):
            raise SystemExit(f"Quixo's start is no win in 21: {ours.output}")
        rows.append(["plywise", threads, f"{ours.seconds:.2f} s", ours.peak])
    if gamesman:
        theirs = run_gamesman(bench, gamesman, threads)
        rows.append(["GamesmanOne", threads,
                     f"{theirs.seconds:.1f} s, {theirs.seconds / ours.seconds:.1f}× as long",
                     theirs.peak])
    print_table(["solver", "threads", "time", "peak resident"], rows)
