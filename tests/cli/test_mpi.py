"""`mpirun -n K plywise solve`, on this machine alone."""
import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from programs import BUILD, PLYWISE, environment, plywise_json
from solving import GAME, only_table, start, unbroken_table, wait_for_tiers

needs_mpi = pytest.mark.skipif(not (BUILD / "plywise-mpi.so").exists(), reason="built without MPI")
# Open MPI does not free all that it takes.
NO_LEAK_CHECK = {"ASAN_OPTIONS": "exitcode=99:detect_leaks=0"}


def mpirun(ranks):
    as_root = ["--allow-run-as-root"] if os.geteuid() == 0 else []
    return ["mpirun", *as_root, "--oversubscribe", "--bind-to", "none", "-n", ranks,
            "--mca", "pml", "ob1", "--mca", "btl", "self,tcp", "--mca", "btl_tcp_if_include", "lo",
            "--mca", "oob_tcp_if_include", "lo"]


def start_ranks(ranks, data, *options, game=GAME):
    return start(data, *options, game=game, launcher=mpirun(ranks), env=NO_LEAK_CHECK)


def finish(process):
    output, errors = process.communicate(timeout=300)
    assert process.returncode == 0, errors
    return json.loads(output)


@needs_mpi
@pytest.mark.parametrize("ranks, game", [(2, GAME), (3, GAME), (3, "pousse:3")])
def test_ranks_write_the_same_table(tmp_path, ranks, game):
    report = finish(start_ranks(ranks, tmp_path, game=game))
    assert report["solved"] and report["ranks"] == ranks
    assert only_table(tmp_path) == unbroken_table(game)


@needs_mpi
def test_a_rerun_resumes_after_a_rank_is_killed(tmp_path):
    game = "hexapawn:5x5"
    process = start_ranks(3, tmp_path, "--threads", 1, game=game)
    wait_for_tiers(process, tmp_path, 40)
    ranks = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    os.kill(int(ranks[1]), signal.SIGKILL)
    process.communicate(timeout=300)
    assert process.returncode != 0 and not list(tmp_path.glob("*.pwt"))
    assert sum(index.stat().st_size > 0 for index in tmp_path.glob("*/*.index")) == 3
    assert finish(start_ranks(2, tmp_path, game=game))["resumed_tiers"] >= 40
    assert only_table(tmp_path) == unbroken_table(game)


@needs_mpi
def test_one_ranks_failure_is_told_once_and_one_process_can_go_on(tmp_path):
    blocked = tmp_path / "hexapawn-4x6.pwt.partial" / "1.tiers"
    blocked.mkdir(parents=True)
    process = start_ranks(2, tmp_path)
    told = "".join(process.communicate(timeout=300))
    assert process.returncode == 1 and told.count(f"cannot write {blocked}") == 1
    blocked.rmdir()
    assert plywise_json("solve", GAME, "--data", tmp_path)[0]["resumed_tiers"] > 0
    assert only_table(tmp_path) == unbroken_table()


def test_the_program_runs_without_mpi(tmp_path):
    assert "libmpi" not in subprocess.check_output(["ldd", PLYWISE], text=True)
    command = [shutil.copy(PLYWISE, tmp_path), "solve", "hexapawn", "--data", tmp_path]
    subprocess.run(command, env=environment(), check=True, capture_output=True)
    result = subprocess.run(command, env=environment(OMPI_COMM_WORLD_SIZE=2), capture_output=True,
                            text=True)
    assert result.returncode == 1 and "built without MPI" in result.stderr


@needs_mpi
def test_only_the_first_rank_looks_for_what_is_not_there_yet(tmp_path):
    """A network file system would go on telling the other ranks that it is missing."""
    data, trace = tmp_path / "data", tmp_path / "trace"
    tracer = ["sh", "-c", f'exec strace -f -Z -e trace=%file -o {trace}$OMPI_COMM_WORLD_RANK "$@"',
              "sh"]
    finish(start(data, launcher=mpirun(2) + tracer, env=NO_LEAK_CHECK))
    missed = [[line for line in Path(f"{trace}{rank}").read_text().splitlines()
               if str(data) in line and "ENOENT" in line] for rank in (0, 1)]
    assert missed[0] and not missed[1]
