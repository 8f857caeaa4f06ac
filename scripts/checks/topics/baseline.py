"""Baselines on SemRel2024's test sets, as Spearman's correlation with the human scores.

LaBSE is a download of 1.9 GB, and its first run takes about five minutes on two cores. Set
RELATA_SKIP_LABSE=1 to leave out the checks that use it.
"""

import os
from pathlib import Path
from statistics import fmean

from checks.binary import Argument
from checks.context import Context
from checks.semrel import read_pairs
from checks.stats import spearman

LANGUAGES = ("amh", "arb", "arq", "eng", "hau", "hin", "ind")
OVERLAP = (0.633, 0.320, 0.400, 0.670, 0.306, 0.527, 0.553)
CHARS = (0.736, 0.544, 0.586, 0.791, 0.584, 0.697, 0.464)
FINE_TUNED = {"amh": 0.85, "arq": 0.60, "hau": 0.69}

WITHOUT_ENCODER = ("--model", "none")
WITH_LABSE = ("--model", "labse")


def train_file(context: Context, lang: str) -> Path:
    return context.data / "semrel" / lang / f"{lang}_train.csv"


def on_test(context: Context, lang: str, *flags: Argument) -> float:
    test = context.data / "semrel" / lang / f"{lang}_test_with_labels.csv"
    rows = context.relata("baseline", test, "--lang", lang, *flags).rows()
    predicted = {row["pairid"]: float(row["pred_score"]) for row in rows}
    gold = read_pairs(test)
    return spearman([predicted[pair.id] for pair in gold], [pair.score for pair in gold])


def chars(context: Context, lang: str) -> float:
    return on_test(context, lang, "--measure", "chars")


def shown_mean(context: Context, name: str, *flags: Argument) -> float:
    values = [on_test(context, lang, *flags) for lang in LANGUAGES]
    for lang, value in zip(LANGUAGES, values, strict=True):
        context.expect.show(f"{name}: {lang}", value)
    return fmean(values)


def skips_labse(context: Context, name: str) -> bool:
    if skips := bool(os.environ.get("RELATA_SKIP_LABSE")):
        context.expect.show(name, "skipped", "RELATA_SKIP_LABSE is set")
    return skips


def check_overlap(context: Context) -> None:
    for lang, due in zip(LANGUAGES, OVERLAP, strict=True):
        value = on_test(context, lang, "--measure", "overlap")
        context.expect.near(f"overlap: {lang}", value, due, 0.005)


def check_untrained(context: Context) -> None:
    level = shown_mean(context, "chars", "--measure", "chars")
    # The reference is known to three decimals.
    context.expect.at_least("chars: mean", round(level, 3), round(fmean(CHARS), 3))
    best = shown_mean(context, "best", *WITHOUT_ENCODER)
    context.expect.at_least("best: mean above chars", best - level, 0)
    if not skips_labse(context, "best with LaBSE"):
        best = shown_mean(context, "best with LaBSE", *WITH_LABSE)
        context.expect.at_least("best with LaBSE: mean above chars", best - level, 0.025)


def check_trained(context: Context) -> None:
    for lang in FINE_TUNED:
        value = on_test(context, lang, "--train", train_file(context, lang), *WITHOUT_ENCODER)
        context.expect.show(f"trained: {lang}", value)
    if skips_labse(context, "trained with LaBSE"):
        return
    for lang, aim in FINE_TUNED.items():
        value = on_test(context, lang, "--train", train_file(context, lang), *WITH_LABSE)
        context.expect.aim(f"trained with LaBSE: {lang}", value, aim)
        gain = value - chars(context, lang)
        context.expect.at_least(f"trained with LaBSE: {lang}, above chars", gain, 0.001)


def check_cross_lingual(context: Context) -> None:
    if skips_labse(context, "trained on Spanish with LaBSE"):
        return
    for lang in LANGUAGES:
        value = on_test(context, lang, "--train", train_file(context, "esp"), *WITH_LABSE)
        context.expect.show(f"trained on Spanish with LaBSE: {lang}", value)
