"""`review` of Dōbutsu shōgi games of 2,000 and 20,000 plies: the time should grow as they do."""
import json
import random
import subprocess
from collections import Counter

from measure import Bench, measure, median_run, print_table

SHORT, LONG = 2000, 20000


def endless_game(bench: Bench, times: int) -> list[str]:
    """Random moves that never end the game, nor let a position stand more than `times` times."""
    chance = random.Random(1)
    moves: list[str] = []
    positions = ["start"]
    seen = Counter(["S/gle/-c-/-C-/ELG/-"])
    with subprocess.Popen(bench.plywise("probe", "dobutsu", "--json"), text=True,
                          stdin=subprocess.PIPE, stdout=subprocess.PIPE) as probe:
        assert probe.stdin and probe.stdout
        while len(moves) < LONG:
            print(positions[-1], file=probe.stdin, flush=True)
            choices = [move for move in json.loads(probe.stdout.readline())["moves"]
                       if move["plies"] not in (1, 2) and seen[move["position"]] < times]
            if choices:
                choice = chance.choice(choices)
                moves.append(choice["move"])
                positions.append(choice["position"])
                seen[choice["position"]] += 1
            else:
                del moves[-1], positions[-1]
    return moves


def run(bench: Bench) -> None:
    measure(bench.plywise("solve", "dobutsu"))
    rows = []
    for name, times in ("no position twice", 1), ("some positions twice", 2):
        moves = endless_game(bench, times)
        short, long = (median_run(3, bench.plywise("review", "dobutsu", "--json"),
                                  " ".join(moves[:plies])) for plies in (SHORT, LONG))
        unproven = sum("proven" in move for move in json.loads(long.output)["moves"])
        rows.append([name, f"{short.seconds:.2f} s", f"{long.seconds:.2f} s",
                     f"{long.seconds / short.seconds:.1f}×", f"{unproven / LONG:.0%}"])
    print_table(["game", f"{SHORT:,} plies", f"{LONG:,} plies", "ratio", "moves unproven"], rows)
