"""solving Dōbutsu shōgi, with the table written to disk, and the first answer from it."""
import json
from functools import cache
from typing import Optional

from measure import Bench, Run, measure, median_run, peer, print_table


@cache
def gentb_run(bench: Bench) -> Optional[Run]:
    """Leaves its table in the scratch folder, as dobutsu.tb."""
    gentb = peer("DOBUTSU_GENTB", "the program gentb of github.com/clausecker/dobutsu")
    return measure([gentb, "-j", 2, bench.data / "dobutsu.tb"]) if gentb else None


def solves(bench: Bench) -> None:
    gentb = gentb_run(bench)

    def solve(cpu: str, threads: int) -> list[object]:
        command = bench.plywise("solve", "dobutsu", "--force", "--json", "--threads", threads)
        result = median_run(3, command, env={"PLYWISE_CPU": cpu})
        report = json.loads(result.output)
        return [report["path"], threads, f"{result.seconds:.2f}",
                f"{gentb.seconds / result.seconds:.1f}×" if gentb else "-", result.peak,
                f"{report['bytes']:,}"]

    rows = [solve("avx512", 2)]
    paths = ["avx512", "avx2", "portable"]
    rows += [solve(path, 2) for path in paths[paths.index(str(rows[0][0])) + 1:]]
    rows.append(solve("avx512", 1))
    if gentb:
        size = (bench.data / "dobutsu.tb").stat().st_size
        rows.append(["`gentb -j 2`", 2, f"{gentb.seconds:.1f}", "1×", gentb.peak, f"{size:,}"])
    print_table(["path", "threads", "seconds", "against gentb", "peak memory", "table bytes"], rows)


def first_answers(bench: Bench) -> None:
    question = "show eval\n"
    ours = bench.data / "dobutsu.pwt"
    runs = [("`plywise probe dobutsu start`", ours,
             median_run(21, bench.plywise("probe", "dobutsu", "start"))),
            ("our `dobutsu`", ours,
             median_run(21, [bench.build / "dobutsu", "-t", ours], question))]
    engine = peer("DOBUTSU_ENGINE", "the program dobutsu of github.com/clausecker/dobutsu")
    baseline = None
    if engine and gentb_run(bench):
        # As its own Makefile packs it.
        measure(["xz", "-4", "-e", "-C", "crc32", "--keep", "--force", bench.data / "dobutsu.tb"])
        packed = bench.data / "dobutsu.tb.xz"
        baseline = median_run(3, [engine, "-t", packed], question)
        runs.append(("the original, on its xz file", packed, baseline))
    print_table(["start to first answer", "milliseconds", "against the original", "peak memory",
                 "table bytes"],
                [[name, f"{run.seconds * 1e3:,.1f}",
                  f"{baseline.seconds / run.seconds:.0f}×" if baseline else "-", run.peak,
                  f"{table.stat().st_size:,}"] for name, table, run in runs])


def run(bench: Bench) -> None:
    solves(bench)
    first_answers(bench)
