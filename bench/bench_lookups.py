"""random look-ups in the two big tables, from a cold cache of decoded blocks."""
from measure import Bench, measure, print_table

CACHE_MIB = 16


def run(bench: Bench) -> None:
    program = bench.build / "bench" / "lookups"
    rows = []
    for game in ["dobutsu", "musketeers"]:
        measure(bench.plywise("solve", game))
        for threads in [1, 2]:
            command = [program, bench.data, game, threads, CACHE_MIB << 20]
            stored, searched = map(int, measure(command).output.split())
            rows.append([game, threads, f"{CACHE_MIB} MiB", f"{stored:,}", f"{searched:,}"])
    print_table(["game", "threads", "cache", "stored, a second a thread",
                 "with a one-ply search, a second a thread"], rows)
