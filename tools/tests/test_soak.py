"""A short stretch of the release check's random runs."""

import re
import subprocess
import sys
from pathlib import Path


def soak(sgtab, program, rounds):
    command = [
        sys.executable,
        sgtab.root / "scripts/soak.py",
        program,
        "--seed",
        "2",
        "--rounds",
        str(rounds),
    ]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_random_runs_verify(sgtab):
    done = soak(sgtab, sgtab.program, 8 if sgtab.sanitized else 40)
    assert done.returncode == 0, done.stderr
    assert re.search(r"through [1-9]\d* interruptions", done.stdout)


def test_a_wrong_answer_fails_it(sgtab):
    liar = Path("liar")
    liar.write_text(f"""#!/bin/bash
        [[ $1 == stats ]] && echo '{{"digest": "0"}}' && exit
        exec {sgtab.program} "$@"
    """)
    liar.chmod(0o755)
    assert "FAILED: the digest" in soak(sgtab, liar, 1).stderr
