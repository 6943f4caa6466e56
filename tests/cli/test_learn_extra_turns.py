"""Matchboxes in a game whose moves may keep the turn, set against a plain Kalah of our own."""
import functools
import json

import pytest
from programs import BUILD, plywise, plywise_json

KALAH = f"{BUILD}/examples/kalah.so:3x2"
START = (0, (2, 2, 2, 0), (2, 2, 2, 0))
SIDES = ["first", "second"]


def text_of(state):
    turn, south, north = state
    return " ".join(map(str, ["SN"[turn], *south, "/", *north]))


def children(state):
    turn, *rows = state
    found = {}
    for pit in range(3) if all(any(row[:3]) for row in rows) else []:
        holes = [*rows[turn], *rows[1 - turn][:3]]
        seeds, holes[pit] = holes[pit], 0
        for step in range(1, seeds + 1):
            holes[(pit + step) % 7] += 1
        last = (pit + seeds) % 7
        if last < 3 and holes[last] == 1 and holes[6 - last]:
            holes[3] += 1 + holes[6 - last]
            holes[last] = holes[6 - last] = 0
        mine, theirs = tuple(holes[:4]), (*holes[4:], rows[1 - turn][3])
        if seeds:
            found["abc"[pit]] = (turn ^ (last != 3), *((theirs, mine) if turn else (mine, theirs)))
    return found


@functools.cache
def loses(state, side):
    """Whether `side` loses with best play."""
    after = [loses(child, side) for child in children(state).values()]
    if not after:
        return sum(state[1 + side]) < sum(state[2 - side])
    return all(after) if state[0] == side else any(after)


def first_ways():
    """For each position's text, its state and how often each side has moved on the way there."""
    found = {text_of(START): (START, (0, 0))}
    queue = [START]
    for state in queue:
        south, north = found[text_of(state)][1]
        for child in children(state).values():
            if text_of(child) not in found:
                found[text_of(child)] = (child, (south + (state[0] == 0), north + state[0]))
                queue.append(child)
    return found


def chance_of_losing(boxes, side, combine):
    @functools.cache
    def chance(state):
        after = {move: chance(child) for move, child in children(state).items()}
        if not after:
            return float(loses(state, side))
        if state[0] != side:
            return combine(list(after.values()))
        beads = boxes.get(text_of(state), dict.fromkeys(after, 1))
        total = sum(beads.values())
        return sum(beads[move] * after[move] for move in after) / total if total else 1
    return chance(START)


def train(path, *options):
    figures = plywise_json("learn", KALAH, "--machine", path, "--seed", 1, *options)[-1]
    return figures, {box["position"]: box["beads"] for box in json.loads(path.read_text())["boxes"]}


@pytest.mark.parametrize("rule", ["punish", "reward"])
@pytest.mark.parametrize("side", [0, 1])
def test_the_figures_are_those_of_a_plain_minimax(side, rule, tmp_path):
    figures, boxes = train(tmp_path / "m", "--side", SIDES[side], "--rule", rule, "--games", 40)
    ways = first_ways()
    assert figures["losing_beads"] == sum(
        count for text, beads in boxes.items() for move, count in beads.items()
        if loses(children(ways[text][0])[move], side))
    assert figures["loss_to_best"] == pytest.approx(chance_of_losing(boxes, side, max))
    assert figures["loss_to_random"] == pytest.approx(
        chance_of_losing(boxes, side, lambda chances: sum(chances) / len(chances)))


def test_first_beads_go_by_the_sides_own_moves(tmp_path):
    _, boxes = train(tmp_path / "m", "--side", "both", "--beads", "8,7,6,5,4,3,2,1", "--games", 0)
    for text, (state, moves_made) in first_ways().items():
        if len(children(state)) > 1:
            assert set(boxes[text].values()) == {max(1, 8 - moves_made[state[0]])}


def test_the_side_that_should_win_is_perfect_only_once_it_always_does(tmp_path):
    assert loses(START, 1)
    assert train(tmp_path / "m", "--side", "first", "--games", 0)[0]["perfect"] is False
    machine = json.loads((tmp_path / "m").read_text())
    ways = first_ways()
    for box in machine["boxes"]:
        after = children(ways[box["position"]][0])
        box["beads"] = {move: int(loses(child, 1)) for move, child in after.items()}
    (tmp_path / "m").write_text(json.dumps(machine))
    figures, _ = train(tmp_path / "m", "--games", 50, "--opponent", "perfect")
    assert (figures["perfect"], figures["wins"], figures["losing_beads"]) == (True, 50, 0)


def test_the_log_names_the_winner(tmp_path):
    train(tmp_path / "m", "--side", "both", "--games", 100, "--log", tmp_path / "log")
    for line in (tmp_path / "log").read_text().splitlines():
        game = json.loads(line)
        state = functools.reduce(lambda now, move: children(now)[move], game["moves"], START)
        if not children(state):
            winner = "second" if loses(state, 0) else "first" if loses(state, 1) else "draw"
            assert game["winner"] == winner


def test_a_person_is_told_to_move_again(tmp_path):
    shown = plywise("learn", KALAH, "--machine", tmp_path / "m", "--opponent", "human", stdin="b\n")
    assert shown.stdout.count("South> ") == 2 and "You move again." in shown.stdout


def test_boxes_made_on_first_use_count_the_sides_own_moves_too(tmp_path):
    machine, log = tmp_path / "m", tmp_path / "log"
    game = f"{BUILD}/examples/kalah.so:6x4"
    plywise("learn", game, "--machine", machine, "--log", log, "--games", 1, "--seed", 1,
            "--rule", "reward", "--rewards", "0,0,0", "--beads", "8,7,6,5,4,3,2,1")
    [played] = plywise_json("review", game, log, "--no-table")
    steps = [move["ply"] for move in played["moves"] if move["side"] == "second"]
    assert steps[:8] != list(range(2, 18, 2))
    beads = {box["step"]: max(box["beads"].values())
             for box in json.loads(machine.read_text())["boxes"]}
    assert [beads[step] for step in steps[:8]] == [8, 7, 6, 5, 4, 3, 2, 1]
