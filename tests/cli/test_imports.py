"""scripts/check-imports.py, on a small project with one fault at a time."""
import subprocess
import sys

import pytest
from programs import ROOT

SOUND = {
    "include/plywise/base.h": "int low(void);",
    "include/plywise/solve.h": "#include <plywise/base.h>\nint high(void);",
    "src/base/low.h": "",
    "src/base/low.c": '#include "base/low.h"\nint low(void) { return 0; }',
    "src/solve/high.h": '#include "base/low.h"',
    "src/solve/high.c": "#include <plywise/solve.h>\nint high(void) { return low(); }",
    "apps/cli/main.c": '#include "base/low.h"\n#include <plywise/solve.h>',
}


def check(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text + "\n")
    for source in (name for name in files if name.endswith(".c")):
        built = folder / f"build/CMakeFiles/all.dir/{source}.o"
        built.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["cc", "-c", "-Iinclude", "-Isrc", "-Iapps", source, "-o", built],
                       cwd=folder, check=True)
    return subprocess.run([sys.executable, ROOT / "scripts/check-imports.py", "build"], cwd=folder,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def test_a_sound_project_passes(tmp_path):
    assert check(tmp_path, SOUND).returncode == 0


@pytest.mark.parametrize("files, told", [
    ({"src/base/a.c": '#include "solve/high.h"'}, "high.h, of a later layer"),
    ({"src/base/a.c": '#include "../solve/high.h"'}, "high.h, of a later layer"),
    ({"src/base/a.c": "#include <plywise/solve.h>"}, "solve.h, of a later layer"),
    ({"src/base/a.c": "int high(void);\nint a(void) { return high(); }"}, "a.c uses high"),
    ({"apps/cli/a.c": '#include "solve/high.h"'}, "high.h, which is private"),
    ({"include/plywise/table.h": '#include "base/low.h"'}, "low.h, which is private"),
    ({"src/base/a.h": '#include "b.h"', "src/base/b.h": '#include "a.h"'}, "include each other"),
    ({"src/new/a.c": '#include "base/low.h"'}, "a.c belongs to no layer")])
def test_a_fault_is_named(tmp_path, files, told):
    result = check(tmp_path, SOUND | files)
    assert result.returncode == 1 and told in result.stdout


def test_a_project_that_was_not_built_fails(tmp_path):
    result = check(tmp_path, {name: text for name, text in SOUND.items() if name.endswith(".h")})
    assert result.returncode == 1 and "no object files" in result.stdout
