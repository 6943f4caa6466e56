"""solving Three Musketeers, with the table written to disk."""
import json
import re
import subprocess
import tempfile
import time
from pathlib import Path

from gentb import gentb_seconds
from measure import Bench, measure, peer, print_table

POSITIONS = 319 * 2**22 * 2
# A plain scalar solver took the first, on two threads, where `gentb -j 2` took the second.
PLAIN_SECONDS, GENTB_SECONDS = 127, 98.6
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


def run(bench: Bench) -> None:
    gentb = gentb_seconds(bench)
    baseline = PLAIN_SECONDS * gentb / GENTB_SECONDS if gentb else None
    original = peer("MUSKETEERS_3M", "the program build/3M of github.com/jlaire/3M")
    rate = original_rate(original, bench) if original else None

    def solve(cpu: str, threads: int, memory: str = "") -> list[object]:
        cap = ["--memory", memory] if memory else []
        command = bench.plywise("solve", "musketeers", "--force", "--json", "--threads", threads)
        result = measure(command + cap, env={"PLYWISE_CPU": cpu})
        report = json.loads(result.output)
        return [report["path"], threads, memory or "none", f"{result.seconds:.2f}",
                f"{baseline / result.seconds:.1f}×" if baseline else "-",
                f"{POSITIONS / result.seconds / 1e6:,.0f}",
                f"{POSITIONS / result.seconds / rate:,.0f}×" if rate else "-",
                result.peak, f"{report['bytes']:,}"]

    rows = [solve("avx512", 2)]
    paths = ["avx512", "avx2", "portable"]
    rows += [solve(path, 2) for path in paths[paths.index(str(rows[0][0])) + 1:]]
    rows += [solve("avx512", 1), solve("avx512", 2, "512MiB")]
    if baseline:
        print(f"Baseline: {baseline:.0f} s, a plain two-thread solver's {PLAIN_SECONDS} s scaled "
              f"by gentb's {gentb:.1f} s over {GENTB_SECONDS} s.")
    if rate:
        print(f"3M -g: {rate / 1e6:.2f} million positions a second, on one thread, "
              f"up to {ORIGINAL_ENEMIES} enemies.")
    print(f"Rates count all {POSITIONS:,} positions.\n")
    print_table(["path", "threads", "--memory", "seconds", "against the baseline",
                 "million positions a second", "against 3M", "peak memory", "table bytes"], rows)
