"""solving Three Musketeers, with the table written to disk."""
import json
import re
import subprocess
import tempfile
import time
from pathlib import Path

from measure import Bench, Run, measure, peer, print_table

POSITIONS = 319 * 2**22 * 2
# The original would take hours, so it is timed on the layers with up to this many enemies.
ORIGINAL_ENEMIES = 4


def original_rate(program: Path, bench: Bench) -> float:
    """Positions a second. Its files have a byte for each position."""
    with tempfile.TemporaryDirectory(dir=bench.data) as data:
        start = time.perf_counter()
        with subprocess.Popen([program, "-g", "-d", data], stderr=subprocess.PIPE,
                              text=True) as process:
            assert process.stderr
            finished = any(re.search(rf"{ORIGINAL_ENEMIES:02}E\.\.\. done", line)
                           for line in process.stderr)
            seconds = time.perf_counter() - start
            process.kill()
        if not finished:
            raise SystemExit(f"{program} -g stopped early")
        return sum(path.stat().st_size for path in Path(data).iterdir()
                   if int(path.name[:2]) <= ORIGINAL_ENEMIES) / seconds


def run_plain(program: Path) -> Run:
    """It solves the whole game in memory, writes no table, and then answers as `3M -s` does."""
    result = measure([program], "M XXXXO XXXXX XXOXX XXXXX OXXXX\n", env={"OMP_NUM_THREADS": "2"})
    if not result.output.startswith("E33 "):
        raise SystemExit(f"{program} finds no win for the enemies in 33: {result.output}")
    return result


def run(bench: Bench) -> None:
    plain = peer("MUSKETEERS_PLAIN", "the plain scalar solver, built from musketeers-plain.c")
    baseline = run_plain(plain) if plain else None
    original = peer("MUSKETEERS_3M", "the program build/3M of github.com/jlaire/3M")
    rate = original_rate(original, bench) if original else None

    def solve(cpu: str, threads: int, memory: str = "") -> list[object]:
        cap = ["--memory", memory] if memory else []
        command = bench.plywise("solve", "musketeers", "--force", "--json", "--threads", threads)
        result = measure(command + cap, env={"PLYWISE_CPU": cpu})
        report = json.loads(result.output)
        return [report["path"], threads, memory or "none", f"{result.seconds:.2f}",
                f"{baseline.seconds / result.seconds:.1f}×" if baseline else "-",
                f"{POSITIONS / result.seconds / 1e6:,.0f}",
                f"{POSITIONS / result.seconds / rate:,.0f}×" if rate else "-",
                result.peak, f"{report['bytes']:,}"]

    rows = [solve("avx512", 2)]
    paths = ["avx512", "avx2", "portable"]
    rows += [solve(path, 2) for path in paths[paths.index(str(rows[0][0])) + 1:]]
    rows += [solve("avx512", 1), solve("avx512", 2, "512MiB")]
    if baseline:
        rows.append(["the plain solver", 2, "none", f"{baseline.seconds:.1f}", "1×",
                     f"{POSITIONS / baseline.seconds / 1e6:,.0f}", "-", baseline.peak, "-"])
    if rate:
        print(f"3M -g: {rate / 1e6:.2f} million positions a second, on one thread, "
              f"up to {ORIGINAL_ENEMIES} enemies.")
    print(f"Rates count all {POSITIONS:,} positions.\n")
    print_table(["path", "threads", "--memory", "seconds", "against the plain solver",
                 "million positions a second", "against 3M", "peak memory", "table bytes"], rows)
