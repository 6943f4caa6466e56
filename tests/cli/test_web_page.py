"""The page, from `plywise web` and from the static site. The tests themselves are in tests/web."""
import fcntl
import os
import re
import subprocess
import sys
from contextlib import contextmanager, nullcontext

import pytest
from programs import BUILD, PLYWISE, ROOT, SANITIZED, TABLES, environment, plywise
from web_server import KALAH, QUIXO, TOY, lend_big_tables, serving

pytestmark = pytest.mark.skipif(SANITIZED, reason="the API's tests cover the C code")

FILES = sorted(path.name for path in ROOT.glob("tests/web/*.test.js"))
# The first has a server that offers the games of a file. The second is about drawing alone.
SERVER_ONLY = {"text.test.js", "touch.test.js"}
SITE_ONLY = {"site.test.js", "parity.test.js"}
# For want of time, CI runs on both hosts only the whole games and the failed requests.
if os.environ.get("PLYWISE_BRIEF_PAGE_TESTS"):
    SERVER_ONLY |= {"study.test.js", "turns.test.js"}
    SITE_ONLY |= {"design.test.js", "games.test.js", "matchboxes.test.js"}


def lay_out_editions(folder):
    """`make engine` has compiled the library."""
    plywise("solve", "hexapawn:4x5", "--data", folder)
    dobutsu, musketeers = TABLES / "dobutsu.pwt", TABLES / "musketeers.pwt"
    editions = {"plywise": [dobutsu, musketeers], "usual": [dobutsu],
                "small": [folder / "hexapawn-4x5.pwt"]}
    for name, tables in editions.items():
        subprocess.run([sys.executable, ROOT / "scripts/make-site.py", BUILD,
                        folder / "games" / name, *tables], check=True)
    # Browsers cache a file that has no headers about that for a tenth of its age.
    for file in folder.glob("games/plywise/page/**/*"):
        os.utime(file, (0, 10**9))


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A folder with editions of the site in games/. The workers of pytest-xdist share it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "site"
    with open(folder.with_suffix(".lock"), "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            lay_out_editions(folder)
    return folder


@contextmanager
def hosting(folder):
    command = [sys.executable, "-um", "http.server", "0", "--bind=127.0.0.1", "--directory", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          text=True) as host:
        try:
            yield re.search(r"http://[\d.:]+/", host.stdout.readline())[0] + "games/plywise/"
        finally:
            host.kill()


def run_tests(names, browser, site, data):
    subprocess.run([ROOT / "scripts/need-node-modules"], check=True)
    games = ["dobutsu", f"{QUIXO}:3", TOY, f"{TOY}:gated", f"{TOY}:row", KALAH]
    if names == ["text.test.js"]:
        games = [ROOT / "tests/web/games.ini"]
    for table in TABLES.glob("pousse-4.pwt*"):
        (data / table.name).symlink_to(table)
    gate = {"GATE": data / "gate"}
    options = ["--seed=1", *(f"--game={game}" for game in games)]
    script = "".join(f"import './tests/web/{name}';" for name in names)
    with serving(lend_big_tables(data), *options, env=gate) as server, \
            hosting(site) if site else nullcontext("") as site_url:
        env = environment(PLYWISE_URL=server.url, PLYWISE_SITE_URL=site_url,
                          PLYWISE_BROWSER=browser, PLYWISE=PLYWISE, **gate)
        result = subprocess.run(["node", "--input-type=module", "--eval", script], cwd=ROOT,
                                env=env, capture_output=True, text=True, timeout=900)
    print(result.stdout, result.stderr)
    assert result.returncode == 0 and re.search(r"# pass [1-9]", result.stdout)


@pytest.mark.parametrize("name", [name for name in FILES if name not in SITE_ONLY])
def test_server_in_chromium(name, tmp_path):
    run_tests([name], "chromium", None, tmp_path)


@pytest.mark.parametrize("name", [name for name in FILES if name not in SERVER_ONLY])
def test_site_in_chromium(name, site, tmp_path):
    run_tests([name], "chromium", site, tmp_path)


def test_site_in_firefox(site, tmp_path):
    run_tests([name for name in FILES if name not in SERVER_ONLY], "firefox", site, tmp_path)
