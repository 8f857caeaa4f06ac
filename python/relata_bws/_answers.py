"""What all steps that read judgments share."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypedDict

import pandas as pd

from relata_bws._errors import RelataError, SetAsideWarning, warn
from relata_bws._inputs import (
    StrPath,
    Table,
    is_path,
    is_study,
    reading_of,
    refuse_unknown,
    several_tables,
)
from relata_bws._jobs import as_json, finish

if TYPE_CHECKING:
    from relata_bws._native import Job, _Answers

ROWS_IN_A_WARNING = 3
FEWEST_DOUBLED = 20


class Layout(TypedDict, total=False):
    """How to read judgments where the table itself leaves it open, as the command's flags do."""

    lang: str | None
    items: Sequence[str] | str
    best: str
    worst: str
    annotator: str
    question: str
    design: StrPath
    source: str
    choices: Literal["items", "places", "places-from-zero"]
    every_row: bool
    person_per_file: bool
    newer: Sequence[StrPath]
    encoding: str
    unquoted: bool


def source_of(answers: Table, layout: Mapping[str, object], **columns: object) -> _Answers:
    """A study, by itself or by its folder, or else tables."""
    refuse_unknown(layout, Layout.__annotations__)
    options = dict(layout)
    of_files = {name: options.pop(name, None) for name in ("encoding", "unquoted")}
    options["reading"] = reading_of({**of_files, **columns})
    if is_path(newer := options.get("newer")):
        options["newer"] = [newer]
    if isinstance(items := options.get("items"), str):
        options["items"] = items.split(",")
    tables = several_tables(answers, "answers")
    if len(tables) == 1 and is_study(tables[0]):
        return str(tables[0]), [], as_json(options)
    if any(map(is_study, tables)):
        raise RelataError("a study cannot be mixed with other answers; `relata import` adds them")
    if isinstance(answers, pd.DataFrame) and _is_doubled(answers):
        warn("the second half of `answers` repeats the first, and both count; was it added twice?")
    return None, tables, as_json(options)


def _is_doubled(frame: pd.DataFrame) -> bool:
    half = len(frame) // 2

    def repeats(rows: int) -> bool:
        first, second = (frame.iloc[start : start + rows] for start in (0, half))
        return first.reset_index(drop=True).equals(second.reset_index(drop=True))

    # One row is compared first, which settles it at no cost for nearly every frame.
    return half >= FEWEST_DOUBLED and repeats(1) and repeats(half)


def finish_reading(job: Job) -> tuple[Any, list[dict[str, Any]]]:
    """The step's result, and the rows set aside, of which it warns."""
    value, set_aside = finish(job).value
    if set_aside:
        rows = [f"\n  {row['file']}:{row['row']}: {row['reason']}" for row in set_aside]
        how_many = "1 row was" if len(rows) == 1 else f"{len(rows):,} rows were"
        listed = "".join(rows[:ROWS_IN_A_WARNING])
        warn(f"{how_many} set aside; see the result's `set_aside`.{listed}", SetAsideWarning)
    return value, set_aside


def only_language(results: list[tuple[str | None, dict[str, Any]]]) -> dict[str, Any]:
    if len(results) != 1:
        languages = ", ".join(lang or "und" for lang, _ in results)
        raise RelataError(f"figures hold within a language; give `lang` one of {languages}")
    return results[0][1]
