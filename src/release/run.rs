//! Releasing a study, which keeps the sides and ids that it gave.

use foldhash::HashMap;

use super::about::Statements;
use super::card_file::CardFile;
use super::error::ReleaseError;
use super::files::StagedFiles;
use super::layout::Destination;
use super::prepared::{EarlierSplit, Release, SplitRequest};
use super::readiness;
use super::split::Candidate;
use super::stored_split::StoredSplit;
use crate::domain::{Progress, QUESTION_ONLY, RoundKind};
use crate::language::Language;
use crate::report::{Analysis, AnalysisOptions, load_history};
use crate::rounds::PlanProgress;
use crate::scoring::{Method, Trials};
use crate::study::{Event, OutputKind, PooledTuple, StoredItem, Study, StudyError};

/// What of a study to release.
#[derive(Clone, Debug, Default)]
pub(crate) struct StudyScope {
    /// Without it, every language.
    pub lang: Option<String>,
    /// Go ahead though items have under half their judgments.
    pub partial: bool,
    /// Forget the sides and ids of earlier splits.
    pub resplit: bool,
    pub method: Option<Method>,
    /// Put the annotators' names in the raw judgments, in place of pseudonyms.
    pub name_annotators: bool,
}

/// Scores, splits and writes a study. If one language is not ready, none is released.
pub(crate) fn release_study(
    study: &Study,
    scope: &StudyScope,
    request: &SplitRequest,
    destination: &Destination,
    progress: &dyn Progress,
) -> Result<(Vec<Release>, Vec<CardFile>), ReleaseError> {
    let languages = study.select_languages(scope.lang.as_deref())?;
    let one = |language| study_language(study, language, scope, request, progress);
    let releases = languages.iter().map(one).collect::<Result<Vec<_>, _>>()?;
    let staged = StagedFiles::write(&releases, destination, progress)?;
    // Before the files appear, so that none is ever out there which the study does not know of.
    store_split(study, &releases)?;
    study.note_output(OutputKind::Release, &destination.folder)?;
    Ok((releases, staged.publish()?))
}

fn study_language(
    study: &Study,
    language: &Language,
    scope: &StudyScope,
    request: &SplitRequest,
    progress: &dyn Progress,
) -> Result<Release, ReleaseError> {
    progress.start("Loading judgments", None);
    let lang = language.code();
    let (evidence, history, stored_items, pool, numbers) = study.snapshot(|| {
        Ok::<_, StudyError>((
            study.evidence(lang)?,
            load_history(study, lang)?,
            study.items(lang)?,
            study.pool(lang)?,
            study.released(lang)?,
        ))
    })?;
    let planned = planned_judgments(&stored_items, &pool);
    let plan = (study.plan(lang)?).map(|plan| PlanProgress::new(plan, &stored_items, &pool));
    let scored = pool.iter().filter(|pooled| pooled.is_scored());
    let still_wanted =
        scored.map(PooledTuple::lacking).sum::<usize>() + plan.map_or(0, |plan| plan.unasked());
    let last_code = history.last_split().and_then(|last| last.code.as_deref());
    let code = &scope
        .lang
        .as_deref()
        .or(last_code)
        .unwrap_or(lang)
        .to_owned();
    let seed = study.settings().seed_or(None);
    let stored = StoredSplit::new(&history, numbers, seed, scope.resplit);
    let options = AnalysisOptions {
        trials: Trials {
            seed,
            ..Trials::default()
        },
        method: scope.method,
        name_annotators: scope.name_annotators,
    };
    readiness::check_annotators(code, &evidence)?;
    let analysis = Analysis::new(evidence, language, history, &options, progress);
    let (items, scores) = (&analysis.evidence.items, &analysis.scores);
    let short_of_judgments = readiness::check(code, items, scores, &planned, scope.partial)?;
    if let Some(plan) = plan.filter(|_| !scope.partial) {
        readiness::check_plan(code, scores.judgments, plan.budget)?;
    }
    let candidates = std::iter::zip(items, &scores.items)
        .filter(|(item, scored)| scored.shown > 0 || item.dropped.as_deref() != Some(QUESTION_ONLY))
        .map(|(item, scored)| Candidate {
            item: item.clone(),
            score: scored.score,
        })
        .collect();
    let release = stored.split(code, candidates, request, |candidates, options| {
        Release::new(code, language, candidates, options, progress)
    })?;
    Ok(Release {
        edited: analysis.edited.clone(),
        analysis: Some(analysis),
        statements: Statements::from(&study.settings().release),
        short_of_judgments,
        still_wanted,
        ..release
    })
}

/// The judgments that the study's own rounds ask for each item, in the order of its items.
/// An imported round asks for none: it was planned elsewhere, and nothing more of it is due.
fn planned_judgments(items: &[StoredItem], pool: &[PooledTuple]) -> Vec<u32> {
    let mut planned: HashMap<u32, u32> = HashMap::default();
    for pooled in pool {
        if matches!(pooled.kind, RoundKind::Imported | RoundKind::Practice) {
            continue;
        }
        for &item in &pooled.tuple.items {
            let sum = planned.entry(item).or_default();
            *sum = sum.saturating_add(pooled.wanted);
        }
    }
    let of_item = |row| planned.get(&row).copied().unwrap_or(0);
    items.iter().map(|item| of_item(item.row)).collect()
}

/// Stores the sides, ids and settings of `releases`, all or none.
fn store_split(study: &Study, releases: &[Release]) -> Result<(), ReleaseError> {
    study.write(|| {
        for release in releases {
            let lang = release.language.code();
            if release.earlier_split == EarlierSplit::Forgotten {
                study.forget_split(lang)?;
            }
            for part in &release.split.parts {
                let items = std::iter::zip(&part.items, &part.numbers);
                let items = items.map(|(scored, &number)| (&*scored.item.id, part.side, number));
                study.remember_split(lang, items)?;
            }
            study.record(lang, &Event::Split(release.settings()))?;
        }
        Ok(())
    })
}
