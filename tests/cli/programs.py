"""Runs the built programs as a user would."""
import json
import os
import re
import signal
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PLYWISE_BUILD", ROOT / "build")).resolve()
TABLES = Path(os.environ.get("PLYWISE_TEST_TABLES", BUILD / "test-tables")).resolve()
PLYWISE = str(BUILD / "plywise")
SANITIZED = bool(re.search(r"PLYWISE_SANITIZE:\w+=(ON|thread)",
                           (BUILD / "CMakeCache.txt").read_text()))

# A shell's background job ignores Ctrl-C, and would pass that on to the programs under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


def environment(**changes):
    """English messages and the shared tables, and a status of its own for a sanitizer's report."""
    return {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "", "PLYWISE_DATA": str(TABLES),
            "ASAN_OPTIONS": "exitcode=99", "UBSAN_OPTIONS": "exitcode=99",
            "TSAN_OPTIONS": "exitcode=99:halt_on_error=1",
            **{name: str(value) for name, value in changes.items()}}


def run(program, *arguments, stdin="", status=0, env=None, **options):
    """Runs a program of the build, and checks its exit status."""
    result = subprocess.run([str(BUILD / program), *map(str, arguments)], input=stdin,
                            capture_output=True, encoding="utf-8", errors="surrogateescape",
                            env=environment(**(env or {})), timeout=600, **options)
    assert result.returncode == status, result.stderr + result.stdout[-2000:]
    return result


def plywise(*arguments, **options):
    return run("plywise", *arguments, **options)


def plywise_json(*arguments, **options):
    """The objects that a command prints with --json."""
    output = plywise(*arguments, "--json", **options).stdout
    return [json.loads(line) for line in output.splitlines()]
