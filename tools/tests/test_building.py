"""MPI is optional: the configure step passes with half of one, and can be told to leave a whole one alone."""

import os
import shutil
import subprocess

from conftest import ROOT, require

# Open MPI's wrapper as it answers when only the programs are installed: it names headers that aren't there.
HALF_INSTALLED = """#!/bin/sh
touch "$0.asked"
case $1 in
  *showme:compile) echo -I/missing/openmpi/include ;;
  *showme:incdirs) echo /missing/openmpi/include ;;
  *showme:link) echo -L/missing/openmpi/lib -lm ;;
  *showme:libdirs) echo /missing/openmpi/lib ;;
  *) exit 1 ;;
esac
"""


def builds_mpi_module(folder, *options):
    """Configures, with folder/bin first on PATH."""
    done = subprocess.run(
        [
            "cmake",
            "-S",
            ROOT,
            "-B",
            folder / "build",
            "-DSGTAB_TESTS=OFF",
            "-DSGTAB_BENCHMARKS=OFF",
            *options,
        ],
        env=os.environ | {"PATH": f"{folder / 'bin'}:{os.environ['PATH']}"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return "sgtab_mpi.dir" in (folder / "build/compile_commands.json").read_text()


def test_a_half_installed_mpi_is_left_out(tmp_path):
    wrapper = tmp_path / "bin/mpicxx"
    wrapper.parent.mkdir()
    wrapper.write_text(HALF_INSTALLED)
    wrapper.chmod(0o755)
    wrapper.with_name("mpiexec").symlink_to(wrapper)  # CMake prefers the wrapper beside mpiexec.
    assert not builds_mpi_module(tmp_path)
    assert wrapper.with_suffix(".asked").exists()


def test_the_option_turns_mpi_off(tmp_path):
    require(shutil.which("mpicxx"), "MPI is not installed")
    assert builds_mpi_module(tmp_path)
    assert not builds_mpi_module(tmp_path, "-DSGTAB_MPI=OFF")
