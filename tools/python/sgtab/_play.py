"""Who wins a sum of games, and by which moves. Each game is a table or a rule, with its heaps."""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Literal

from . import _native
from ._arguments import Number, Rule, bounded, heap_list
from ._table import Table


@dataclass(frozen=True)
class Move:
    """Replaces `heap`, which is at `index` among all the heaps given, by the heaps in `to`."""

    index: int
    heap: int
    to: tuple[int, ...]


@dataclass(frozen=True)
class Solution:
    """`truncated` says that there are more winning moves than those listed.

    With a table of outcomes, `nim_sum` is the heap's outcome, 0 or 1, and not its value.
    """

    nim_sum: int
    winner: Literal["first", "second"]
    moves: list[Move]
    truncated: bool


def solve(
    *games: tuple[Table | Rule, Iterable[Number]], max_moves: Number = 1000, misere: bool = False
) -> Solution:
    """Who wins a sum of games, and how: solve(("nim", [3, 6]), ([1, 3, 4], [10**100])).

    `misere`, where the last move loses, is only for Nim.
    """
    if not games or not all(_is_game(game) for game in games):
        raise TypeError("solve takes pairs of a table or rule and its heaps, such as ('nim', [3, 6])")
    tables = [source if isinstance(source, Table) else Table(source) for source, _ in games]
    heaps = [heap_list(given) for _, given in games]
    with ExitStack() as locks:
        # In one order, so that two threads never wait for each other.
        for table in sorted(set(tables), key=id):
            locks.enter_context(table._lock)
        fields = _native.solve(
            [table._native for table in tables], heaps, bounded(max_moves, "max_moves"), bool(misere)
        )
    moves = [Move(index, heap, tuple(to)) for index, heap, to in fields.pop("moves")]
    return Solution(**fields, moves=moves)


def _is_game(game: object) -> bool:
    return isinstance(game, tuple | list) and len(game) == 2 and isinstance(game[1], Iterable)
