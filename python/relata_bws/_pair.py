"""Raw text to pairs, and items to tuples."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd

from relata_bws import _native
from relata_bws._inputs import (
    Reading,
    StrPath,
    Table,
    as_list,
    cell_text,
    is_path,
    one_table,
    reading_of,
    records,
    several_tables,
)
from relata_bws._jobs import as_json, finish
from relata_bws._results import frame_of_csv

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from relata_bws._native import _Input


def pair(
    text: Table,
    lang: str,
    count: int,
    *,
    column: str | None = None,
    headline: str | None = None,
    group: str | None = None,
    lines: bool = False,
    wrapped: bool = False,
    min_words: int | None = None,
    max_words: int | None = None,
    no_mask: bool = False,
    levels: str | None = None,
    measure: str = "chars",
    model: StrPath | None = None,
    sample: int | None = None,
    seed: int | None = None,
    encoding: str | None = None,
    unquoted: bool = False,
) -> pd.DataFrame:
    """Cuts text into clean sentences and pairs them, with the columns of `relata pair`.

    A quarter of the pairs fall in each band, and a band that stays short raises a warning.
    `.attrs["notes"]` says which sentences were dropped.

    Args:
        text: A list of documents, a frame with a document in each row, a path, or several paths.
        lang: The language's code, such as `hau`.
        count: How many pairs to make.
        column: A table's column of text, if it has no evident name such as `text`.
        headline: A table's column of headlines.
        group: A table's column of keys. Texts with one key tell the same story.
        lines: Takes each line as one sentence, of no document.
        measure: The estimate of relatedness. `embedding` uses `model`, by default LaBSE.

    Example:
        pairs = relata_bws.pair(news, "hau", 3000, column="text", headline="headline")
    """
    if not isinstance(lang, str):
        raise TypeError(f"`lang` must be a code such as 'hau', not {lang!r}")
    options = {
        "column": column,
        "headline": headline,
        "group": group,
        "lines": lines,
        "wrapped": wrapped,
        "min_words": min_words,
        "max_words": max_words,
        "no_mask": no_mask,
        "levels": levels,
        "measure": measure,
        "model": model,
        "sample": sample,
        "seed": seed,
        "reading": {"encoding": encoding, "unquoted": unquoted},
    }
    tables, is_list = _documents(text)
    if is_list:
        options["column"] = "text"
    reply = finish(_native.pair(tables, lang, as_json({"count": count}), as_json(options)))
    pairs = frame_of_csv(reply.value, {"estimate": float})
    pairs.attrs["notes"] = reply.notes
    return pairs


def _documents(text: Table) -> tuple[list[_Input], bool]:
    """The tables, and whether they were made from a list of documents."""
    if is_path(text) or isinstance(text, pd.DataFrame | Mapping):
        return several_tables(text, "text"), False
    parts = as_list(text, "text")
    is_cell = [pd.api.types.is_scalar(part) for part in parts]
    # Unlike Path.exists, this does not fail on a text that is too long to be a name.
    if all(is_cell) and not any(os.path.exists(str(part)) for part in parts[:1]):  # noqa: PTH110
        return [records([{"text": part} for part in parts], "text")], True
    return several_tables(parts, "text"), False


def tuples(
    items: Table,
    size: int = 4,
    factor: float = 2,
    seed: int | None = None,
    **reading: Unpack[Reading],
) -> pd.DataFrame:
    """Lays items out in balanced tuples: a row for each tuple, and a column for each place.

    With columns `best` and `worst` added, the frame is ready for `score`.

    Args:
        items: A list of texts or of pairs, a frame such as `pair` gives, or a path. The tuples
            hold a list's own values, and a table's ids.
        size: The items in a tuple.
        factor: The tuples for each item, so that an item is shown `size * factor` times.
        seed: The same items and seed give the same tuples. By default 1234.
        reading: `text` and `id` name columns that relata does not know.

    >>> made = tuples(["sun", "fire", "soup", "tea", "rain", "snow", "ice", "frost"])
    >>> made.shape, list(made.columns)
    ((16, 4), ['item1', 'item2', 'item3', 'item4'])
    """
    table, values = _items(items)
    options = {"size": size, "factor": factor, "seed": seed, "reading": reading_of(reading)}
    rows = finish(_native.tuples(table, as_json(options))).value
    if values:
        rows = [[values[item] for item in row] for row in rows]
    return pd.DataFrame(rows, columns=[f"item{place + 1}" for place in range(size)])


def _items(items: Table) -> tuple[_Input, dict[str, Any]]:
    """The table, and for a list the value that goes with each id."""
    if is_path(items) or isinstance(items, pd.DataFrame | Mapping):
        return one_table(items, "items"), {}
    listed = as_list(items, "items")
    if all(isinstance(item, Mapping) for item in listed):
        return one_table(listed, "items"), {}
    if all(map(pd.api.types.is_scalar, listed)):
        by_id = {cell_text(item).strip(): item for item in listed}
        return records([{"item": item} for item in listed], "items"), by_id
    if not all(pd.api.types.is_list_like(item) and len(item) == 2 for item in listed):
        raise TypeError("a list of `items` must hold single texts only, or pairs of texts only")
    by_id = {str(place): tuple(item) for place, item in enumerate(listed)}
    rows = [
        {"id": id_, "sentence1": one, "sentence2": other} for id_, (one, other) in by_id.items()
    ]
    return records(rows, "items"), by_id
