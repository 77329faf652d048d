import csv

import pytest
import sgtab
from conftest import command_json, run


def test_columns_are_the_command_lines():
    result = sgtab.survey(sgtab.subsets(9, least_max_move=3))
    job = "survey", "subsets", "--max-move", "3..9"
    rows = list(csv.DictReader(run("sgtab", *job, "--format", "csv").stdout.splitlines()))
    for name in "rule", "period", "preperiod":
        assert [str(cell) for cell in result.rows[name]] == [row[name] for row in rows]
    summary = command_json(*job)
    assert (result.rules, result.period_sum) == (len(rows), int(summary["period_sum"]))
    for name, column in result.records.items():
        assert column.tolist() == [record[name] for record in summary["records"]]


def test_a_list_with_an_unresolved_rule():
    result = sgtab.survey(iter([[1, 3, 4], "squares", "nim"]), limit=1000)
    assert (result.proved, result.unresolved) == (2, 1)
    assert result.rows["rule"][~result.rows["proved"]].tolist() == ["sub:squares"]
    assert result.rows["period"].tolist() == [7, 0, 1]
    assert result.rows["saltus"].tolist() == [0, 0, 1]


def test_a_rule_that_needs_too_much_memory_is_cut_short():
    result = sgtab.survey(["1,3,4", "0.F6"], memory=100 * 1024, output="s.h5")
    [cut] = result.cut_short
    assert (result.unresolved, cut.rule) == (1, "0.F6")
    assert cut.heaps_examined > 100 and "memory" in cut.reason
    assert sgtab.open_survey("s.h5").cut_short == [cut]


def test_a_stored_survey_keeps_the_filtered_rows():
    family = sgtab.subsets(12, size=3, symmetric=True)
    everything = sgtab.survey(family)
    assert len(family) == everything.rules
    sgtab.survey(family, output="s.h5", min_period=15)
    stored = sgtab.open_survey("s.h5")
    expected = everything.rows["rule"][everything.rows["period"] >= 15].tolist()
    assert stored.rows["rule"].tolist() == expected != []
    assert stored.period_sum == everything.period_sum
    assert len(sgtab.survey(family, output="s.h5", force=True, no_rows=True).rows["rule"]) == 0


def test_bad_surveys():
    sgtab.generate("nim", to=9, output="t.h5")
    with pytest.raises(ValueError, match="holds no survey"):
        sgtab.open_survey("t.h5")
    with pytest.raises(TypeError, match="not one string"):
        sgtab.survey("1,3,4")
    with pytest.raises(ValueError, match="max_move"):
        sgtab.subsets(0)
