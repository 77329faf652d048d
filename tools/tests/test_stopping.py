"""Real signals. The slow reference kernel keeps a first run busy; any kernel can go on from it."""

import json
import random
import signal
import time
from pathlib import Path

import pytest
from conftest import answer, same_bytes, saved_progress, wait_until

SLOW = ["--kernel", "reference", "--checkpoint-every", "20ms"]
JOBS = {
    "generate": ["generate", "fibonacci", "--to", "3e7", "-o", "out.h5"],
    "generate-finite": [
        "generate",
        "15,37,46,68,83",
        "4,23,60,79,83",
        "nim",
        "--to",
        "2e7",
        "--compact",
        "-o",
        "out.h5",
    ],
    "survey": ["survey", "subsets", "--max-move", 17, "-o", "out.h5"],
    "survey-heavy": ["survey", "--rules", "heavy.txt", "-o", "out.h5"],
    "stats": ["stats", "fibonacci", "--to", "3e7", "--checkpoint", "out.h5.checkpoint"],
    "stats-finite": ["stats", "15,37,46,68,83", "--to", "2e8", "--checkpoint", "out.h5.checkpoint"],
    "period": ["period", "15,37,46,68,83", "--checkpoint", "out.h5.checkpoint"],
}


@pytest.fixture(params=JOBS.values(), ids=JOBS)
def job(request, sgtab):
    Path("heavy.txt").write_text("1,3,4\n15,37,46,68,83\n2,5,7\n4,23,60,79,83\n")
    return request.param


def result(sgtab, job, *flags, done=None):
    report = answer(json.loads((done or sgtab.run(*job, *flags, "--json")).stdout))
    assert not list(Path().glob("out.h5.*"))
    if "-o" not in job:
        return report
    content = Path("out.h5").read_bytes()
    Path("out.h5").unlink()
    return content


def interrupt(sgtab, job, sent, *flags):
    before = saved_progress(sgtab, "out.h5")
    run = sgtab.start(*job, *SLOW, *flags)
    wait_until(lambda: run.poll() is not None or saved_progress(sgtab, "out.h5") > before)
    run.send_signal(sent)
    errors = run.communicate(timeout=60)[1]
    assert not Path("out.h5").exists()
    return run.returncode, errors


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM, signal.SIGUSR1])
def test_a_signal_saves_and_exits_75(sgtab, sent):
    code, errors = interrupt(sgtab, JOBS["generate"], sent)
    assert (code, errors.count("\n")) == (75, 1) and "out.h5.checkpoint" in errors
    assert "unfinished run: generate 'sub:fibonacci'" in sgtab("info", "out.h5")
    assert [path.name for path in Path().iterdir()] == ["out.h5.checkpoint"]


def test_work_goes_on_after_a_signal_or_a_kill(sgtab, job):
    expected = result(sgtab, job)
    assert interrupt(sgtab, job, signal.SIGTERM, "--threads", 1)[0] == 75
    assert result(sgtab, job, "--threads", 2) == expected
    assert interrupt(sgtab, job, signal.SIGKILL)[0] == -signal.SIGKILL
    with open("out.h5.checkpoint", "ab") as checkpoint:
        checkpoint.write(b"half a record" * 9)
    assert result(sgtab, job, "--threads", 1) == expected


def test_time_limits_always_make_headway(sgtab, job):
    expected = result(sgtab, job)
    sgtab.run(*job, "--time-limit", 0, code=75)
    for attempt in range(20):
        run = sgtab.start(*job, "--json", "--time-limit", f"{5 * 2**attempt}ms", "--threads", 1 + attempt % 2)
        run.stdout = run.communicate()[0]
        if run.returncode != 75:
            break
    assert run.returncode == 0
    assert result(sgtab, job, done=run) == expected


def test_saved_work_is_not_done_again(sgtab):
    job = ["stats", "squares", "--to", "3e5", "--checkpoint", "c", "--time-limit", 0]
    saved = []
    for _ in range(4):
        sgtab.run(*job, "--threads", 1, code=75)
        saved.append(saved_progress(sgtab, "c"))
    assert saved == [65536, 131072, 196608, 262144]
    assert answer(sgtab.json(*job)) == answer(sgtab.json(*job[:4]))


def test_kills_at_any_moment_leave_no_partial_file(sgtab):
    job = ["generate", "fibonacci", "nim", "--to", "1e7", "--checkpoint-every", "10ms", "-o"]
    start = time.monotonic()
    sgtab(*job, "whole.h5")
    seconds = time.monotonic() - start
    rng = random.Random(1)
    for _ in range(25):
        run = sgtab.start(*job, "out.h5")
        time.sleep(rng.uniform(0, seconds))
        run.kill()
        run.communicate()
        if Path("out.h5").exists():
            assert same_bytes("out.h5", "whole.h5")
            Path("out.h5").unlink()
    sgtab(*job, "out.h5")
    assert same_bytes("out.h5", "whole.h5")
    assert sorted(path.name for path in Path().iterdir()) == ["out.h5", "whole.h5"]


def test_a_checkpoint_that_outlived_its_survey_is_cleared(sgtab):
    job = ["survey", "subsets", "--max-move", 16, "-o"]
    sgtab(*job, "whole.h5")
    sgtab.run(*job, "out.h5", "--time-limit", 0, code=75)
    Path("out.h5").write_text("mine")
    assert "--force" in sgtab.error(*job, "out.h5")
    assert Path("out.h5").read_text() == "mine"
    Path("out.h5").write_bytes(Path("whole.h5").read_bytes())
    sgtab(*job, "out.h5")
    assert sorted(path.name for path in Path().iterdir()) == ["out.h5", "whole.h5"]


def test_a_damaged_checkpoint_costs_only_time(sgtab):
    job = JOBS["generate"]
    expected = result(sgtab, job)
    interrupt(sgtab, job, signal.SIGTERM)
    data = bytearray(Path("out.h5.checkpoint").read_bytes())
    data[len(data) // 2] ^= 1
    Path("out.h5.checkpoint").write_bytes(data)
    assert result(sgtab, job) == expected


def test_another_commands_checkpoint_is_kept(sgtab):
    interrupt(sgtab, JOBS["generate"], signal.SIGTERM)
    before = Path("out.h5.checkpoint").read_bytes()
    assert "generate 'sub:fibonacci'" in sgtab.error("generate", "squares", "--to", 9, "-o", "out.h5")
    assert Path("out.h5.checkpoint").read_bytes() == before


def test_two_runs_cannot_damage_one_output(sgtab):
    job = JOBS["generate"]
    first = sgtab.start(*job, *SLOW)
    wait_until(lambda: saved_progress(sgtab, "out.h5") > 0)
    first.send_signal(signal.SIGSTOP)
    assert "another run" in sgtab.error(*job, code=1)
    sgtab("generate", "nim", "--to", 9, "-o", "out.h5", "--checkpoint", "elsewhere")
    before = Path("out.h5").read_bytes()
    first.send_signal(signal.SIGCONT)
    assert "another run wrote" in first.communicate()[1]
    assert (first.returncode, Path("out.h5").read_bytes()) == (1, before)


def test_with_nowhere_to_save_a_signal_ends_it_as_usual(sgtab):
    run = sgtab.start("survey", "subsets", "--max-move", 40, "--format", "csv")
    assert run.stdout.readline().startswith("rule,")
    run.terminate()
    run.communicate()
    assert run.returncode == -signal.SIGTERM


def test_a_resumed_survey_streams_every_row(sgtab):
    job = ["survey", "subsets", "--max-move", 16, "--format", "csv"]
    sgtab.run(*job, "--checkpoint", "c", "--time-limit", 0, code=75)
    assert sgtab(*job, "--checkpoint", "c") == sgtab(*job)
