"""Games written as text, on the command line."""
from pathlib import Path

from programs import ROOT, plywise, plywise_json

EXAMPLES = ROOT / "examples/variants.ini"
MINE = """[hexapawn]
maxFile = c
maxRank = 3
customPiece1 = p:mfWcfF
startFen = ppp/3/PPP w
flagRegionWhite = *3
flagRegionBlack = *1
stalemateValue = loss
"""


def test_every_example_is_accepted() -> None:
    sections = plywise_json("games", EXAMPLES)
    assert len(sections) == 12
    assert all(section["refused"] is None and section["positions"] > 0 for section in sections)


def test_a_refused_section_does_not_spoil_its_file(tmp_path: Path) -> None:
    path = tmp_path / "two.ini"
    path.write_text("[bad]\nmustCaptur = true\n" + MINE, encoding="utf-16")
    bad, good = plywise_json("games", path)
    reason = 'there is no option "mustCaptur"; did you mean mustCapture?'
    assert bad == {"game": "bad", "refused": f"{path}:2: {reason}"}
    assert (good["game"], good["refused"], good["files"]) == ("hexapawn", None, 3)
    assert plywise("perft", f"{path}:hexapawn", 3).stdout == "28\n"
    assert "name one after a colon" in plywise("perft", path, 3, status=1).stderr


def test_a_table_and_a_record_belong_to_their_rules(tmp_path: Path) -> None:
    path = tmp_path / "mine.ini"

    def solves(text: str) -> bool:
        path.write_text(text)
        return plywise_json("solve", path, "--data", tmp_path)[0]["solved"]

    assert solves(MINE)
    plywise("match", path, "random", "random", "--games", 1, "--log", tmp_path / "log")
    record = (tmp_path / "log").read_text()
    assert not solves("# A remark.\n" + MINE)
    assert "the record is of" in plywise("review", "hexapawn", stdin=record, status=1).stderr
    assert solves(MINE.replace("loss", "win"))
    assert "the record is of" in plywise("review", path, stdin=record, status=1).stderr


def test_solve_and_probe_say_what_the_table_leaves_out() -> None:
    game = f"{EXAMPLES}:pond"
    assert "nMoveRule = 50" in plywise("solve", game).stdout
    assert "nMoveRule = 50" in plywise("probe", game, "start").stdout
    assert plywise_json("probe", game, "start")[0]["left_out"] == "nMoveRule = 50"
    assert "left_out" not in plywise_json("probe", f"{EXAMPLES}:noughts", "start")[0]


def test_a_game_with_no_table_can_be_searched(tmp_path: Path) -> None:
    path = tmp_path / "large.ini"
    path.write_text("[large:breakthrough]")
    score = plywise_json("match", path, "search:depth=3", "random", "--games", 4, "--seed", 1)[-1]
    assert score["wins"] == 4


def test_search_takes_a_repetition_that_wins(tmp_path: Path) -> None:
    path = tmp_path / "again.ini"
    path.write_text("[again]\nmaxFile = d\nmaxRank = 4\nwazir = w\nstartFen = 3w/4/4/W3 w\n"
                    "nFoldRule = 2\nnFoldValue = loss\n")
    script = "ugi\nposition startpos moves a1a2 d4d3 a2a1\ngo depth 4\nquery p1turn\n"
    assert "bestmove d3d4" in plywise("engine", path, "search", stdin=script).stdout


def test_a_match_is_not_resumed_under_other_rules_about_history(tmp_path: Path) -> None:
    path = tmp_path / "mine.ini"
    for moves in [1, 2]:
        path.write_text(f"[mine:gardner]\nnMoveRule = {moves}\n")
        plywise("match", path, "random", "random", "--games", 2, "--seed", 1, "--data", tmp_path)
    logs = [log.read_text() for log in (tmp_path / "matches").glob("*.jsonl")]
    assert len(logs) == 2 and logs[0] != logs[1]


def test_the_rules_are_put_in_words_and_translated(tmp_path: Path) -> None:
    path = tmp_path / "mine.ini"
    path.write_text(MINE)
    assert plywise("play", path, "random", stdin="rules\n").stdout.endswith("""
The board is 3 by 3 squares. White moves first.
- The pawn (P) steps one square forward, but not to capture; it steps one square
  diagonally forward, only to capture.

The game ends in these ways.
- If a side brings any piece to the far rank, it wins.
- If a side has no move, it loses.
The capitals on the board belong to White.
""")
    german = plywise("play", path, "random", stdin="rules\n", env={"LANGUAGE": "de"}).stdout
    assert "Bauer (P)" in german and "side" not in german


def test_a_size_that_was_not_counted_is_given_as_a_bound(tmp_path: Path) -> None:
    path = tmp_path / "large.ini"
    path.write_text("[large:minishogi]")
    assert plywise_json("games", path)[0]["at_least"]
    assert "5x5   over 10^16 positions" in plywise("games", path).stdout


def test_a_square_alone_is_no_drop_in_a_game_without_them() -> None:
    screen = plywise("play", f"{EXAMPLES}:pawn-race", "random", stdin="a2\n")
    assert "as a1a2 would be" in screen.stdout + screen.stderr


def test_the_page_needs_a_section_that_is_accepted(tmp_path: Path) -> None:
    path = tmp_path / "bad.ini"
    path.write_text("[bad]\nmustCaptur = true\n")
    assert f"{path}:2:" in plywise("web", path, "--port", 0, status=1).stderr
