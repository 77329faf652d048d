"""Runs the sgtab program as a user does. SGTAB names the program; by default build/bin/sgtab."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("SGTAB", ROOT / "build/bin/sgtab")).resolve()


class Sgtab:
    program = PROGRAM
    root = ROOT
    # Sanitizers reserve terabytes of address space, and slow the program several times over.
    sanitized = b"__asan_init" in PROGRAM.read_bytes()

    def command(self, *args):
        return [str(self.program), *map(str, args)]

    def run(self, *args, stdin="", code=0, **options):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        done = subprocess.run(self.command(*args), input=data, capture_output=True, timeout=600, check=False, **options)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert done.returncode == code, done.stderr
        return done

    def __call__(self, *args, **options):
        return self.run(*args, **options).stdout

    def json(self, *args, **options):
        return json.loads(self(*args, "--json", **options))

    def error(self, *args, code=2, **options):
        """The message of a command that must fail with one line."""
        message = self.run(*args, code=code, **options).stderr
        assert message.startswith("sgtab: ") and message.count("\n") == 1, message
        return message

    def values(self, source, last, *args):
        return [int(line.split()[1]) for line in self("lookup", source, f"0..{last}", *args).splitlines()]

    def start(self, *args):
        return subprocess.Popen(self.command(*args), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


@pytest.fixture
def sgtab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Sgtab()
