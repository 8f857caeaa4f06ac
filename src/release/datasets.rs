//! Releases from scored datasets, one for each language.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::error::ReleaseError;
use super::prepared::{Release, SplitRequest};
use super::split::{Candidate, SplitOptions};
use crate::domain::{Item, ItemKey, ItemText, Progress};
use crate::language::{Language, LanguageUnnamed, grouped};
use crate::review::{Masking, TextEdits};
use crate::table::Data;
use crate::table::{Dataset, DatasetRow, ReadOptions, dataset_of, open_together};

/// Splits scored files: the rows in `lang`, or each language that the rows name.
pub(crate) fn from_files(
    given: &[Data],
    lang: Option<&str>,
    reading: &ReadOptions,
    request: &SplitRequest,
    progress: &dyn Progress,
) -> Result<Vec<Release>, ReleaseError> {
    progress.start("Reading scores", None);
    let datasets: Vec<Dataset> =
        (open_together(given, reading)?.iter().map(dataset_of)).try_collect()?;
    for dataset in &datasets {
        progress.note(&dataset.account);
    }
    let options = request.over(&SplitOptions::default());
    let edits = TextEdits {
        masked_names: request.masked_names.clone(),
        ..TextEdits::default()
    };
    candidates_by_language(datasets, lang)?
        .into_iter()
        .map(|(code, mut candidates)| {
            let language = Language::load(&code, None)?;
            if !edits.masked_names.is_empty() {
                let items = candidates.iter().map(|one| one.item.clone()).collect();
                let masking = Masking::of(items, &language, &edits, &edits.masked_names);
                for (words, finding) in [
                    (masking.unused, "no item holds these names"),
                    (
                        masking.forms_left,
                        "these words are left, and hold a part of a masked name",
                    ),
                ] {
                    if !words.is_empty() {
                        progress.warn(&format!("{code}: {finding}: {}", words.join(", ")));
                    }
                }
            }
            let edited = edits.apply(candidates.iter_mut().map(|one| &mut one.item), &language);
            let release = Release::new(&code, &language, candidates, &options, progress)?;
            Ok(Release { edited, ..release })
        })
        .collect()
}

/// Each language's code and rows. `lang` is the language of rows that name none, and the only one
/// that is kept.
fn candidates_by_language(
    mut datasets: Vec<Dataset>,
    lang: Option<&str>,
) -> Result<Vec<(String, Vec<Candidate>)>, ReleaseError> {
    put_pairs_for_ids(&mut datasets)?;
    put_languages_of_ids(&mut datasets);
    datasets.iter().try_for_each(Dataset::require_scores)?;
    name_every_row(&mut datasets);
    let mut candidates = Vec::new();
    for Dataset { name, rows, .. } in datasets {
        if rows.iter().all(|row| row.score.is_none()) {
            return Err(ReleaseError::NoScores(name));
        }
        for row in rows {
            let code = row.lang.or_else(|| lang.map(str::to_owned));
            let code = code.ok_or_else(|| LanguageUnnamed(name.clone()))?;
            let (item, score) = (row.item, row.score);
            candidates.push((Some(code), Candidate { item, score }));
        }
    }

    let mut by_language = grouped(candidates);
    let Some(wanted) = lang else {
        let groups = by_language.into_values();
        return Ok(groups
            .map(|group| (group.spelling.unwrap_or_default(), group.rows))
            .collect());
    };
    let code = Language::load(wanted, None)?.code().to_owned();
    match by_language.shift_remove(&Some(code)) {
        Some(group) => Ok(vec![(wanted.to_owned(), group.rows)]),
        None => Err(ReleaseError::LanguageAbsent {
            wanted: wanted.to_owned(),
            found: by_language.keys().flatten().join(", "),
        }),
    }
}

/// Tuples name pairs by id, so the scores made from them have no sentences. A file of pairs
/// without scores supplies those, and the documents also of pairs that have their sentences. Bare
/// ids are refused, as they would hide shared sentences.
fn put_pairs_for_ids(datasets: &mut Vec<Dataset>) -> Result<(), ReleaseError> {
    let is_unscored = |dataset: &Dataset| dataset.rows.iter().all(|row| row.score.is_none());
    let has_unscored = datasets.iter().any(is_unscored);
    let rows = datasets.iter().flat_map(|dataset| &dataset.rows);
    let scored = rows.filter(|row| has_unscored && row.score.is_some());
    let ids: HashSet<String> = scored
        .clone()
        .filter_map(single)
        .map(str::to_owned)
        .collect();
    let scored = scored.filter(|row| single(row).is_none());
    let texts: HashSet<ItemKey> = scored.map(|row| row.item.text.key()).collect();
    let is_list = |dataset: &mut Dataset| {
        let is_named = |row: &DatasetRow| single(row).is_none() && ids.contains(&row.item.id);
        let has_origin =
            |row: &DatasetRow| row.item.band.is_some() || row.item.documents != [None; 2];
        let is_scored = |row: &DatasetRow| has_origin(row) && texts.contains(&row.item.text.key());
        is_unscored(dataset)
            && dataset
                .rows
                .iter()
                .any(|row| is_named(row) || is_scored(row))
    };
    let pairs: HashMap<String, Item> = datasets
        .extract_if(.., is_list)
        .flat_map(|list| list.rows)
        .map(|row| (row.item.id.clone(), row.item))
        .collect();
    let by_text: HashMap<ItemKey, &Item> = (pairs.values().sorted_by_key(|pair| &pair.id))
        .map(|pair| (pair.text.key(), pair))
        .collect();
    for dataset in datasets {
        for row in &mut dataset.rows {
            if let Some(pair) = single(row).and_then(|id| pairs.get(id)) {
                let dropped = row.item.dropped.take();
                row.item = Item {
                    dropped,
                    ..pair.clone()
                };
            } else if has_unscored && let Some(&pair) = by_text.get(&row.item.text.key()) {
                let item = &mut row.item;
                (item.band, item.estimate, item.documents) =
                    (pair.band, pair.estimate, pair.documents);
                item.heuristic.clone_from(&pair.heuristic);
            }
        }
        let left = dataset.rows.iter().filter_map(single).collect_vec();
        if let Some(&id) = left.first()
            && (!pairs.is_empty() || are_pair_ids(&left))
        {
            let (file, id) = (dataset.name.clone(), id.to_owned());
            return Err(ReleaseError::BareIds { file, id });
        }
    }
    Ok(())
}

/// Where the ids that `pair` gave show several languages, each pair is in that of its id.
fn put_languages_of_ids(datasets: &mut [Dataset]) {
    let language = |row: &DatasetRow| {
        let (code, _) = row
            .item
            .id
            .rsplit_once('-')
            .filter(|_| row.lang.is_none())?;
        Some(code.to_owned())
    };
    let rows = || datasets.iter().flat_map(|dataset| &dataset.rows);
    let ids = rows().map(|row| &*row.item.id).collect_vec();
    if are_pair_ids(&ids) && !rows().filter_map(language).all_equal() {
        for row in datasets.iter_mut().flat_map(|dataset| &mut dataset.rows) {
            row.lang = language(row).or(row.lang.take());
        }
    }
}

fn single(row: &DatasetRow) -> Option<&str> {
    match &row.item.text {
        ItemText::Single(text) => Some(text),
        ItemText::Pair(..) => None,
    }
}

/// Whether these all look like the ids that relata gives pairs: `hau-` and 10 hexadecimal digits,
/// or `p` and 14.
fn are_pair_ids(texts: &[&str]) -> bool {
    let digits = |text: &&str| {
        let (digits, length) = match text.rsplit_once('-') {
            Some((_, digits)) => (digits, 10),
            None => (text.strip_prefix('p')?, 14),
        };
        let is_id = digits.len() == length && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_id.then(|| digits.to_owned())
    };
    let digits: Option<String> = texts.iter().map(digits).collect();
    digits.is_some_and(|digits| digits.contains(char::is_alphabetic))
}

/// Adds the file and row to ids that are missing or shared, so that lists and the key are exact.
fn name_every_row(datasets: &mut [Dataset]) {
    let mut uses: HashMap<(Option<String>, String), usize> = HashMap::default();
    for row in datasets.iter().flat_map(|dataset| &dataset.rows) {
        *uses
            .entry((row.lang.clone(), row.item.id.clone()))
            .or_default() += 1;
    }
    for Dataset { name, rows, .. } in datasets {
        for row in rows {
            let id = &mut row.item.id;
            if id.is_empty() {
                *id = format!("{name}:{}", row.row);
            } else if uses[&(row.lang.clone(), id.clone())] > 1 {
                *id = format!("{id} ({name}:{})", row.row);
            }
        }
    }
}
