"""`tricky` beside `perfect`, from the losing side of the start, 1,000 games against each."""
from statistics import mean

from measure import Bench, measure, print_table

GAMES = 1000
OPPONENTS = {
    "dobutsu": ["strength:50", "strength:100", "search:depth=6"],
    "musketeers": ["strength:10", "strength:16", "search:depth=10"],
}


def play(bench: Bench, game: str, player: str, opponent: str) -> list[int]:
    """Wins, draws and losses."""
    command = [bench.build / "bench" / "tricky_games", bench.data, game, player, opponent, GAMES]
    return [int(count) for count in measure(command).output.split()]


def run(bench: Bench) -> None:
    rows = []
    cuts = []
    for game, opponents in OPPONENTS.items():
        measure(bench.plywise("solve", game))
        for opponent in opponents:
            perfect, tricky = (play(bench, game, name, opponent) for name in ["perfect", "tricky"])
            cut = "none to cut"
            if perfect[2]:
                cuts.append(1 - tricky[2] / perfect[2])
                cut = f"{cuts[-1]:.0%}"
            not_won = 1 - (GAMES - tricky[0]) / (GAMES - perfect[0])
            scores = [" / ".join(map(str, score)) for score in [perfect, tricky]]
            rows.append([game, f"`{opponent}`", *scores, cut, f"{not_won:.0%}"])
    print_table(["game", "opponent", "`perfect` won / drew / lost", "`tricky` won / drew / lost",
                 "fewer lost", "fewer not won"], rows)
    print(f"Lost games are cut by {mean(cuts):.0%} on average, where `perfect` lost any.\n")
