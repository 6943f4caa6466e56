"""Solving where threads are hard to have."""
import resource

import pytest
from programs import SANITIZED, plywise_json


@pytest.mark.skipif(SANITIZED, reason="ASan needs terabytes of addresses")
@pytest.mark.parametrize("stack_mib", [8, 4096])
def test_a_solve_does_with_the_threads_that_ulimit_leaves_room_for(tmp_path, stack_mib):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))
        resource.setrlimit(resource.RLIMIT_STACK, (stack_mib << 20, resource.RLIM_INFINITY))

    report, = plywise_json("solve", "hexapawn:5x4", "--threads", 64, "--data", tmp_path,
                           preexec_fn=limit)
    assert (report["result"], report["plies"]) == ("loss", 14)
