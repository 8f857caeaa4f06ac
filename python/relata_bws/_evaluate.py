"""A system's predictions against people's scores."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from relata_bws import _native
from relata_bws._datasets import read_rows
from relata_bws._errors import RelataError
from relata_bws._inputs import Reading, Table, as_list, is_path, one_table, reading_of
from relata_bws._jobs import as_json, finish
from relata_bws._results import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Interval(Result):
    """Holds 95% of the resamples."""

    low: float
    high: float


class System(Result):
    """A correlation is `None` where either side is constant."""

    file: str
    spearman: float | None
    pearson: float | None
    spearman_interval: Interval | None
    pearson_interval: Interval | None
    missing: list[str]
    extra: list[str]
    recall: pd.DataFrame
    """Only with `recall=True`."""


class Difference(Interval):
    difference: float
    p: float


class Comparison(Result):
    """The first system less the second."""

    other: System
    spearman: Difference | None
    pearson: Difference | None


class Bootstrap(Result):
    resamples: int
    seed: int


class Evaluation(System):
    """How a system did, with the keys of `relata evaluate --json`."""

    pairs: int
    unscored: list[str]
    related_from: float | None = None
    comparison: Comparison | None = None
    bootstrap: Bootstrap


def evaluate(
    predictions: Table,
    gold: Table,
    *,
    compare: Table | None = None,
    lang: str | None = None,
    partial: bool = False,
    recall: bool = False,
    related_from: float | None = None,
    resamples: int | None = None,
    seed: int | None = None,
    **reading: Unpack[Reading],
) -> Evaluation:
    """Correlates a system's predictions with people's scores, with 95% intervals.

    Args:
        predictions: A table of `PairID` and `Pred_Score`, a dict from ids to numbers, or plain
            numbers in the order of the gold rows.
        gold: A dataset, or scores in any of those forms.
        compare: A second system's predictions, to test the difference from.
        partial: Leaves out the pairs that lack a prediction, in place of refusing.
        recall: Counts the unrelated pairs that are returned at each level of recall.
        reading: `text`, `id` and `score` name gold columns that relata does not know.

    >>> evaluate([0.9, 0.4, 0.5, 0.1], [1.0, 0.7, 0.3, 0.0]).spearman
    0.8
    """
    read_by = reading_of(reading)
    for name, scores in (("predictions", predictions), ("compare", compare)):
        _refuse_other_order(scores, gold, name)
    gold = _with_ids(gold, "gold", "Score", None)

    def of_system(scores: Table, name: str) -> Any:
        return one_table(_with_ids(scores, name, "Pred_Score", (gold, read_by)), name)

    options = {
        "lang": lang,
        "partial": partial,
        "recall": recall,
        "related_from": related_from,
        "resamples": resamples,
        "seed": seed,
        "reading": read_by,
    }
    system = of_system(predictions, "predictions")
    rival = None if compare is None else of_system(compare, "compare")
    job = _native.evaluate(system, one_table(gold, "gold"), rival, as_json(options))
    return Evaluation(finish(job).value)


def _refuse_other_order(scores: Table | None, gold: Table, name: str) -> None:
    """Numbered rows could be meant by their order or by their index, so the two must agree."""
    if not isinstance(scores, pd.Series) or not isinstance(gold, pd.Series | pd.DataFrame):
        return
    ours, theirs = scores.index, gold.index
    is_numbered = ours.name is None and ours.dtype.kind == "i"
    if is_numbered and not ours.equals(theirs) and set(ours) == set(theirs):
        raise RelataError(
            f"`{name}` has the index of `gold` in another order; give `{name}.reindex(gold.index)` "
            f"to match rows by index, or `{name}.to_numpy()` to match them by order"
        )


def _with_ids(
    scores: Table, name: str, column: str, gold: tuple[Table, dict[str, object]] | None
) -> Table:
    """A table as it is, and any other scores as a table. Plain numbers take the gold's ids."""
    if is_path(scores) or isinstance(scores, pd.DataFrame):
        return scores
    if isinstance(scores, pd.Series) and (scores.index.name or scores.index.dtype.kind != "i"):
        return pd.DataFrame({"PairID": scores.index, column: scores.to_numpy()})
    if isinstance(scores, Mapping):
        return pd.DataFrame({"PairID": list(scores), column: list(scores.values())})
    if hasattr(scores, "__array__"):
        array = np.asarray(scores)
        scores = array[:, 0] if array.shape[1:] == (1,) else array
    values = as_list(scores, name)
    if not all(map(pd.api.types.is_scalar, values)):
        return values
    ids = list(range(len(values))) if gold is None else _ids(*gold)
    if len(ids) != len(values):
        raise RelataError(f"`{name}` has {len(values)} numbers, and `gold` has {len(ids)} rows")
    return pd.DataFrame({"PairID": ids, column: values})


def _ids(gold: Table, reading: dict[str, object]) -> list[Any]:
    if isinstance(gold, pd.DataFrame) and list(gold) == ["PairID", "Score"]:
        return gold["PairID"].tolist()
    return [row["id"] for row in read_rows(gold, "gold", **reading)]
