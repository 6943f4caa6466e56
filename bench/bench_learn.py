"""training matchbox machines, on one thread, from process start until the machine is saved"""
import json
import tempfile
from pathlib import Path

from measure import Bench, Run, measure, peer, print_table

TARGET = 1_000_000  # games a second on 3x3
PEER_GAMES = 2_000

CASES = [
    ("hexapawn", "punish", 10_000),
    ("hexapawn", "punish", 1_000_000),
    ("hexapawn", "punish", 10_000_000),
    ("hexapawn", "reward", 10_000_000),
    ("tictactoe", "reward", 1_000_000),
    ("hexapawn:4x4", "punish", 1_000_000),
    ("hexapawn:9x9", "punish", 2_000),
    ("hexapawn:9x9", "punish", 8_000),
]


def train(bench: Bench, game: str, rule: str, games: int) -> Run:
    """Trains a new machine against `random`."""
    with tempfile.TemporaryDirectory(dir=bench.data) as folder:
        return measure(bench.plywise("learn", game, "--machine", Path(folder) / "machine.json",
                                     "--rule", rule, "--games", games, "--seed", 1, "--json"))


def compare(bench: Bench, program: Path) -> None:
    with tempfile.TemporaryDirectory(dir=bench.data) as folder:
        theirs = measure([program, "--games", PEER_GAMES], cwd=Path(folder))
    ours = train(bench, "hexapawn", "punish", PEER_GAMES)
    print_table([f"{PEER_GAMES:,} games on 3x3", "seconds", "peak memory"], [
        ["hexapawn-go, which also prints and keeps every game", f"{theirs.seconds:.3f}",
         theirs.peak],
        ["plywise learn", f"{ours.seconds:.3f}", ours.peak],
    ])


def run(bench: Bench) -> None:
    for game in {case[0] for case in CASES}:
        train(bench, game, "punish", 0)  # builds the table, where there can be one
    rows = []
    for game, rule, games in CASES:
        result = train(bench, game, rule, games)
        rate = games / result.seconds
        rows.append([game, rule, f"{games:,}", f"{json.loads(result.output)['boxes']:,}",
                     f"{rate:,.0f}", f"{rate / TARGET:.2f}×" if game == "hexapawn" else "",
                     result.peak])
    print_table(["game", "rule", "games", "boxes", "games a second", "of a million a second",
                 "peak memory"], rows)
    if program := peer("HEXAPAWN_GO", "the program of github.com/pavelanni/hexapawn-go"):
        compare(bench, program)
