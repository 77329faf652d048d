import csv
import random
import re
import resource
import subprocess
from pathlib import Path

import h5py
import pytest
from conftest import answer, digest_of


@pytest.mark.parametrize(
    ("rule", "last", "dtype"),
    [
        ("1,3,4", 0, "uint8"),
        ("nim", 255, "uint8"),
        ("nim", 256, "uint16"),
        ("nim", 65535, "uint16"),
        ("nim", 65536, "uint32"),
        ("fibonacci", 131071, "uint8"),
        ("2,4,7", 200000, "uint8"),
        ("allbut:1..400", 150000, "uint16"),
        ("1..300,1000", 70000, "uint16"),
    ],
)
def test_h5py_reads_every_value_at_the_narrowest_width(sgtab, rule, last, dtype):
    table = sgtab.json("generate", rule, "--to", last, "-o", "t.h5")["tables"][0]
    with h5py.File("t.h5") as file:
        assert file.attrs["format_version"] == 1
        assert file["values"].dtype == dtype
        values = file["values"][:]
    assert values.tolist() == sgtab.values(rule, last, "--kernel", "ranges", "--no-period")
    assert table["digest"] == digest_of(values) == sgtab.json("stats", rule, "--to", last)["digest"]
    assert (table["last_heap"], table["stored_heaps"]) == (last, last + 1)
    assert [path.name for path in Path().iterdir()] == ["t.h5"]


def test_h5dump_reads_it(sgtab):
    sgtab("generate", "1,3,4", "--to", 6, "-o", "t.h5")
    assert (
        "0, 1, 0, 1, 2, 3, 2"
        in subprocess.run(["h5dump", "t.h5"], capture_output=True, text=True, check=True).stdout
    )


def test_the_documented_reader_works(sgtab):
    code = re.search(r"```python\n(.*?)```", (sgtab.root / "docs/format.md").read_text(), re.DOTALL).group(1)
    assert len([line for line in code.splitlines() if line.strip()]) <= 10
    reader = {}
    exec(code, reader)
    rules = ["sub:2,4,7", "sub:squares", "allbut:2,3,7", "nim"]
    sgtab("generate", *rules, "--to", "1e5", "--compact", "-o", "t.h5")
    for table, rule in enumerate(rules):
        for heap in (0, 5, 99999) + (() if "squares" in rule else (10**30,)):
            assert reader["grundy"]("t.h5", heap, table) == int(sgtab("lookup", rule, heap).split()[1])


@pytest.mark.parametrize("flags", [[], ["--compact"], ["--outcome"]])
@pytest.mark.parametrize(
    "rule", ["2,4,7", "7,17,22,32,39", "10,18,33,41,51", "nim", "allbut:2,8,10", "3..1000", "{}"]
)
def test_a_file_answers_as_its_rule_does(sgtab, rule, flags):
    sgtab("generate", rule, "--to", "1.5e6", "-o", "t.h5", *flags)
    kind = [flag for flag in flags if flag == "--outcome"]
    for command in (
        ["lookup", "0..50", "10^50..10^50+9"],
        ["period"],
        ["stats", "--to", "2e6"],
        ["stats", "--to", "1e15"],
        ["stats", "--to", 9],
    ):
        assert sgtab.json(command[0], "t.h5", *command[1:]) == answer(
            sgtab.json(command[0], rule, *command[1:], *kind)
        )
    assert sgtab.json("stats", "t.h5") == answer(sgtab.json("stats", rule, "--to", "1.5e6", *kind))
    assert sgtab("solve", "t.h5", "10^50+3") == sgtab("solve", rule, "10^50+3", *kind)


def test_a_file_computes_nothing_further(sgtab):
    sgtab("generate", "2,16,61,75,77", "powers-of-2", "--to", 1000, "-o", "t.h5")
    assert "beyond the table" in sgtab.error("lookup", "t.h5::77,75,61,16,2", 1001, code=3)
    assert sgtab.json("period", "t.h5::powers-of-2", code=3)["status"] == "observed"
    assert sgtab.run("lookup", "t.h5::powers-of-2", "0..1001", code=3).stdout == ""
    assert "t.h5::RULE" in sgtab.error("lookup", "t.h5", 5)
    assert "no table of 'nim'" in sgtab.error("lookup", "t.h5::nim", 5)
    assert "not its outcomes" in sgtab.error("lookup", "t.h5::powers-of-2", 5, "--outcome")


def test_a_word_that_parses_is_a_rule(sgtab):
    sgtab("generate", "1,3,4", "--to", 20, "-o", "nim")
    assert (sgtab("lookup", "nim", 7), sgtab("lookup", "./nim", 7)) == ("7 7\n", "7 0\n")


def test_compact_stores_the_preperiod_and_one_period(sgtab):
    table = sgtab.json("generate", "2,16,61,75,77", "--to", "1e18", "--compact", "-o", "t.h5")["tables"][0]
    assert (table["last_heap"], table["stored_heaps"]) == (10**18, 131 + 3539830)
    with h5py.File("t.h5") as file:
        assert digest_of(file["values"][:]) == table["digest"]


def test_many_tables_share_one_file_whatever_the_threads(sgtab):
    rng = random.Random(1)
    rules = [",".join(map(str, rng.sample(range(1, 500), 20))) for _ in range(40)] + ["nim", "squares"]
    Path("moves.txt").write_text("5;2")
    text = "\n".join([*rules, rules[0], "@moves.txt"])
    for last in (1000, 70000):
        for threads in (1, 2):
            sgtab(
                "generate",
                "--rules",
                "-",
                "--to",
                last,
                "-o",
                f"{threads}.h5",
                "--threads",
                threads,
                "--force",
                stdin=text,
            )
        assert Path("1.h5").read_bytes() == Path("2.h5").read_bytes()
        rows = list(csv.DictReader(sgtab("info", "1.h5", "--format", "csv").splitlines()))
        assert (len(rows), rows[-1]["rule"]) == (43, "sub:2,5")
        for row in rows[::7]:
            computed = sgtab.json("stats", row["rule"], "--to", last)
            assert (
                row["digest"] == sgtab.json("stats", f"1.h5::{row['rule']}")["digest"] == computed["digest"]
            )


@pytest.mark.parametrize("flags", [[], ["--outcome"], ["--compact"]])
def test_extending_gives_the_file_of_one_run(sgtab, flags):
    rules = ["fibonacci", "primes", "2,16,61,75,77", "1,3,4", "nim", "allbut:1..400", "squares"]
    if not sgtab.sanitized:
        rules.append("1..300,cubes")
    for last in (100, 70000, 1200000):
        sgtab("generate", *rules, "--to", last, "-o", "grown.h5", *flags)
    sgtab("generate", *rules, "--to", 1200000, "-o", "direct.h5", *flags)
    sgtab("generate", *rules, "--to", 5, "-o", "grown.h5", *flags)
    assert Path("grown.h5").read_bytes() == Path("direct.h5").read_bytes()


def test_compact_and_whole_tables_only_grow(sgtab):
    def extent(*args):
        table = sgtab.json("generate", "allbut:2,8,10", "-o", "t.h5", "--to", *args)["tables"][0]
        stored = table["stored_heaps"]
        assert table["digest"] == sgtab.json("stats", "allbut:2,8,10", "--to", stored - 1)["digest"]
        assert sgtab.values("t.h5", 80000) == sgtab.values("allbut:2,8,10", 80000)
        return table["last_heap"], stored

    assert extent(1000) == (1000, 1001)
    assert extent("1e18", "--compact") == (10**18, 1001)
    assert extent(70000) == (10**18, 70001)


def test_extending_one_table_keeps_the_others(sgtab):
    before = sgtab.json("generate", "squares", "nim", "cubes", "--to", 70000, "-o", "t.h5")["tables"]
    after = sgtab.json("generate", "nim", "--to", 200000, "-o", "t.h5")["tables"]
    assert [table["last_heap"] for table in after] == [70000, 200000, 70000]
    assert sgtab.json("stats", "t.h5::cubes")["digest"] == before[2]["digest"]


def test_nothing_else_is_replaced_without_force(sgtab):
    sgtab("generate", "1,3,4", "--to", 100, "-o", "t.h5")
    Path("notes.txt").write_text("mine")
    before = Path("t.h5").read_bytes()
    assert "--force" in sgtab.error("generate", "2,5", "--to", 100, "-o", "t.h5")
    assert "--force" in sgtab.error("generate", "1,3,4", "--to", 200, "-o", "t.h5", "--outcome")
    assert "--force" in sgtab.error("generate", "1,3,4", "--to", 100, "-o", "notes.txt")
    assert "not a checkpoint" in sgtab.error(
        "generate", "1,3,4", "--to", 100, "-o", "u.h5", "--checkpoint", "notes.txt", "--force"
    )
    assert "both" in sgtab.error("generate", "nim", "--to", 9, "-o", "u.h5", "--checkpoint", "./u.h5")
    assert "not a regular file" in sgtab.error("generate", "1,3,4", "--to", 100, "-o", ".", "--force")
    assert (Path("t.h5").read_bytes(), Path("notes.txt").read_text()) == (before, "mine")
    assert sgtab.json("generate", "2,5", "--to", 9, "-o", "t.h5", "--force")["tables"][0]["rule"] == "sub:2,5"


@pytest.mark.parametrize(("last", "cap"), [("1e7", 100_000), ("1000", 3000)])
def test_a_failed_write_leaves_the_older_file_and_no_litter(sgtab, last, cap):
    sgtab("generate", "fibonacci", "--to", 100, "-o", "t.h5")
    before = Path("t.h5").read_bytes()
    message = sgtab.error(
        "generate",
        "fibonacci",
        "--to",
        last,
        "-o",
        "t.h5",
        code=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (cap, cap)),
    )
    assert "File too large" in message
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"t.h5": before}


def test_lookup_reads_only_its_chunk_and_checks_it(sgtab):
    sgtab("generate", "fibonacci", "--to", "3e5", "-o", "t.h5")
    with h5py.File("t.h5") as file:
        chunk = file["values"].id.get_chunk_info(2)
    data = bytearray(Path("t.h5").read_bytes())
    data[chunk.byte_offset + chunk.size // 2] ^= 4
    Path("t.h5").write_bytes(data)
    assert sgtab("lookup", "t.h5", 206025) == "206025 15\n"
    for command in ("lookup t.h5 140000", "stats t.h5"):
        assert "chunk 2 of 'values' fails its checksum" in sgtab.error(*command.split(), code=1)
    assert "damaged" in sgtab.error("generate", "fibonacci", "--to", "4e5", "-o", "t.h5", code=1)


def edit_a_value(file):
    file["values"][5] = 0


def drop_the_values(file):
    del file["values"]
    file.create_dataset("values", (101,), "uint8", chunks=(101,), compression="gzip")


def stretch_the_period(file):
    file["tables/period"][0] = 500


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        (edit_a_value, "digest"),
        (drop_the_values, "chunk 0 of 'values' is missing"),
        (stretch_the_period, "contradicts itself"),
        (lambda file: file.attrs.modify("format_version", 99), "format version 99"),
        (lambda file: file.attrs.pop("format"), "not a file that sgtab wrote"),
        (lambda file: file.pop("tables/offset"), "damaged"),
    ],
)
def test_damage_is_exit_1(sgtab, edit, complaint):
    sgtab("generate", "1,3,4", "--to", 100, "-o", "t.h5")
    with h5py.File("t.h5", "r+") as file:
        edit(file)
    assert complaint in sgtab.error("stats", "t.h5", code=1)


def test_a_truncated_file_is_exit_1(sgtab):
    sgtab("generate", "1,3,4", "--to", 100, "-o", "t.h5")
    data = Path("t.h5").read_bytes()
    for size in (0, 20, len(data) // 2, len(data) - 1):
        Path("t.h5").write_bytes(data[:size])
        assert "t.h5" in sgtab.error("lookup", "t.h5", 5, code=1)
