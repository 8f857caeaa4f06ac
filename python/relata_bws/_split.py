"""Scored items to train, dev and test sets."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from relata_bws import _native
from relata_bws._errors import RelataError
from relata_bws._inputs import Reading, StrPath, Table, is_study, reading_of, several_tables
from relata_bws._jobs import as_json, finish

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, repr=False, eq=False)
class Split:
    """Three sets that share no sentence, under new ids that hint at neither band nor score."""

    train: pd.DataFrame
    dev: pd.DataFrame
    test: pd.DataFrame
    key: pd.DataFrame
    """Each item under its old `id`, with its `released_id` and `side`. It is not for publishing."""
    omitted: pd.DataFrame
    """The items that are on no side, each with the `reason`."""
    group: str
    """`document` if no two sets share a document. It is `sentence` if the documents are unknown, or
    tie too many pairs together."""

    def __repr__(self) -> str:
        names = ("train", "dev", "test", "omitted")
        sizes = ", ".join(f"{name}=<{len(getattr(self, name))} rows>" for name in names)
        return f"Split({sizes}, group={self.group!r})"


def split(
    scores: Table,
    lang: str | None = None,
    *,
    output: StrPath | None = None,
    ratios: Sequence[float] | None = None,
    group: str | None = None,
    drop_bridges: bool = False,
    shared_task: bool = False,
    mask: Sequence[str] = (),
    details: bool = False,
    force: bool = False,
    seed: int | None = None,
    **reading: Unpack[Reading],
) -> Split:
    """Deals scored items into train, dev and test, as `relata split` does.

    Args:
        scores: What `score` gives, a dataset, or several of these. Add the table that `pair` made,
            as in `[scores, pairs]`: it has the sentences of each id, and their documents.
        lang: The language of rows that name none, and the only one that is kept.
        output: The folder to write the release to, with its Parquet files and dataset card.
        ratios: The sizes of train, dev and test in percent, by default `(70, 10, 20)`.
        drop_bridges: Drops the pairs that tie too many others together, if need be.
        shared_task: Writes `public`, which gives away no dev or test score, and `organisers`.
        mask: Names of people to replace by `[NAME]`.
        details: Also writes each pair's band, heuristic and estimate beside the sets.
        force: Replaces the release in `output` although it was edited, or split otherwise.
        reading: `text`, `id` and `score` name columns that relata does not know.

    Example:
        parts = relata_bws.split([scores, pairs], "hau", output="release")
    """
    if not isinstance(lang, str | None):
        raise TypeError("`lang` must be a code; give several tables as a list: `[scores, pairs]`")
    if isinstance(scores, pd.DataFrame) and "side" in scores and scores["side"].notna().any():
        raise RelataError(
            "these scores are in a release already, and another split would mix its sets; "
            "select them by `side`, or drop that column to split afresh"
        )
    options = {
        "lang": lang,
        "output": output and Path(output).expanduser(),
        "ratios": ratios,
        "group": group,
        "drop_bridges": drop_bridges,
        "shared_task": shared_task,
        "mask": [mask] if isinstance(mask, str) else list(mask),
        "details": details,
        "force": force,
        "seed": seed,
        "reading": reading_of(reading),
    }
    tables = several_tables(scores, "scores")
    if any(map(is_study, tables)):
        raise RelataError("run `relata split` in the study's folder, which remembers the split")
    released, omitted = finish(_native.split(tables, as_json(options))).value
    key = pd.DataFrame(released)
    group = "document" if set(key.pop("group")) == {"document"} else "sentence"
    shown = [name for name in ("sentence1", "sentence2", "text", "score", "lang") if name in key]
    public = key[["released_id", *shown]].rename(columns={"released_id": "id"})
    train, dev, test = (
        public[key["side"] == side].reset_index(drop=True) for side in ("train", "dev", "test")
    )
    return Split(train, dev, test, key, pd.DataFrame(omitted or {"id": [], "reason": []}), group)
