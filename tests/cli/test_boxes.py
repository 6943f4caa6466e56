"""`plywise boxes`: the labels are rendered, and their words and colours read back."""
import re
import subprocess
from collections import Counter
from xml.etree import ElementTree

import pytest
from programs import BUILD, plywise, plywise_json

RED, BLUE, YELLOW, GREEN = (0xd6, 0x28, 0x28), (0x1d, 0x63, 0xd1), (0xf5, 0xc4, 0), (26, 150, 65)


@pytest.fixture(autouse=True)
def fontconfig_may_keep_its_settings(tmp_path_factory, monkeypatch):
    """It holds them by offsets, which LeakSanitizer cannot follow."""
    suppressions = tmp_path_factory.getbasetemp() / "fontconfig.supp"
    suppressions.write_text("leak:libfontconfig.so\n")
    monkeypatch.setenv("LSAN_OPTIONS", f"suppressions={suppressions}")


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True).stdout


def words_in(pdf):
    return output_of("pdftotext", "-raw", pdf, "-").decode()


def colours_in(pdf):
    pixels = output_of("pdftoppm", "-r", "60", "-l", "1", pdf).split(b"\n", 3)[3]
    return Counter(zip(pixels[0::3], pixels[1::3], pixels[2::3]))


def test_hexapawn_fits_a_page_with_its_shopping_list(tmp_path):
    pdf = tmp_path / "labels.pdf"
    *boxes, order = plywise_json("boxes", "hexapawn", "--out", pdf, "--list")
    assert (order["boxes"], order["beads"], order["pages"]) == (19, 47, 1)
    assert order["colours"] == Counter(move["colour"] for box in boxes for move in box["moves"])
    assert b"(A4)" in output_of("pdfinfo", pdf)
    words = words_in(pdf)
    assert Counter(re.findall(r"Step (\d)", words)) == {"2": 2, "4": 10, "6": 7}
    assert re.findall(r"\w\d-\w\d", words) == [move["move"] for box in boxes
                                               for move in box["moves"]]
    for colour, count in order["colours"].items():
        assert f"{count} {colour}" in words
    colours = colours_in(pdf)
    assert colours[RED] > colours[BLUE] > colours[YELLOW] > colours[GREEN] > 0


def test_grey_labels_on_letter_paper_have_letters_for_colours(tmp_path):
    pdf = tmp_path / "labels.PDF"
    plywise("boxes", "hexapawn", "--no-mirror", "--grey", "--paper", "Letter", "--out", pdf)
    assert b"(letter)" in output_of("pdfinfo", pdf)
    assert all(red == green == blue for red, green, blue in colours_in(pdf))
    words = words_in(pdf)
    assert len(re.findall(r"box \d\.\d", words)) == 37
    assert len(re.findall(r"[RBYG] \w\d-\w\d", words)) == 90


def test_menace(tmp_path):
    pdf = tmp_path / "menace.pdf"
    plywise("boxes", "tictactoe", "--side", "first", "--rule", "reward", "--out", pdf)
    words = words_in(pdf)
    assert Counter(re.findall(r"Step (\d)", words)) == {"1": 1, "3": 12, "5": 108, "7": 183}
    assert f"{9 * 4 + 12 * 7 * 3 + 108 * 5 * 2 + 183 * 3:,} beads" in words


def test_svg_has_a_file_for_each_page(tmp_path):
    order = plywise_json("boxes", "hexapawn", "--size", "large", "--out", "a.svg", cwd=tmp_path)[0]
    assert order["files"] == ["a.svg", "a-2.svg", "a-3.svg"]
    for name in order["files"]:
        page = ElementTree.parse(tmp_path / name).getroot()
        assert re.fullmatch(r"595\.\d+pt", page.get("width")) and page.findall(".//{*}path")


@pytest.mark.parametrize("game", ["hexapawn:9x9", "dobutsu", f"{BUILD}/examples/quixo.so:4"],
                         ids=["hexapawn", "dobutsu", "quixo"])
def test_big_games_print_the_boxes_made_so_far(tmp_path, game):
    machine, pdf = tmp_path / "machine.json", tmp_path / "labels.pdf"
    figures = plywise_json("learn", game, "--machine", machine, "--games", 1, "--seed", 1,
                           "--data", tmp_path)[-1]
    plywise("boxes", game, "--machine", machine, "--out", pdf)
    assert words_in(pdf).count("Step") == figures["boxes"] > 0


@pytest.mark.parametrize("arguments, status, words", [
    (["hexapawn"], 2, "--out"),
    (["hexapawn", "--out", "a.png"], 2, ".pdf or .svg"),
    (["hexapawn", "--out", "a.pdf", "--paper", "a5"], 2, "a4 or letter"),
    (["hexapawn", "--out", "a.pdf", "--machine", "absent.json"], 1, "absent.json"),
    (["hexapawn", "--out", "nowhere/a.pdf"], 1, "cannot write nowhere/a.pdf"),
    (["hexapawn:9x9", "--out", "a.pdf"], 1, "first use"),
])
def test_refusals(tmp_path, arguments, status, words):
    assert words in plywise("boxes", *arguments, status=status, cwd=tmp_path).stderr
    assert not list(tmp_path.iterdir())
