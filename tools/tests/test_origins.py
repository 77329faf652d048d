"""What made a table, and what becomes of one that a known fault of an old version may have spoilt."""

import shutil
import struct
from pathlib import Path

import h5py
import pytest
import xxhash
from conftest import same_bytes, saved_progress

RELEASED = Path(__file__).parent / "released/format-1"
FAR_OUTCOMES = ["1..70,100,268500000", "--outcome", "--kernel", "bits", "--no-period"]


@pytest.fixture
def version(sgtab):
    return sgtab("--version").split()[1]


def origins(sgtab, path):
    return [(table["made_by"], table["warning"] is not None) for table in sgtab.json("info", path)["tables"]]


def unmark_file(path):
    """Leaves the layout of 0.1.1."""
    with h5py.File(path, "r+") as file:
        for name in ("made_by_text", "made_by_end", "known_fault"):
            del file["tables"][name]
        del file["tables"].attrs["origin_seal"]


def unmark_checkpoint(path):
    """Leaves the layout of 0.1.1: no record of the version, and checksums without the task's identity."""
    data, records, place = Path(path).read_bytes(), [b"sgtab checkpoint 1"], 18
    while place < len(data):
        tag, _, _, size = struct.unpack_from("<4Q", data, place)
        key, body = data[place : place + 24], data[place + 40 : place + 40 + size]
        checksum = xxhash.xxh3_64_intdigest(body, seed=xxhash.xxh3_64_intdigest(key))
        if tag != 8:
            records.append(key + struct.pack("<2Q", size, checksum) + body)
        place += 40 + size
    Path(path).write_bytes(b"".join(records))


def test_the_first_outcome_that_was_wrong(sgtab):
    if sgtab.sanitized:
        pytest.skip("too slow; ShrunkKernels takes the same path")
    assert sgtab("lookup", "cubes", 269520478, "2.7e8", "--outcome") == "269520478 0\n270000000 1\n"


def test_new_files_name_the_version(sgtab, version):
    sgtab("generate", "nim", "0.0377353374", "--to", 2500, "-o", "t.h5")
    assert origins(sgtab, "t.h5") == [(version, False)] * 2
    assert sgtab.run("info", "t.h5").stderr == ""
    with h5py.File("t.h5") as file:
        assert bytes(file["tables/made_by_text"]) == version.encode() * 2
    sgtab("survey", "subsets", "--max-move", 3, "-o", "s.h5")
    assert sgtab.json("info", "s.h5")["survey_made_by"] == version


@pytest.mark.parametrize("name", ["one", "many", "codes", "compact", "outcomes"])
def test_sound_old_tables_get_no_warning(sgtab, name):
    assert set(origins(sgtab, RELEASED / f"{name}.hdf5")) == {(None, False)}


def test_what_builds_on_old_work_is_as_old(sgtab):
    shutil.copy(RELEASED / "one.hdf5", "t.h5")
    sgtab("generate", "fibonacci", "--to", "1e5", "-o", "t.h5")
    sgtab("merge", "t.h5", "-o", "merged.h5")
    assert origins(sgtab, "merged.h5") == [(None, False)]

    job = ["generate", "fibonacci", "--to", "1e6", "-o", "t.h5"]
    sgtab.run(*job, "--time-limit", 0, code=75)
    sgtab(*job, "--force")
    assert origins(sgtab, "t.h5") == [(None, False)]

    shutil.copy(RELEASED / "generate.saved", "saved")
    sgtab("generate", "factorials", "--to", 200000, "-o", "f.h5", "--checkpoint", "saved")
    assert origins(sgtab, "f.h5") == [(None, False)]
    assert sgtab.json("merge", *RELEASED.glob("survey-?.hdf5"), "-o", "s.h5")["survey_made_by"] is None


@pytest.mark.parametrize(("rule", "last"), [("0.0377353374", 2500), ("officers", 30000)])
def test_a_suspect_octal_table_is_computed_again(sgtab, version, rule, last):
    sgtab("generate", rule, "kayles", "--to", last, "-o", "t.h5")
    right = sgtab("lookup", f"t.h5::{rule}", 2436)
    unmark_file("t.h5")
    with h5py.File("t.h5", "r+") as file:
        file["values"][2436] += 1
    assert origins(sgtab, "t.h5") == [(None, True), (None, False)]
    warnings = sgtab.run("info", "t.h5").stderr
    assert warnings.count("\n") == 1 and "may hold wrong values" in warnings and "0.1.0" in warnings

    sgtab("generate", "kayles", "--to", 2 * last, "-o", "t.h5")
    assert origins(sgtab, "t.h5") == [(None, True), (None, False)]
    assert sgtab.json("generate", rule, "--to", 9, "-o", "t.h5")["tables"][0]["last_heap"] == last
    assert origins(sgtab, "t.h5") == [(version, False), (None, False)]
    assert sgtab("lookup", f"t.h5::{rule}", 2436) == right


def test_an_old_table_from_before_the_fault_is_built_on(sgtab):
    sgtab("generate", "officers", "--to", 1000, "-o", "t.h5")
    unmark_file("t.h5")
    sgtab("generate", "officers", "--to", 30000, "-o", "t.h5")
    assert origins(sgtab, "t.h5") == [(None, False)]


def test_an_old_checkpoint_of_a_suspect_octal_game_leaves_a_warning(sgtab):
    job = ["generate", "officers", "--to", "2e5", "-o", "t.h5"]
    while saved_progress(sgtab, "t.h5") < 30000:
        sgtab.run(*job, "--time-limit", 0, code=75)
    unmark_checkpoint("t.h5.checkpoint")
    assert "may hold wrong values" in sgtab.run(*job).stderr
    assert origins(sgtab, "t.h5") == [(None, True)]


def test_old_outcomes_past_2_to_the_28_are_computed_again(sgtab):
    if sgtab.sanitized:
        pytest.skip("too slow")
    job = ["generate", *FAR_OUTCOMES, "--to", "2.7e8", "-o"]
    sgtab(*job, "whole.h5")
    shutil.copy("whole.h5", "t.h5")
    unmark_file("t.h5")
    assert "past heap 2^28" in sgtab.json("info", "t.h5")["tables"][0]["warning"]

    while saved_progress(sgtab, "t.h5") == 0:
        sgtab.run(*job, "t.h5", "--time-limit", 0, code=75)
    sgtab(*job, "t.h5")
    assert same_bytes("t.h5", "whole.h5")


def test_an_old_checkpoint_of_such_outcomes_starts_again(sgtab, version):
    if sgtab.sanitized:
        pytest.skip("too slow")
    job = ["generate", *FAR_OUTCOMES, "--to", "2.7e8", "-o", "t.h5", "--checkpoint", "saved"]
    # A second name keeps the checkpoint, with all its blocks, when the run removes it.
    sgtab.run(*job, "--time-limit", 0, code=75)
    Path("kept").hardlink_to("saved")
    sgtab(*job)
    Path("kept").rename("saved")
    unmark_checkpoint("saved")
    sgtab(*job, "--force")
    assert origins(sgtab, "t.h5") == [(version, False)]
