"""A damaged file gives the right answer, or exit 1 with one line that says why."""

import random
import subprocess
from pathlib import Path

import h5py
import pytest

TABLE_COMMANDS = [
    "info t.h5 --json",
    "lookup t.h5::fibonacci 0..200 65530..65540 70000",
    "lookup t.h5::kayles 10^30",
    "stats t.h5::fibonacci",
    "stats t.h5::kayles",
    "period t.h5::allbut:2,3,7",
    "solve t.h5::kayles 40 + t.h5::fibonacci 69999",
    "verify t.h5",
]
SURVEY_COMMANDS = ["info t.h5", "info t.h5 --format csv", "info t.h5 --unresolved", "verify t.h5"]
FILES = {
    "tables": ("generate fibonacci kayles allbut:2,3,7 --to 70000 --compact", TABLE_COMMANDS),
    "survey": ("survey octal --digits 2 --limit 200", SURVEY_COMMANDS),
}


def make(sgtab, kind):
    command, readers = FILES[kind]
    sgtab(*command.split(), "-o", "t.h5")
    return {reader: sgtab(*reader.split()) for reader in readers}


def is_refused(sgtab, command, right, damage):
    done = subprocess.run(sgtab.command(*command.split()), capture_output=True, timeout=600, check=False)
    if done.returncode == 0:
        assert (done.stdout.decode(), done.stderr) == (right, b""), (damage, command)
        return False
    assert done.returncode == 1, (damage, command, done.stderr)
    assert done.stderr.startswith(b"sgtab: ") and done.stderr.count(b"\n") == 1, (
        damage,
        command,
        done.stderr,
    )
    return True


def corrupted(data, rng):
    place = rng.randrange(len(data))
    size = min(rng.choice([1, 8, 64, 4096]), len(data) - place)
    other = rng.randrange(len(data) - size + 1)
    return rng.choice(
        [
            data[:place] + bytes([data[place] ^ 1 << rng.randrange(8)]) + data[place + 1 :],
            data[:place] + bytes([data[place] ^ 1 << rng.randrange(8)]) + data[place + 1 :],
            data[:place] + rng.randbytes(size) + data[place + size :],
            data[:place] + bytes(size) + data[place + size :],
            data[:place] + data[other : other + size] + data[place + size :],
            data[:place] + data[place + size :],
            data[:place],
        ]
    )


@pytest.mark.parametrize("part", range(2))
@pytest.mark.parametrize("kind", FILES)
def test_a_thousand_seeded_corruptions(sgtab, kind, part):
    answers = make(sgtab, kind)
    whole = Path("t.h5").read_bytes()
    refused = 0
    seeds = range(part, 40 if sgtab.sanitized else 500, 2)
    for seed in seeds:
        rng = random.Random(seed)
        Path("t.h5").write_bytes(corrupted(whole, rng))
        for command in rng.sample(sorted(answers), 3):
            refused += is_refused(sgtab, command, answers[command], seed)
    assert refused > len(seeds)


def metadata_edits(file):
    """Each object and attribute removed, and each number made absurd, or merely wrong."""
    paths = ["/"]
    file.visit(paths.append)
    for path in paths:
        if path != "/":
            yield path, lambda file, path=path: file.pop(path)
        for name, value in file[path].attrs.items():
            yield (path, name), lambda file, path=path, name=name: file[path].attrs.pop(name)
            step = 2 if name == "format_version" else 1  # A file of format 1 is a sound one of format 2.
            for wrong in ["text", -1, [1, 2]] + ([] if isinstance(value, bytes) else [0, int(value) + step]):
                yield (
                    (path, name, wrong),
                    lambda file, at=(path, name, wrong): file[at[0]].attrs.create(*at[1:]),
                )
        # Only `stats` and `verify` can tell an edited value, and only `verify` an edited row.
        if isinstance(file[path], h5py.Dataset) and not path.startswith(
            ("values", "survey/rows", "tables/digest")
        ):
            for wrong in (0, 2 ** (8 * file[path].dtype.itemsize) - 1, int(file[path][1]) ^ 1):
                yield (path, wrong), lambda file, path=path, wrong=wrong: file[path].__setitem__(1, wrong)


@pytest.mark.parametrize("kind", FILES)
def test_missing_or_absurd_metadata(sgtab, kind):
    answers = make(sgtab, kind)
    whole = Path("t.h5").read_bytes()
    with h5py.File("t.h5") as file:
        edits = list(metadata_edits(file))
    refused = 0
    for damage, edit in edits[:: 10 if sgtab.sanitized else 1]:
        Path("t.h5").write_bytes(whole)
        with h5py.File("t.h5", "r+") as file:
            edit(file)
        refused += max(is_refused(sgtab, command, right, damage) for command, right in answers.items())
    assert refused > len(edits) / (20 if sgtab.sanitized else 2)


@pytest.mark.parametrize(
    "command",
    ["info t.h5", "lookup t.h5 1", "verify t.h5", "merge t.h5 -o u.h5", "judge hdu1848 --table t.h5"],
)
def test_a_foreign_or_newer_file_is_named_as_such(sgtab, command):
    with h5py.File("t.h5", "w") as file:
        file["values"] = [0, 1, 2]
    assert "not a file that sgtab wrote" in sgtab.error(*command.split(), code=1)
    sgtab("generate", "fibonacci", "--to", 9, "-o", "t.h5", "--force")
    with h5py.File("t.h5", "r+") as file:
        file.attrs.modify("format_version", 99)
    assert "format version 99" in sgtab.error(*command.split(), code=1)


def test_a_stored_rule_cannot_become_a_formula(sgtab):
    sgtab("generate", "1,3,4", "--to", 9, "-o", "t.h5")
    with h5py.File("t.h5", "r+") as file:
        file["tables/rule_text"][:] = list(b'=1+1,"x"!')
        del file["tables/seal"]
    assert "is not a rule" in sgtab.error("info", "t.h5", "--format", "csv", code=1)
