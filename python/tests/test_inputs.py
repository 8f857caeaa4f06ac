"""Frames and lists as people have them, and what is said of bad ones."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import relata_bws
from relata_bws import RelataError, SetAsideWarning

EXPECTED = {"fire": 0.75, "sun": 0.75, "soup": 0.5, "ice": 0.0}


def scores_of(answers: Any, **layout: Any) -> dict[str, float]:
    scores = relata_bws.score(answers, **layout)
    return dict(zip(scores["item"], scores["score"], strict=True))


def test_one_table_in_many_shapes(answers: pd.DataFrame) -> None:
    shown = answers.iloc[:, :4].to_numpy().tolist()
    for shape in (
        answers.astype("category"),
        answers.set_index("item1"),
        answers.set_axis([7, 7]),
        answers.assign(best=[1.0, 3.0], worst=[4, 1]),
        answers.to_dict("records"),
        answers.to_dict("list"),
        [list(answers.columns), *answers.to_numpy().tolist()],
        [answers.head(1), answers.tail(1)],
        answers[["best", "worst"]].assign(items=pd.Series(shown)),
    ):
        assert scores_of(shape) == EXPECTED


def test_a_row_for_each_item_shown() -> None:
    long = pd.DataFrame({"id": 1, "block": 1, "issue": list("abcd"), "value": [0, 1, -1, 0]})
    assert scores_of(long) == {"b": 1, "a": 0.5, "d": 0.5, "c": 0}


def test_texts_that_look_like_something_else_stay_text(answers: pd.DataFrame) -> None:
    odd = {"sun": "NA", "fire": "007", "soup": '=a,"b"\nc', "ice": "ọmọ"}
    assert scores_of(answers.replace(odd)) == {odd[item]: EXPECTED[item] for item in odd}


@pytest.mark.parametrize(
    "items",
    [
        ["word", "item", "id", "score", "text", "a, b", "NA", "007"],
        list(range(8)),
        [(f"The first {n}.", f"The second {n}.") for n in range(8)],
    ],
)
def test_tuples_hold_a_lists_own_values_and_can_be_scored(items: list[Any]) -> None:
    made = relata_bws.tuples(items)
    assert made.stack().value_counts().to_dict() == dict.fromkeys(items, 8)
    judged = made.assign(best=made["item1"], worst=made["item2"])
    assert relata_bws.score(judged, choices="items")["shown"].tolist() == [8] * 8


def test_columns_that_relata_does_not_know_can_be_named(demo: Path) -> None:
    pairs = relata_bws.Study(demo).scores("eng")[["item", "sentence1", "sentence2", "score"]]
    odd = pairs.set_axis(["key", "west", "east", "closeness"], axis=1)
    made = relata_bws.tuples(odd, text=["west", "east"], id=1)
    assert_frame_equal(made, relata_bws.tuples(pairs))
    parts = relata_bws.split(odd, "eng", text=(2, 3), id="key", score="closeness")
    assert_frame_equal(parts.test, relata_bws.split(pairs, "eng").test)
    found = relata_bws.evaluate(-pairs["score"], odd, text=(2, 3), id="key", score="closeness")
    assert found.spearman == pytest.approx(-1)


def test_a_list_of_documents(demo: Path) -> None:
    news = pd.read_csv(demo / "corpus/eng.tsv", sep="\t")
    pairs = relata_bws.pair(news["text"].tolist(), "eng", 8)
    assert_frame_equal(pairs, relata_bws.pair(news[["text"]], "eng", 8))
    with pytest.warns(relata_bws.RelataWarning, match="band is .* short"):
        relata_bws.pair(news["text"], "eng", 2000)


def test_rows_set_aside_warn_and_come_with_the_result(answers: pd.DataFrame) -> None:
    answers.loc[2] = ["sun", "fire", "soup", "ice", "moon", "ice"]
    with pytest.warns(SetAsideWarning, match="answers:4: .*moon") as caught:
        scores = relata_bws.score(answers)
    assert caught[0].filename == __file__
    assert [row["row"] for row in scores.attrs["set_aside"]] == [4]
    assert len(pd.concat([scores, scores])) == 8
    with pytest.warns(SetAsideWarning):
        assert relata_bws.reliability(answers).set_aside["row"].tolist() == [4]


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda answers: relata_bws.score(answers.set_axis(list("uvwxyz"), axis=1)), "`items"),
        (lambda answers: scores_of(answers, method="best"), "`method`.*counting, model"),
        (lambda answers: scores_of(answers, choices="all"), "`choices`.*places"),
        (lambda answers: relata_bws.score(answers, encoding="old"), "`encoding`"),
        (lambda answers: relata_bws.score(answers.head(0)), "answers"),
        (lambda answers: relata_bws.score("nowhere.csv"), "no such file"),
        (lambda answers: relata_bws.reliability(answers, trials=0), "`trials`"),
        (lambda answers: relata_bws.reliability(answers, seed=-1), "`seed`.*whole number"),
        (lambda answers: relata_bws.reliability(answers.assign(lang=["eng", "hau"])), "`lang`"),
        (lambda answers: relata_bws.report(answers, target=2), "`target`"),
        (lambda answers: relata_bws.split(relata_bws.score(answers)), "`lang`"),
        (lambda answers: relata_bws.tuples(["sun", "ice"]), "at least 4"),
        (lambda answers: relata_bws.pair(["Some text."], "eng", 0), "`count`"),
        (lambda answers: relata_bws.evaluate([1, 2], [1, 2, 3]), "`gold` has 3"),
    ],
)
def test_errors_name_arguments(
    answers: pd.DataFrame, call: Callable[[pd.DataFrame], object], named: str
) -> None:
    with pytest.raises(RelataError, match=named) as caught:
        call(answers)
    assert not re.search(r"--\w", str(caught.value))


def test_an_unknown_argument_is_a_type_error(answers: pd.DataFrame) -> None:
    with pytest.raises(TypeError, match="annotater"):
        scores_of(answers, annotater="who")


def test_the_frames_of_a_workbook_and_a_frame_that_was_added_twice(answers: pd.DataFrame) -> None:
    assert scores_of({"ada": answers.head(1), "bo": answers.tail(1)}) == EXPECTED
    with pytest.warns(relata_bws.RelataWarning, match="added twice"):
        relata_bws.score(pd.concat([answers] * 20))


def test_a_review_without_names_has_its_columns_and_says_so(answers: pd.DataFrame) -> None:
    review = relata_bws.review(answers)
    assert review.annotators.query("flagged").empty and review.faults["kind"].empty
    assert "name no annotators" in repr(review)


def test_predictions_in_another_order_than_their_index_are_refused() -> None:
    gold = pd.Series([0.1, 0.5, 0.9, 0.3])
    assert relata_bws.evaluate(gold.to_frame().to_numpy(), gold).spearman == 1
    with pytest.raises(RelataError, match="another order"):
        relata_bws.evaluate(gold.sort_values(), gold)


def test_a_text_in_place_of_a_path_gets_a_short_error() -> None:
    with pytest.raises(RelataError, match=r"^`text` is a string, and so a path; give texts"):
        relata_bws.pair("The rains came early. " * 100, "eng", 20)


def test_a_split_takes_documents_and_languages_from_the_pairs() -> None:
    def pairs_in(lang: str) -> pd.DataFrame:
        rows = [
            (f"{lang}-abcdef{n:04}", f"Boat {lang}{n}.", f"Market {lang}{n}.", n // 2, n // 2)
            for n in range(40)
        ]
        columns = ["id", "sentence1", "sentence2", "document1", "document2"]
        return pd.DataFrame(rows, columns=columns)

    pairs = pairs_in("fra")
    scores = pairs[["sentence1", "sentence2"]].assign(score=pairs.index / 40)
    assert relata_bws.split(scores, "fra").group == "sentence"
    parts = relata_bws.split([scores, pairs], "fra")
    assert parts.group == "document"
    assert parts.key.groupby("document1")["side"].nunique().max() == 1

    both = pd.concat([pairs, pairs_in("swa")], ignore_index=True)
    key = relata_bws.split(both.assign(score=both.index / 80), "swa").key
    assert len(key) == 40 and key["id"].str.startswith("swa-").all()
    with pytest.raises(RelataError, match="in a release already"):
        relata_bws.split(key, "swa")
