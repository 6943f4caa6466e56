"""the three kernels as GCC and Clang compile them, in processor time on one thread."""
import json
from pathlib import Path

from measure import Bench, measure, print_table

SOURCE = Path(__file__).resolve().parents[1]
COMPILERS = ["gcc", "clang"]
# Each game, and how many solves make a time that can be measured.
GAMES = {"dobutsu": 1, "musketeers": 1, "pousse:4": 10}
PATHS = ["portable", "avx2", "avx512"]
RATIO_MAX = 1.5


def build_with(bench: Bench, compiler: str) -> Bench:
    folder = bench.build / f"with-{compiler}"
    measure(["cmake", "-S", SOURCE, "-B", folder, "-G", "Ninja", f"-DCMAKE_C_COMPILER={compiler}"])
    measure(["cmake", "--build", folder, "--target", "plywise"])
    return Bench(folder, bench.data)


def solve(build: Bench, game: str, path: str) -> tuple[float, bytes]:
    """The seconds of one solve, and its table."""
    command = build.plywise("solve", game, "--force", "--threads", 1)
    runs = [measure(command, env={"PLYWISE_CPU": path}) for _ in range(GAMES[game])]
    table = build.data / f"{game.replace(':', '-')}.pwt"
    return sum(run.cpu_seconds for run in runs) / len(runs), table.read_bytes()


def run(bench: Bench) -> None:
    builds = [build_with(bench, compiler) for compiler in COMPILERS]
    trial = measure(bench.plywise("solve", "pousse:3", "--force", "--json"))
    paths = PATHS[:PATHS.index(json.loads(trial.output)["path"]) + 1]
    rows = []
    worst = 0.0
    for game in GAMES:
        for path in paths:
            (gcc, table), (clang, other_table) = (solve(build, game, path) for build in builds)
            if table != other_table:
                raise SystemExit(f"the two builds write different tables of {game}")
            worst = max(worst, clang / gcc)
            rows.append([game, path, f"{gcc:.2f}", f"{clang:.2f}", f"{clang / gcc:.2f}×"])
    print_table(["game", "path", "GCC, seconds", "Clang, seconds", "Clang against GCC"], rows)
    if worst > RATIO_MAX:
        raise SystemExit(f"Clang takes more than {RATIO_MAX} times GCC's time")
