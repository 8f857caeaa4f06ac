"""Frames, lists and paths, as the tables that the native reader takes.

A frame is read as the file would be that holds the same cells.
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

import numpy as np
import pandas as pd

from relata_bws._errors import RelataError

if TYPE_CHECKING:
    from relata_bws._native import _Input

StrPath: TypeAlias = str | os.PathLike[str]
Table: TypeAlias = pd.DataFrame | StrPath | Iterable[Any]
"""A frame, a path, a list of dicts, or a list of rows whose first is the header."""

LONGEST_NAME = 255
NAME_OF_BLANK_HEADER = re.compile(r"Unnamed: \d+(_level_\d+)?")


class Reading(TypedDict, total=False):
    """How to read items or a dataset. A column goes by its name, or by its number from 1."""

    text: str | int | Sequence[str | int]
    id: str | int
    score: str | int | Sequence[str | int]
    lines: bool
    unquoted: bool
    encoding: str


def reading_of(given: Mapping[str, object]) -> dict[str, object]:
    """The same options as the command line writes them."""
    refuse_unknown(given, Reading.__annotations__)
    reading = {name: value for name, value in given.items() if value is not None}
    for name in reading.keys() & {"text", "id", "score"}:
        columns = reading[name]
        listed = columns if isinstance(columns, list | tuple) else [columns]
        reading[name] = ",".join(map(str, listed))
    return reading


def refuse_unknown(given: Iterable[str], known: Iterable[str]) -> None:
    if unknown := set(given) - set(known):
        raise TypeError(f"got an unexpected keyword argument {min(unknown)!r}")


def is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def is_study(table: _Input) -> bool:
    return isinstance(table, str) and Path(table, "study.db").is_file()


def one_table(table: Table, name: str) -> _Input:
    if isinstance(table, str | os.PathLike):
        if len(str(table)) > LONGEST_NAME and not os.path.exists(table):  # noqa: PTH110
            raise RelataError(f"`{name}` is a string, and so a path; give texts as a list")
        return os.path.expanduser(table)  # noqa: PTH111
    if isinstance(table, pd.DataFrame):
        return _frame(table, name)
    if isinstance(table, pd.Series) and table.index.name is not None:
        return _frame(table.to_frame(), name)
    if isinstance(table, Mapping):
        return _frame(pd.DataFrame(table), name)
    rows = as_list(table, name)
    if not all(pd.api.types.is_list_like(row) for row in rows):
        raise TypeError(f"`{name}` must be a frame, a path, or a list of rows")
    return _frame(pd.DataFrame(rows, dtype=object), name)


def several_tables(tables: Table, name: str) -> list[_Input]:
    """One table, a list of frames and paths, or the frames of a workbook by their sheets."""
    if isinstance(tables, Mapping) and any(isinstance(v, pd.DataFrame) for v in tables.values()):
        return [one_table(table, f"{name}[{key!r}]") for key, table in tables.items()]
    if is_path(tables) or isinstance(tables, pd.DataFrame | Mapping):
        return [one_table(tables, name)]
    parts = as_list(tables, name)
    if all(map(is_path, parts)) or any(isinstance(part, pd.DataFrame) for part in parts):
        return [one_table(part, f"{name}[{place}]") for place, part in enumerate(parts)]
    return [one_table(parts, name)]


def as_list(values: object, name: str) -> list[Any]:
    if not isinstance(values, Iterable):
        raise TypeError(f"`{name}` must be a frame, a path or a list, not {type(values).__name__}")
    # A set has no order of its own, and the same seed must give the same result.
    listed = sorted(values) if isinstance(values, set | frozenset) else list(values)
    if not listed:
        raise RelataError(f"`{name}` is empty")
    return listed


def records(rows: list[dict[str, object]], name: str) -> _Input:
    """Rows whose names stand apart, so that no cell can be taken for a header."""
    cells = [{key: cell_text(value) for key, value in row.items()} for row in rows]
    return name, json.dumps(cells, ensure_ascii=False)


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple | np.ndarray):
        return json.dumps([cell_text(part) for part in value], ensure_ascii=False)
    if pd.isna(value):
        return ""
    # One empty cell turns a column of whole numbers into floats.
    if isinstance(value, float | np.floating) and value.is_integer():
        return str(int(value))
    return str(value)


def _frame(frame: pd.DataFrame, name: str) -> _Input:
    named = [level for level in frame.index.names if level is not None and level not in frame]
    if named:
        frame = frame.reset_index(named)
    columns = [column for _, column in frame.items()]
    if any(map(_is_nested, columns)):
        text = frame.convert_dtypes().to_json(orient="records", date_format="iso")
        return name, text
    return name, _headers(frame.columns), [_column(column) for column in columns]


def _is_nested(column: pd.Series[Any]) -> bool:
    """Whether it holds records of its own, as an export in JSON does."""

    def holds_records(cell: object) -> bool:
        return isinstance(cell[0] if isinstance(cell, list) and cell else cell, dict)

    return column.dtype == object and any(
        holds_records(cell) for cell in column.to_numpy() if type(cell) is not str
    )


def _headers(names: pd.Index[Any]) -> list[list[str]]:
    """None for a frame that was given no names, and several for one with levels."""
    if names.equals(pd.RangeIndex(len(names))):
        return []
    rows = (map(cell_text, names.get_level_values(level)) for level in range(names.nlevels))
    return [["" if NAME_OF_BLANK_HEADER.fullmatch(name) else name for name in row] for row in rows]


def _column(column: pd.Series[Any]) -> tuple[list[str], bytes]:
    try:
        places, values = column.factorize()
    except TypeError:  # Cells that are lists cannot be hashed.
        places, values = column.map(cell_text).factorize()
    return [cell_text(value) for value in values.tolist()], places.astype(np.int32).tobytes()
