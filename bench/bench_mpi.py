"""two one-thread MPI ranks against one process, and what the tier graphs allow"""
import os
import shutil

from measure import Bench, measure, median_run, print_table

GAMES = {"hexapawn:6x5": 3, "musketeers": 1}
GRAPHS = ["dobutsu", "musketeers", "pousse:4", "hexapawn:6x5", "hexapawn:6x6", "hexapawn:7x7"]


def mpirun(ranks: int) -> list[str]:
    as_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
    return ["mpirun", *as_root, "-n", str(ranks), "--mca", "pml", "ob1",
            "--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo"]


def run(bench: Bench) -> None:
    print(measure([bench.build / "bench" / "tier_graph", *GRAPHS]).output)
    if not (bench.build / "plywise-mpi.so").exists() or not shutil.which("mpirun"):
        print("(Install libopenmpi-dev and openmpi-bin to time the ranks.)\n")
        return
    rows = []
    for game, times in GAMES.items():
        solve = bench.plywise("solve", game, "--force", "--threads", 1)
        one = median_run(times, solve)
        two = median_run(times, mpirun(2) + solve)
        rows.append([game, f"{one.seconds:.2f} s", f"{two.seconds:.2f} s",
                     f"{one.seconds / two.seconds:.2f}×"])
    print_table(["game", "one process", "two ranks, with mpirun's start", "speed-up"], rows)
