#!/usr/bin/env python3
"""Computes random tables in random ways, and has `sgtab verify` check every heap of each.

A round draws a rule and a range. Its runs then draw a kernel, threads, a cap on memory, a scale for the
thresholds and a way to be stopped, and each goes on from the last. The seed fixes all but the moments at
which signals land. Huge rounds pass heap 2^30, with the thresholds that users have.
"""

import argparse
import json
import os
import random
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

NO_MEMORY = 3
STOPPED = 75


@dataclass(frozen=True)
class Table:
    rule: str
    last: int
    is_outcome: bool
    kernels: tuple[str, ...]
    """Those that are quick enough. The empty name leaves the choice to sgtab."""


def move_list(rng: random.Random, count: int, largest: int) -> str:
    return ",".join(str(rng.randint(1, largest)) for _ in range(count))


def digits(rng: random.Random, count: int, alphabet: str) -> str:
    return "".join(rng.choices(alphabet, k=count))


def subtraction_table(rng: random.Random) -> Table:
    named = rng.choice(["fibonacci", "squares", "cubes", "triangular", "primes", "powers-of-3", "factorials"])
    start = rng.randint(1, 200)
    rule = rng.choice(
        [
            named,
            f"{move_list(rng, 5, 300)},{named}",
            f"sub:{move_list(rng, rng.randint(1, 7), 100)}",
            move_list(rng, rng.randint(8, 400), 10 ** rng.randint(2, 6)),
            f"{start}..{start + rng.randint(0, 700)},{move_list(rng, 3, 5000)}",
        ]
    )
    is_outcome = rng.random() < 0.4
    last = rng.randint(1, 10 ** rng.randint(3, 6))
    kernels = ["", "bits" if is_outcome else "onehot"]
    if last < 100_000:
        kernels += ["reference", "ranges", "witness"]
    return Table(rule, last, is_outcome, tuple(kernels))


def all_but_table(rng: random.Random) -> Table:
    last = rng.randint(1, 10 ** rng.randint(3, 6))
    rule = f"allbut:{move_list(rng, rng.randint(1, 9), 10 ** rng.randint(1, 3))}"
    return Table(rule, last, rng.random() < 0.2, ("", "reference") if last < 20_000 else ("",))


def octal_table(rng: random.Random) -> Table:
    code = f"{rng.choice('04')}.{digits(rng, rng.randint(1, 6), '01234567')}"
    rule = rng.choice([code] * 4 + ["grundy", "couples", "officers", "0.454", "0.354"])
    last = rng.randint(1, rng.choice([3000, 30_000, 90_000]))
    kernels = ("", "dense", "reference") if last < 10_000 else ("", "dense")
    return Table(rule, last, last < 30_000 and rng.random() < 0.2, kernels)


def other_code_table(rng: random.Random) -> Table:
    if rng.random() < 0.5:
        rule = f"0.{digits(rng, rng.randint(1, 3), '0123456789ABCDEF')}[{digits(rng, 2, '0000379F')}]"
        return Table(rule, rng.randint(1, 600), rng.random() < 0.2, ("", "reference"))
    rule = f"0.{digits(rng, rng.randint(1, 3), '01234567')}[{digits(rng, rng.randint(1, 3), '01234567')}]"
    return Table(rule, rng.randint(1, 8000), rng.random() < 0.2, ("", "reference"))


def huge_table(rng: random.Random, turn: int) -> Table:
    """Each kernel that can get this far, in turn."""
    last = 2**30 + rng.randrange(2**26)
    tables = [
        Table(f"{move_list(rng, 3, 50)},cubes", last, True, ("",)),
        Table(f"{move_list(rng, 2, 50)},fibonacci", last, False, ("",)),
        Table(f"{move_list(rng, 10, 2000)},{move_list(rng, 90, last)}", last, True, ("",)),
        Table(move_list(rng, 12, 50_000), last, False, ("",)),
        Table(f"{rng.randint(2, 9)}..{rng.randint(99, 999)},{rng.randint(2**28, 2**30)}", last, False, ("",)),
    ]
    return tables[turn % len(tables)]


class Round:
    def __init__(self, program: Path, rng: random.Random, table: Table, is_huge: bool) -> None:
        self.program = program
        self.rng = rng
        self.table = table
        self.is_huge = is_huge
        self.history: list[str] = []
        self.interruptions = 0

    def fail(self, why: str) -> None:
        sys.exit("\n".join([*self.history, f"FAILED: {why}"]))

    def run(
        self, words: list[str], settings: dict[str, str], signalled: tuple[float, int] | None = None
    ) -> tuple[int, str]:
        command = [str(self.program), *words, "--json", "--quiet"]
        self.history.append(shlex.join([*(f"{key}={value}" for key, value in settings.items()), *command]))
        with subprocess.Popen(
            command, env=os.environ | settings, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as process:
            if signalled is not None:
                seconds, sent = signalled
                try:
                    process.communicate(timeout=seconds)
                except subprocess.TimeoutExpired:
                    process.send_signal(sent)
            output = process.communicate()[0]
        self.history[-1] += f"  # exit {process.returncode}"
        return process.returncode, output

    def random_way(self) -> tuple[list[str], dict[str, str]]:
        rng = self.rng
        kernel = rng.choice(self.table.kernels)
        flags = [
            "--threads",
            str(rng.choice([1, 2, 7, 64])),
            "--checkpoint-every",
            rng.choice(["5m", "50ms"]),
        ]
        flags += ["--kernel", kernel] if kernel else []
        shrink = 0 if self.is_huge else rng.choice([0, rng.randint(1, 30)])
        return flags, {"SGTAB_TEST_CORES": "64", "SGTAB_TEST_SHRINK": str(shrink)}

    def run_with_interruptions(self, words: list[str]) -> dict[str, Any]:
        """The last run has no cap and isn't stopped."""
        rng = self.rng
        seconds = 3.0 if self.is_huge else 0.05
        for runs_left in range(rng.randint(0, 5), -1, -1):
            flags, settings = self.random_way()
            trouble = rng.choice(["time", "signal", "memory"]) if runs_left > 0 else None
            signalled = None
            allowed = []
            if trouble == "time":
                flags += ["--time-limit", f"{rng.choice([0, rng.uniform(0, seconds)]):.3f}s"]
                allowed = [STOPPED]
            elif trouble == "signal":
                signalled = (rng.uniform(0, seconds), rng.choice([signal.SIGTERM, signal.SIGKILL]))
                allowed = [STOPPED, -signalled[1]]
            elif trouble == "memory":
                flags += ["--memory", str(int((self.table.last + 10**5) * 2 ** rng.uniform(-3, 3)))]
                allowed = [NO_MEMORY]
            code, output = self.run(words + flags, settings, signalled)
            if code == 0:
                report: dict[str, Any] = json.loads(output)
                return report
            if code not in allowed:
                self.fail(output)
            self.interruptions += 1
        raise AssertionError("the last run either ends or fails")

    def play(self, folder: Path) -> None:
        table, rng = self.table, self.rng
        file = str(folder / "t.h5")
        game = [table.rule] + ["--outcome"] * table.is_outcome + ["--no-period"] * (rng.random() < 0.4)
        if rng.random() < 0.3:
            self.run_with_interruptions(
                ["generate", *game, "--to", str(rng.randrange(table.last)), "-o", file]
            )
        made = self.run_with_interruptions(["generate", *game, "--to", str(table.last), "-o", file])
        code, output = self.run(["verify", file], {})
        if code != 0 or json.loads(output)["heaps_checked"] != table.last + 1:
            self.fail(output)
        checkpoint = str(folder / "stats.checkpoint")
        stats = self.run_with_interruptions(
            ["stats", *game, "--to", str(table.last), "--checkpoint", checkpoint]
        )
        if stats["digest"] != made["tables"][0]["digest"]:
            self.fail("the digest of `stats` is not that of the verified file")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--huge-rounds", type=int, default=0)
    arguments = parser.parse_args()
    families: list[Callable[[random.Random], Table]] = [
        subtraction_table,
        subtraction_table,
        all_but_table,
        octal_table,
        other_code_table,
    ]
    heaps = interruptions = 0
    for number in range(-arguments.rounds, arguments.huge_rounds):
        rng = random.Random(f"{arguments.seed} {number}")
        is_huge = number >= 0
        table = huge_table(rng, number) if is_huge else rng.choice(families)(rng)
        played = Round(arguments.program.resolve(), rng, table, is_huge)
        with tempfile.TemporaryDirectory() as folder:
            played.play(Path(folder))
        heaps += table.last + 1
        interruptions += played.interruptions
    tables = arguments.rounds + arguments.huge_rounds
    print(f"Verified {heaps:,} heaps of {tables} tables, through {interruptions} interruptions")


if __name__ == "__main__":
    main()
