//! One function for each step of the API. Each starts a [`Job`] whose result is JSON.

use std::io;
use std::path::PathBuf;

use pyo3::prelude::*;
use relata::{Data, Item, ItemText, Judgments, ScoreOptions, Study};
use serde_json::{Value, json};

use crate::arguments::{Answers, Input, all_data, parse};
use crate::job::{Failure, Job};

#[pyfunction]
pub(crate) fn pair(text: Vec<Input>, lang: String, count: String, options: String) -> Job {
    #[derive(serde::Deserialize)]
    struct Wanted {
        count: usize,
    }
    Job::start(move |observer| {
        let (Wanted { count }, options) = (parse(&count)?, parse(&options)?);
        let options = relata::PairOptions {
            observer,
            ..options
        };
        let pairs = relata::pair(&all_data(text), &lang, count, &options)?;
        Ok(written(|csv| relata::write_pairs(csv, &pairs))?.into())
    })
}

#[pyfunction]
pub(crate) fn tuples(items: Input, options: String) -> Job {
    Job::start(move |observer| {
        let options = relata::TupleOptions {
            observer,
            ..parse(&options)?
        };
        Ok(relata::tuples(&items.into(), &options)?.into())
    })
}

#[pyfunction]
pub(crate) fn judgments(answers: Answers) -> Job {
    Job::start(move |observer| {
        let judgments = answers.source(&observer)?.read()?;
        let rows = judgments.iter().map(|one| {
            json!({
                "items": one.items, "best": one.best, "worst": one.worst,
                "annotator": one.annotator, "lang": one.lang, "seconds": one.seconds,
                "counts": one.counts,
            })
        });
        Ok(with_set_aside(rows.collect(), &judgments))
    })
}

#[pyfunction]
pub(crate) fn score(answers: Answers, method: Option<String>, scale: String) -> Job {
    Job::start(move |observer| {
        let options = ScoreOptions::named(method.as_deref(), Some(&scale))?;
        let judgments = answers.source(&observer)?.read()?;
        observer.progress().start("Scoring", None);
        let scores = relata::score(&judgments, &options);
        let notes: Vec<_> = scores.iter().map(|one| (&one.lang, &one.notes)).collect();
        let csv = written(|csv| relata::write_scores(csv, &scores))?;
        Ok(with_set_aside(json!([csv, notes]), &judgments))
    })
}

#[pyfunction]
pub(crate) fn reliability(answers: Answers, options: String) -> Job {
    Job::start(move |observer| {
        let judgments = answers.source(&observer)?.read()?;
        let options = relata::ReliabilityOptions {
            observer,
            ..parse(&options)?
        };
        let found = relata::reliability(&judgments, &options)?.into_iter();
        let found = found.map(|one| json!([one.lang, one.json]));
        Ok(with_set_aside(found.collect(), &judgments))
    })
}

#[pyfunction]
pub(crate) fn review(answers: Answers, options: String) -> Job {
    Job::start(move |observer| {
        let source = answers.source(&observer)?;
        let options = relata::ReviewOptions {
            observer,
            ..parse(&options)?
        };
        let by_language = |reviews: Vec<relata::Review>| -> Value {
            (reviews.into_iter().map(|one| json!([one.lang, one.json]))).collect()
        };
        if let Some(found) = relata::review_datasets(&source.tables, &source.options, &options)? {
            return Ok(json!([by_language(found), []]));
        }
        let judgments = source.read()?;
        let found = relata::review(&judgments, &options)?;
        Ok(with_set_aside(by_language(found), &judgments))
    })
}

#[pyfunction]
pub(crate) fn report(answers: Answers, options: String) -> Job {
    Job::start(move |observer| {
        let judgments = answers.source(&observer)?.read()?;
        let options = relata::ReportOptions {
            observer,
            ..parse(&options)?
        };
        let report = relata::report(&judgments, &options)?;
        let fields = json!({
            "html": report.html, "markdown_table": report.markdown_table,
            "latex_table": report.latex_table, "languages": report.languages,
        });
        Ok(with_set_aside(fields, &judgments))
    })
}

#[pyfunction]
pub(crate) fn split(scores: Vec<Input>, options: String) -> Job {
    Job::start(move |observer| {
        let options = relata::SplitOptions {
            observer,
            ..parse(&options)?
        };
        let (mut released, mut omitted) = (Vec::new(), Vec::new());
        for relata::Split {
            lang,
            group,
            items,
            omitted: left_out,
            ..
        } in relata::split(&all_data(scores), &options)?
        {
            released.extend(items.iter().map(|one| {
                let more = json!({
                    "score": one.score, "lang": lang, "side": one.side,
                    "released_id": one.released_id, "group": group,
                });
                record(&one.item, more)
            }));
            let with_reason =
                |(item, why): &(Item, String)| record(item, json!({ "lang": lang, "reason": why }));
            omitted.extend(left_out.iter().map(with_reason));
        }
        Ok(json!([released, omitted]))
    })
}

#[pyfunction]
pub(crate) fn evaluate(
    predictions: Input,
    gold: Input,
    compare: Option<Input>,
    options: String,
) -> Job {
    Job::start(move |observer| {
        let compare = compare.map(Data::from);
        let options = relata::EvaluateOptions {
            observer,
            compare,
            ..parse(&options)?
        };
        Ok(relata::evaluate(&predictions.into(), &gold.into(), &options)?.json)
    })
}

#[pyfunction]
pub(crate) fn read_dataset(dataset: Input, reading: String) -> Job {
    Job::start(move |_| {
        let rows = relata::read_dataset(&dataset.into(), &parse(&reading)?)?.into_iter();
        let rows =
            rows.map(|row| record(&row.item, json!({ "score": row.score, "lang": row.lang })));
        Ok(rows.collect())
    })
}

/// The study's own folder, and its languages.
#[pyfunction]
pub(crate) fn study_outline(folder: PathBuf) -> Job {
    Job::start(move |_| {
        let study = Study::open(folder)?;
        Ok(json!([
            study.folder().to_string_lossy(),
            study.languages()?
        ]))
    })
}

#[pyfunction]
pub(crate) fn study_items(folder: PathBuf, lang: String) -> Job {
    Job::start(move |_| {
        let items = Study::open(folder)?.items(&lang)?;
        Ok(items.iter().map(|item| record(item, json!({}))).collect())
    })
}

#[pyfunction]
pub(crate) fn study_annotators(folder: PathBuf, lang: String) -> Job {
    Job::start(move |_| Ok(Study::open(folder)?.annotators(&lang)?.into()))
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    Ok(String::from_utf8(bytes)?)
}

fn with_set_aside(result: Value, judgments: &Judgments) -> Value {
    let rows = judgments.set_aside().iter().map(
        |row| json!({ "file": row.file, "row": row.row, "reason": row.reason, "raw": row.raw }),
    );
    Value::Array(vec![result, rows.collect()])
}

/// What is known of an item, followed by the fields of `more`.
fn record(item: &Item, more: Value) -> Value {
    let mut record = match &item.text {
        ItemText::Single(text) => json!({ "id": item.id, "text": text }),
        ItemText::Pair(first, second) => {
            json!({ "id": item.id, "sentence1": first, "sentence2": second })
        }
    };
    let [first, second] =
        (item.document_labels()).map(|label| Some(label).filter(|label| !label.is_empty()));
    let known = json!({
        "band": item.band, "heuristic": item.heuristic, "estimate": item.estimate,
        "side": item.side, "dropped": item.dropped, "document1": first, "document2": second,
    });
    let known = known.as_object().into_iter().flatten();
    let known = known.filter(|(_, value)| !value.is_null());
    for (name, value) in known.chain(more.as_object().into_iter().flatten()) {
        record[name] = value.clone();
    }
    record
}
