import csv
import itertools
from pathlib import Path

import h5py
import pytest
from conftest import answer, same_bytes


def rows_of(text):
    return list(csv.DictReader(text.splitlines()))


def moves_of(rule):
    ends = [[int(end) for end in item.split("..")] for item in rule.removeprefix("sub:").split(",")]
    return [move for item in ends for move in range(item[0], item[-1] + 1)]


def test_records_are_the_published_ones(sgtab):
    values = sgtab.json("survey", "subsets", "--max-move", 19)
    assert (values["rules"], values["proved"], values["unresolved"]) == (2**19 - 1, 2**19 - 1, 0)
    assert [values["records"][n - 1]["period"] for n in (7, 10, 16, 19)] == [22, 58, 336, 728]  # OEIS A389690
    outcomes = sgtab.json("survey", "subsets", "--max-move", "18..19", "--outcome")
    assert [(record["max_move"], record["period"]) for record in outcomes["records"]] == [
        (18, 314),
        (19, 309),
    ]  # OEIS A389689


@pytest.mark.parametrize("size", [0, 1, 2, 3, 4, 5])
@pytest.mark.parametrize("symmetric", [False, True])
def test_a_family_holds_its_sets_in_order_and_its_summary_follows_from_them(sgtab, size, symmetric):
    flags = ["--max-move", "3..12"] + ["--size", size] * (size > 0) + ["--symmetric"] * symmetric
    sets = [[move for move in range(1, 13) if mask >> (move - 1) & 1] for mask in range(4, 2**12)]
    sets = [
        s
        for s in sets
        if size in (0, len(s)) and (not symmetric or all(s[-1] - move in s for move in s[:-1]))
    ]
    rows = rows_of(sgtab("survey", "subsets", *flags, "--format", "csv"))
    found = [moves_of(row["rule"]) for row in rows]
    assert (sorted(found) == sorted(sets)) if symmetric else (found == sets)

    summary = sgtab.json("survey", "subsets", *flags)
    for key in ("period", "preperiod"):
        assert summary[f"{key}_sum"] == sum(int(row[key]) for row in rows)
        groups = itertools.groupby(zip(found, rows, strict=True), lambda pair: pair[0][-1])
        best = [min((-int(row[key]), moves) for moves, row in group) for _, group in groups]
        assert [(-record[key], moves_of(record[f"{key}_rule"])) for record in summary["records"]] == best


def test_a_list_may_mix_any_rules(sgtab):
    rules = [
        "1,3,4",
        "nim",
        "squares",
        "allbut:2,3,7",
        "{}",
        "2,16,61,75,77",
        "sub:5..9e18",
        "sub:6..9e18",
        "sub:7..9e18",
        "1,3,4",
        "1,1e12",
    ]
    rows = rows_of(sgtab("survey", "--rules", "-", "--format", "csv", "-o", "s.h5", stdin="\n".join(rules)))
    assert [(row["period"], row["preperiod"], row["saltus"]) for row in rows[:6]] == [
        ("7", "0", "0"),
        ("1", "0", "1"),
        ("", "", ""),
        ("4", "0", "2"),
        ("1", "0", "0"),
        ("3539830", "131", "0"),
    ]
    assert rows_of(sgtab("info", "s.h5", "--format", "csv")) == rows
    assert sgtab("info", "s.h5", "--unresolved") == "sub:squares\nsub:1,1000000000000\n"
    summary = sgtab.json("info", "s.h5")["survey"]
    assert (summary["rules"], summary["unresolved"]) == (11, 2)
    assert int(summary["period_sum"]) == sum(int(row["period"] or 0) for row in rows) > 2**64


def test_filters_keep_rows_that_pass_either_test_and_the_unresolved(sgtab):
    survey = ["survey", "subsets", "--max-move", 12, "--limit", 150, "--format", "csv"]
    rows = rows_of(sgtab(*survey))
    assert any(row["status"] == "unresolved" for row in rows)

    def kept(period=10**9, preperiod=10**9):
        return [
            row
            for row in rows
            if not row["period"] or int(row["period"]) >= period or int(row["preperiod"]) >= preperiod
        ]

    assert rows_of(sgtab(*survey, "--no-rows")) == kept()
    assert rows_of(sgtab(*survey, "--min-period", 40)) == kept(period=40)
    assert rows_of(sgtab(*survey, "--min-period", 40, "--min-preperiod", 50, "-o", "s.h5")) == kept(40, 50)
    with h5py.File("s.h5") as file:
        assert file["survey/rows/period"][:].tolist() == [int(row["period"] or 0) for row in kept(40, 50)]
        assert file["survey/rows/moves"][:].tolist() == [
            sum(1 << (m - 1) for m in moves_of(row["rule"])) for row in kept(40, 50)
        ]
        assert file["survey"].attrs["rules"] == 4095
    assert "--force" in sgtab.error(*survey, "-o", "s.h5")
    assert "not tables" in sgtab.error("lookup", "s.h5", 5)


JOBS = {
    "subsets": ["survey", "subsets", "--max-move", 18],
    "triples": ["survey", "subsets", "--max-move", 80, "--size", 3, "--min-period", 100, "--limit", 2000],
    "two-rules": ["survey", "subsets", "--max-move", 2, "--size", 1],
    "tables": [
        "generate",
        "squares",
        "nim",
        "1,3,4",
        "primes",
        "2,5,7",
        "cubes",
        "1..300,400",
        "--to",
        70000,
    ],
    "two-tables": ["generate", "1,3", "nim", "--to", 300],
}


@pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
def test_merged_shards_are_the_file_of_one_run(sgtab, job):
    sgtab(*job, "-o", "whole.h5")
    for shard in range(3):
        sgtab(*job, "--shard", f"{shard}/3", "-o", f"{shard}.h5", "--threads", 1 + shard % 2)
    report = sgtab.json("merge", "2.h5", "0.h5", "1.h5", "-o", "merged.h5")
    assert same_bytes("merged.h5", "whole.h5")
    assert report == sgtab.json("info", "merged.h5")


def test_shards_cost_about_the_same(sgtab):
    shards = [sgtab.json("survey", "subsets", "--max-move", 19, "--shard", f"{i}/4") for i in range(4)]
    costs = [shard["period_sum"] + shard["preperiod_sum"] for shard in shards]
    assert max(costs) < 1.1 * min(costs)


def test_merge_names_the_shard_at_fault(sgtab):
    for name, shard, most in [("a", 0, 9), ("b", 1, 9), ("c", 2, 9), ("again", 1, 9), ("other", 2, 10)]:
        sgtab("survey", "subsets", "--max-move", most, "--shard", f"{shard}/3", "-o", f"{name}.h5")
    sgtab("generate", "nim", "--to", 5, "-o", "table.h5")
    for inputs, complaint in [
        ("a.h5 c.h5", "missing shard 1/3"),
        ("a.h5", "missing shards 1/3, 2/3"),
        ("a.h5 b.h5 c.h5 again.h5", "'again.h5' repeats shard 1/3"),
        ("other.h5 a.h5 b.h5", "'other.h5' is a shard of another job"),
        ("a.h5 b.h5 c.h5 table.h5", "'table.h5' is not a shard"),
    ]:
        assert complaint in sgtab.error("merge", *inputs.split(), "-o", "merged.h5")
    assert "missing shard 1/3" in sgtab.error(
        "merge", "--update", "table.h5", "a.h5", "c.h5", "-o", "merged.h5"
    )
    assert not Path("merged.h5").exists()
    assert "--force" in sgtab.error("merge", "a.h5", "b.h5", "c.h5", "-o", "table.h5")


@pytest.mark.parametrize("flags", [[], ["--no-rows"], ["--min-period", 60], ["--outcome"]])
def test_retries_fold_in_as_if_the_limit_had_been_higher(sgtab, flags):
    survey = ["survey", "subsets", "--max-move", 14, *flags]
    left = sgtab.json(*survey, "--limit", 60, "-o", "s.h5")["unresolved"]
    for limit in (80, 10000):
        assert left > 0
        retry = ["survey", "--rules", "-", "--limit", limit, "-o", "retry.h5", "--force"] + ["--outcome"] * (
            "--outcome" in flags
        )
        assert sgtab.json(*retry, stdin=sgtab("info", "s.h5", "--unresolved"))["rules"] == left
        merged = sgtab.json("merge", "--update", "s.h5", "retry.h5", "-o", "s.h5")["survey"]
        assert merged == answer(sgtab.json(*survey, "--limit", limit, "-o", "direct.h5", "--force"))
        assert same_bytes("s.h5", "direct.h5")
        left = merged["unresolved"]
    assert left == 0
    assert "is not unresolved there" in sgtab.error("merge", "--update", "s.h5", "retry.h5", "-o", "twice.h5")


@pytest.mark.parametrize(
    ("args", "item"),
    [
        ("", "family"),
        ("triples", "'triples'"),
        ("subsets", "--max-move"),
        ("subsets --max-move 0", "'0'"),
        ("subsets --max-move 9..3", "'3'"),
        ("subsets --max-move 64", "2^63"),
        ("subsets --max-move 3 --size 4", "there are no"),
        ("subsets --max-move 5 --shard 3/3", "'3/3'"),
        ("subsets --max-move 5 --shard 3", "I/N"),
        ("subsets --max-move 70 --size 2 --kernel bit-sliced", "up to 64"),
        ("subsets --max-move 9 --kernel stepping", "at most 7"),
        ("subsets --max-move 5 --json --format csv", "--json"),
        ("--rules - --size 3", "--size"),
    ],
)
def test_bad_input(sgtab, args, item):
    assert item in sgtab.error("survey", *args.split())
