"""usage: check-imports.py BUILD

Fails unless imports point one way: each folder may include, and call, only itself and the folders
before it in LAYERS. The programs get nothing from src/ but base/. No headers include each other.
"""
import graphlib
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

# Each folder, with the public headers that belong to it.
LAYERS = {
    "src/base": "base",
    "src/game": "value view game notation grid plugin history check limits",
    "src/kernels": "",
    "src/games": "variants",
    "src/records": "record transcript",
    "src/exact": "",
    "src/table": "table",
    "src/solve": "solve results",
    "src/search": "",
    "src/analysis": "analysis critique stats",
    "src/player": "player matchbox",
    "src/match": "match",
    "src/arrays": "arrays dataset plywise",
    "apps/common": "",
    "apps/http": "",
    "apps/mpi": "",
    "apps/protocol": "",
    "apps/labels": "",
    "apps/web": "",
    "apps/site": "",
    "apps/cli": "",
    "apps/compat": "",
}
ORDER = list(LAYERS)


def layer_of(file: Path) -> str:
    if file.parts[0] != "include":
        folder = "/".join(file.parts[:2])
        owners = [folder] if folder in LAYERS else []
    else:
        owners = [layer for layer, headers in LAYERS.items() if file.stem in headers.split()]
    return owners[0] if owners else sys.exit(f"{file} belongs to no layer")


def includes_of(file: Path) -> Iterator[Path]:
    for name in re.findall(r'^\s*#\s*include\s*[<"]([^>"]+)', file.read_text(), re.MULTILINE):
        for folder in file.parent, Path("include"), Path("src"), Path("apps"):
            if (folder / name).is_file() and (folder != file.parent or "/" not in name or
                                              name.startswith(".")):
                yield (folder / name).resolve().relative_to(Path.cwd())
                break


def points_down(user: Path, used: Path) -> bool:
    return ORDER.index(layer_of(used)) > ORDER.index(layer_of(user))


def is_private_to(user: Path, used: Path) -> bool:
    if user.parts[0] == "include":
        return used.parts[0] != "include"
    return user.parts[0] == "apps" and used.parts[0] == "src" and used.parts[1] != "base"


def include_faults() -> Iterator[str]:
    graph = {file: list(includes_of(file)) for top in ("include", "src", "apps")
             for file in sorted(Path(top).rglob("*.[ch]"))}
    for user, headers in graph.items():
        for used in headers:
            if is_private_to(user, used):
                yield f"{user} includes {used}, which is private"
            elif points_down(user, used):
                yield f"{user} includes {used}, of a later layer"
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as cycle:
        yield "these include each other: " + " ".join(map(str, cycle.args[1]))


def call_faults(build: Path) -> Iterator[str]:
    """A public header hides where its functions are, so this asks the object files."""
    defined: dict[str, Path] = {}
    wanted: list[tuple[Path, str]] = []
    for built in sorted(build.glob("CMakeFiles/*.dir/**/*.c.o")):
        source = Path(*built.relative_to(build).parts[2:]).with_suffix("")
        if source.parts[0] in ("src", "apps") and source.exists():
            for line in subprocess.check_output(["nm", "-gP", built], text=True).splitlines():
                symbol, kind = line.split()[:2]
                if kind == "U":
                    wanted.append((source, symbol))
                else:
                    defined[symbol] = source
    if not wanted:
        yield f"{build} holds no object files"
    for user, symbol in sorted(set(wanted)):
        if symbol in defined and points_down(user, defined[symbol]):
            yield f"{user} uses {symbol} of {defined[symbol]}, a later layer"


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    faults = [*include_faults(), *call_faults(Path(sys.argv[1]))]
    print("\n".join(faults) or "imports: all point one way")
    sys.exit(bool(faults))
