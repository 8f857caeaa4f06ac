"""How good the judgments are: their reliability, a review, and the report."""

from __future__ import annotations

import html
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import pandas as pd

from relata_bws import _native
from relata_bws._answers import Layout, finish_reading, only_language, source_of
from relata_bws._errors import RelataError
from relata_bws._inputs import StrPath, Table
from relata_bws._jobs import as_json
from relata_bws._results import Result
from relata_bws._score import Method

if TYPE_CHECKING:
    from typing_extensions import Unpack


class OfJudgments(Result):
    set_aside: pd.DataFrame
    """The rows that could not count: `file`, `row`, `reason` and `raw`."""


Kind = TypeVar("Kind", bound=OfJudgments)

COLUMNS_WITHOUT_ROWS: dict[str, dict[str, type]] = {
    "annotators": {"id": str, "source": str, "judgments": int, "flagged": bool, "flags": object},
    "faults": {"kind": str, "detail": str, "id": str, "text": object},
}


def _result(kind: type[Kind], fields: dict[str, Any], set_aside: list[dict[str, Any]]) -> Kind:
    result = kind(fields)
    for name, columns in COLUMNS_WITHOUT_ROWS.items():
        if fields.get(name) == []:
            setattr(result, name, pd.DataFrame(columns=list(columns)).astype(columns))
    result.set_aside = pd.DataFrame(set_aside, columns=["file", "row", "reason", "raw"])
    return result


def _figure(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.3f}"


def _flag_lines(annotators: pd.DataFrame) -> list[str]:
    if annotators.empty:
        return ["The judgments name no annotators, so none could be checked."]
    lines = [
        f"{who['id']} is flagged and still counts: {'; '.join(f['reason'] for f in who['flags'])}"
        for _, who in annotators.iterrows()
        if who["flagged"] and pd.isna(who["excluded"])
    ]
    return lines or ["Nobody who counts is flagged."]


class Spread(Result):
    mean: float
    sd: float
    min: float
    max: float


class OverTrials(Result):
    spearman: Spread
    pearson: Spread
    trials: int
    items_compared: float


class Halves(Result):
    """The mean correlation between the scores of two halves, or `None` where it is undefined."""

    spearman: float | None
    pearson: float | None
    over_trials: OverTrials | None
    rounds: str


class ModelReliability(Result):
    reliability: float
    spread: float
    converged: bool
    weighted: bool


class Reliability(OfJudgments):
    """How well the scores would repeat, with the keys of `relata reliability --json`."""

    items: int
    tuples: int
    judgments: int
    adaptive_judgments: int
    tuples_judged_twice: int
    split_half: Halves
    """With each tuple's judgments dealt into halves. This is the figure that papers report."""
    tuple_split: Halves
    """With whole tuples dealt into halves, which flatters the scores less."""
    model: ModelReliability | None
    annotators: pd.DataFrame
    method: str
    trials: int
    seed: int
    version: str

    def __repr__(self) -> str:
        lines = [
            f"{self.items:,} items, {self.tuples:,} tuples, {self.judgments:,} judgments",
            f"split_half.spearman  {_figure(self.split_half.spearman)}",
            f"tuple_split.spearman {_figure(self.tuple_split.spearman)}",
        ]
        if self.model:
            lines.append(f"model.reliability    {_figure(self.model.reliability)}")
        return "\n".join(lines + _flag_lines(self.annotators))


def reliability(
    answers: Table,
    *,
    trials: int = 100,
    seed: int | None = None,
    model: bool = False,
    method: Method | None = None,
    **layout: Unpack[Layout],
) -> Reliability:
    """Measures how well one language's scores would repeat.

    Args:
        answers: As for `score`.
        trials: How many random halvings to average.
        seed: By default the study's, or 1234.
        model: Gives the model's figure even where the scores are counted.
        method: Gives the figure of this method's scores, beside those of the halves.

    Example:
        relata_bws.reliability("answers.csv").split_half.spearman
    """
    options = as_json({"trials": trials, "seed": seed, "model": model, "method": method})
    found, set_aside = finish_reading(_native.reliability(source_of(answers, layout), options))
    return _result(Reliability, only_language(found), set_aside)


class ReliabilityFigures(Result):
    judgments: int
    split_half: float | None
    tuple_split: float | None
    model: float | None


class Review(OfJudgments):
    """What needs a look, with the keys of `relata review --json`. Its lists are frames."""

    lang: str | None
    items: int
    has_pairs: bool
    judgments: int
    annotators: pd.DataFrame
    annotators_opposed: bool
    reliability: ReliabilityFigures | None
    reliability_without_flagged: ReliabilityFigures | None
    questioned: bool
    overlap: pd.DataFrame
    shared_sentences: pd.DataFrame
    audit: Any
    faults: pd.DataFrame
    disputed_tuples: pd.DataFrame
    far_from_estimate: pd.DataFrame
    top: pd.DataFrame
    middle: pd.DataFrame
    bottom: pd.DataFrame
    dropped: pd.DataFrame
    still_standing: pd.DataFrame
    likely_names: pd.DataFrame
    comments: pd.DataFrame
    note: str

    def __repr__(self) -> str:
        lines = [f"{self.items:,} items, {self.judgments:,} judgments"]
        if self.judgments:
            lines += _flag_lines(self.annotators)
        if self.annotators_opposed:
            lines.append("The annotators answer in opposite ways.")
        if self.questioned:
            lines.append("The scores run against word overlap.")
        sizes = ((k, len(v)) for k, v in vars(self).items() if isinstance(v, pd.DataFrame))
        lines.append("Frames: " + ", ".join(f"{name} ({rows})" for name, rows in sizes if rows))
        return "\n".join(lines)


def review(
    answers: Table,
    *,
    show: int = 10,
    offensive: Iterable[str] = (),
    text: str | int | Sequence[str | int] | None = None,
    id: str | int | None = None,
    score: str | int | None = None,
    **layout: Unpack[Layout],
) -> Review:
    """Finds the annotators and items of one language that need a look.

    Args:
        answers: As for `score`. Given scored datasets, such as train and test, it finds the
            sentences that they share.
        show: The length of each ranked list.
        offensive: Your own offensive words and phrases.
        text: With `id` and `score`, names a dataset's columns that relata does not know.

    Example:
        relata_bws.review("answers.csv", lang="hau").annotators.query("flagged")
    """
    words = offensive if isinstance(offensive, str) else list(offensive)
    options = as_json({"show": show, "offensive": words})
    source = source_of(answers, layout, text=text, id=id, score=score)
    found, set_aside = finish_reading(_native.review(source, options))
    return _result(Review, only_language(found), set_aside)


class Report(OfJudgments):
    """The report. A notebook shows it when it is the last value of a cell."""

    html: str
    markdown_table: str
    latex_table: str
    languages: pd.DataFrame
    """A row for each language, with the keys of `relata report --json`, such as `methods`."""

    def save(self, path: StrPath) -> None:
        """Writes the page, which needs no network, to a file whose name ends in `.html`."""
        if Path(path).suffix.lower() not in (".html", ".htm"):
            raise RelataError(f"{path} might be one of your tables; give a name ending in .html")
        Path(path).expanduser().write_bytes(f"{self.html}\n".encode())

    def __repr__(self) -> str:
        return self.markdown_table

    def _repr_html_(self) -> str:
        # A frame of its own keeps the page's styles away from the notebook's.
        style = "width: 100%; height: 40em; border: 0; background: white"
        page = html.escape(self.html)
        return f'<iframe title="relata report" sandbox style="{style}" srcdoc="{page}"></iframe>'


def report(
    answers: Table,
    *,
    method: Method | None = None,
    target: float = 0.85,
    name_annotators: bool = False,
    seed: int | None = None,
    **layout: Unpack[Layout],
) -> Report:
    """Makes the page for co-authors and reviewers, on all languages.

    Args:
        answers: As for `score`.
        target: The reliability that the forecast aims at.
        name_annotators: Shows the annotators' names in place of pseudonyms.

    Example:
        relata_bws.report(relata_bws.Study("hausa")).save("report.html")
    """
    options = {"method": method, "target": target, "name_annotators": name_annotators, "seed": seed}
    job = _native.report(source_of(answers, layout), as_json(options))
    return _result(Report, *finish_reading(job))
