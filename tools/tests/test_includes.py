"""scripts/check_includes.py passes the engine, and catches each way to break its layers."""

import subprocess
import sys

import pytest
from conftest import ROOT


def check(source):
    command = [sys.executable, ROOT / "scripts/check_includes.py", source]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_engine_keeps_to_its_layers():
    done = check(ROOT / "engine/src")
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize(
    ("file", "include", "words"),
    [
        ("verify/a.cpp", '"kernels/plan.hpp"', "verify/ may not use kernels/"),
        ("table/a.cpp", '"games/codes/code.hpp"', "only a folder named codes/"),
        ("play/subtraction/a.hpp", '"games/codes/code.hpp"', "only a folder named codes/"),
        ("jobs/a.cpp", "<H5Cpp.h>", "only store/"),
        ("other/a.cpp", "<vector>", "no place in the list"),
    ],
)
def test_a_wrong_include_is_named(tmp_path, file, include, words):
    path = tmp_path / "src" / file
    path.parent.mkdir(parents=True)
    path.write_text(f"#include {include}\n")
    done = check(tmp_path / "src")
    assert done.returncode == 1 and file in done.stdout and words in done.stdout
