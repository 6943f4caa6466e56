"""The peer's solve of Dōbutsu shōgi, which more than one benchmark takes as its yardstick."""
from functools import cache
from typing import Optional

from measure import Bench, Run, measure, peer


@cache
def gentb_run(bench: Bench) -> Optional[Run]:
    """Leaves its table in the scratch folder, as dobutsu.tb."""
    gentb = peer("DOBUTSU_GENTB", "the program gentb of github.com/clausecker/dobutsu")
    return measure([gentb, "-j", 2, bench.data / "dobutsu.tb"]) if gentb else None


def gentb_seconds(bench: Bench) -> Optional[float]:
    run = gentb_run(bench)
    return run.seconds if run else None
