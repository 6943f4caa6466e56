"""usage: run.py BUILD [NAME...]. Runs bench_NAME.py for each name, or all of them."""
import importlib
import sys
import tempfile
from pathlib import Path

from measure import Bench


def main(build: Path, chosen: list[str]) -> None:
    names = sorted(path.stem.removeprefix("bench_")
                   for path in Path(__file__).parent.glob("bench_*.py"))
    if unknown := set(chosen) - set(names):
        sys.exit(f"no benchmark {', '.join(unknown)}; there are {', '.join(names)}")
    with tempfile.TemporaryDirectory(dir=build) as data:
        for name in chosen or names:
            module = importlib.import_module(f"bench_{name}")
            print(f"## {name}: {module.__doc__}\n", flush=True)
            module.run(Bench(build, Path(data)))


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])
