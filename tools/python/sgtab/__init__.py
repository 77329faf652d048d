"""Sprague-Grundy tables for heap games. The pictures are in sgtab.plot."""

from . import _native
from ._arguments import Options
from ._files import TableInfo, Verdict, generate, info, open, verify
from ._native import Family, LimitError
from ._play import Move, Solution, solve
from ._survey import CutShort, Survey, octal, open_survey, subsets, survey
from ._table import Period, SparseSpace, Stats, Table

__version__ = _native.version
__all__ = [
    "CutShort",
    "Family",
    "LimitError",
    "Move",
    "Options",
    "Period",
    "Solution",
    "SparseSpace",
    "Stats",
    "Survey",
    "Table",
    "TableInfo",
    "Verdict",
    "generate",
    "info",
    "octal",
    "open",
    "open_survey",
    "solve",
    "subsets",
    "survey",
    "verify",
]
