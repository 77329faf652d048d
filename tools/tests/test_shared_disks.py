"""Cluster file systems: locks that other nodes don't see, HDF5's own locks, and symbolic links."""

import os
import signal
import subprocess
from pathlib import Path

import h5py
import pytest
from conftest import same_bytes, saved_progress, wait_until

# Every lock is granted, as where the run that holds it is on another node. Or none is, as on some NFS mounts.
STAND_IN = """
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <sys/syscall.h>
#include <unistd.h>
static int lock(void) { errno = ENOLCK; return RESULT; }
int flock(int file, int how) { return lock(); }
int fcntl(int file, int command, ...) {
  va_list rest;
  va_start(rest, command);
  return command == F_OFD_SETLK ? lock() : syscall(SYS_fcntl, file, command, va_arg(rest, long));
}
int fcntl64(int file, int command, ...) __attribute__((alias("fcntl")));
"""


def stand_in_for_locks(monkeypatch, tmp_path_factory, result):
    library = tmp_path_factory.mktemp("locks") / "locks.so"
    compiler = [
        "cc",
        "-x",
        "c",
        "-shared",
        "-fPIC",
        "-D_GNU_SOURCE",
        f"-DRESULT={result}",
        "-o",
        library,
        "-",
    ]
    subprocess.run(compiler, input=STAND_IN, text=True, check=True)
    monkeypatch.setenv("LD_PRELOAD", str(library))
    monkeypatch.setenv("ASAN_OPTIONS", "verify_asan_link_order=0")


@pytest.fixture
def local_locks(monkeypatch, tmp_path_factory):
    stand_in_for_locks(monkeypatch, tmp_path_factory, 0)


def generate(rule, *flags):
    return ["generate", rule, "--to", "1e7", "-o", "t.h5", *flags]


def paused_run(sgtab, rule):
    run = sgtab.start(*generate(rule, "--kernel", "reference", "--checkpoint-every", "20ms"))
    wait_until(lambda: saved_progress(sgtab, "t.h5") > 0)
    run.send_signal(signal.SIGSTOP)
    return run


def assert_holds(sgtab, rule):
    [table] = sgtab.json("info", "t.h5")["tables"]
    assert (table["rule"], table["last_heap"]) == (f"sub:{rule}", 10**7)
    assert sgtab.json("verify", "t.h5")["ok"]


def test_a_run_that_takes_over_a_checkpoint_gets_none_of_the_others_values(sgtab, local_locks):
    first = paused_run(sgtab, "fibonacci")
    sgtab.run(*generate("factorials", "--force", "--time-limit", 0), code=75)
    first.send_signal(signal.SIGCONT)
    first.terminate()
    assert "the work isn't saved" in first.communicate()[1]
    sgtab(*generate("factorials"))
    assert_holds(sgtab, "factorials")


def test_of_two_runs_on_one_checkpoint_one_gives_way(sgtab, local_locks):
    first = paused_run(sgtab, "fibonacci")
    sgtab.run(*generate("fibonacci", "--time-limit", 0), code=75)
    first.send_signal(signal.SIGCONT)
    errors = first.communicate()[1]
    # Unless it was paused within a write, which then covers the other's records with the same values.
    assert first.returncode == 0 or "another run" in errors or "changed under this run" in errors
    sgtab(*generate("fibonacci"))
    assert_holds(sgtab, "fibonacci")


def test_another_commands_records_are_never_taken(sgtab):
    """Their tasks take equally many bytes, so the records of one fit exactly where the other's were."""
    checkpoint = Path("t.h5.checkpoint")
    sgtab.run(*generate("powers-of-3", "--time-limit", 0), code=75)
    other = checkpoint.read_bytes()
    sgtab.run(*generate("powers-of-2", "--time-limit", 0, "--force"), code=75)
    own = checkpoint.read_bytes()
    task_end = 18 + 40 + int.from_bytes(own[18 + 24 : 18 + 32], "little")
    for kept in (task_end, task_end + 40):
        checkpoint.write_bytes(own[:kept] + other[kept:])
        sgtab(*generate("powers-of-2", "--force"))
        assert_holds(sgtab, "powers-of-2")


@pytest.mark.parametrize("setting", ["TRUE", "BEST_EFFORT", "FALSE"])
@pytest.mark.parametrize("has_locks", [True, False])
def test_hdf5s_setting_for_locks_changes_nothing(sgtab, monkeypatch, tmp_path_factory, setting, has_locks):
    sgtab("generate", "kayles", "--to", 500, "-o", "plain.h5")
    monkeypatch.setenv("HDF5_USE_FILE_LOCKING", setting)
    if not has_locks:
        stand_in_for_locks(monkeypatch, tmp_path_factory, -1)
    sgtab("generate", "kayles", "--to", 200, "-o", "t.h5")
    sgtab("generate", "kayles", "--to", 500, "-o", "t.h5")
    assert same_bytes("t.h5", "plain.h5")
    assert sgtab.json("survey", "subsets", "--max-move", 5, "-o", "s.h5")["proved"] == 31


@pytest.mark.parametrize("mode", ["r", "r+"])
def test_a_file_that_h5py_holds_opens(sgtab, mode):
    sgtab("generate", "fibonacci", "--to", 99, "-o", "t.h5")
    with h5py.File("t.h5", mode) as held:
        for setting in ("TRUE", "FALSE"):
            answer = sgtab("lookup", "t.h5", 99, env=os.environ | {"HDF5_USE_FILE_LOCKING": setting})
            assert answer == f"99 {held['values'][99]}\n"


@pytest.mark.parametrize("command", ["generate nim --to 9", "survey subsets --max-move 3", "merge plain.h5"])
def test_an_output_goes_through_dangling_links(sgtab, command):
    sgtab("generate", "nim", "--to", 9, "-o", "plain.h5")
    Path("scratch").mkdir()
    Path("link.h5").symlink_to("scratch/second.h5")
    Path("scratch/second.h5").symlink_to("real.h5")
    sgtab(*command.split(), "-o", "link.h5")
    assert Path("link.h5").is_symlink() and Path("scratch/second.h5").is_symlink()
    assert sgtab.json("verify", "scratch/real.h5")["ok"]


def test_a_checkpoint_goes_through_a_link(sgtab):
    Path("link").symlink_to("real")
    job = ["stats", "fibonacci", "--to", "1e6", "--checkpoint", "link"]
    sgtab.run(*job, "--time-limit", 0, code=75)
    assert saved_progress(sgtab, "real") > 0
    sgtab(*job)
    assert [path.name for path in Path().iterdir()] == ["link"]
    assert "both the output and the checkpoint" in sgtab.error(*generate("nim")[:-1], "real", *job[-2:])


def test_a_link_that_leads_nowhere_is_refused_before_the_work(sgtab):
    Path("loop.h5").symlink_to("loop.h5")
    Path("lost.h5").symlink_to("missing/t.h5")
    assert "loop" in sgtab.error("generate", "nim", "--to", 9, "-o", "loop.h5", code=1)
    assert "no folder 'missing'" in sgtab.error("generate", "nim", "--to", 9, "-o", "lost.h5", code=1)
