"""What made a file, and files that h5py has a hand in."""

import h5py
import pytest
import sgtab


def test_files_name_the_version():
    [table] = sgtab.generate("kayles", to=99, output="t.h5")
    assert (table.made_by, table.warning) == (sgtab.__version__, None)
    sgtab.survey(sgtab.subsets(3), output="s.h5")
    assert sgtab.open_survey("s.h5").made_by == sgtab.__version__


def test_a_suspect_table_warns_until_it_is_computed_again():
    sgtab.generate("0.0377353374", to=2500, output="t.h5")
    with h5py.File("t.h5", "r+") as file:  # Leaves the layout of 0.1.1.
        for name in ("made_by_text", "made_by_end", "known_fault"):
            del file["tables"][name]
        del file["tables"].attrs["origin_seal"]
    with pytest.warns(UserWarning, match="may hold wrong values") as caught:
        [table] = sgtab.info("t.h5")
        sgtab.open("t.h5")
    assert [warning.filename for warning in caught] == [__file__] * 2
    assert table.made_by is None and "0.1.0" in table.warning
    assert sgtab.generate("0.0377353374", to=2500, output="t.h5")[0].warning is None


@pytest.mark.parametrize("mode", ["r", "r+"])
def test_a_file_that_h5py_holds_opens(mode):
    sgtab.generate("fibonacci", to=99, output="t.h5")
    with h5py.File("t.h5", mode) as held:
        assert sgtab.open("t.h5")[:].tolist() == held["values"][:].tolist()
