//! From judgments to the report.

use relata_tuples::forecast::Figures;

use super::analysis::{Analysis, AnalysisOptions};
use super::contents::{LanguageReport, ReadingLosses, Report};
use super::forecast::ReliabilityForecast;
use super::history::History;
use super::{annotators, methods};
use crate::domain::markup::count;
use crate::domain::{Evidence, Progress};
use crate::language::{Language, UNDETERMINED};
use crate::review::{Audit, agreement_footnote, review_and_weigh, without_flagged};
use crate::scoring::{ReliabilityReport, halvable, reliability};
use crate::study::SelectionError;

#[derive(Clone, Copy, Debug)]
pub(crate) struct ReportOptions {
    pub analysis: AnalysisOptions,
    /// The reliability that the forecast aims at.
    pub target: f64,
    pub losses: ReadingLosses,
}

/// The report on each language that has judgments, where no study says how they came about.
pub(crate) fn report(
    languages: Vec<Evidence>,
    options: &ReportOptions,
    progress: &dyn Progress,
) -> Result<Report, SelectionError> {
    let describe = |code: &str| Ok((Language::load(code, None)?, History::default()));
    assemble(None, languages, describe, options, progress)
}

/// `describe` gives the language and the history that go with a code.
pub(super) fn assemble(
    title: Option<String>,
    languages: Vec<Evidence>,
    describe: impl Fn(&str) -> Result<(Language, History), SelectionError>,
    options: &ReportOptions,
    progress: &dyn Progress,
) -> Result<Report, SelectionError> {
    let one = |evidence: Evidence| {
        let (language, history) = describe(evidence.lang.as_deref().unwrap_or(UNDETERMINED))?;
        let analysis = Analysis::new(evidence, &language, history, &options.analysis, progress);
        Ok(language_report(&analysis, &language, options, progress))
    };
    let judged = languages
        .into_iter()
        .filter(|evidence| !evidence.judgments.is_empty());
    let languages = judged.map(one).collect::<Result<_, SelectionError>>()?;
    Ok(Report { title, languages })
}

fn language_report(
    analysis: &Analysis,
    language: &Language,
    options: &ReportOptions,
    progress: &dyn Progress,
) -> LanguageReport {
    let Analysis {
        evidence, history, ..
    } = analysis;
    let trials = options.analysis.trials;
    let reviews = &review_and_weigh(evidence);
    let without_flagged = without_flagged(evidence, reviews)
        .map(|evidence| figures(&reliability(&evidence, &trials, progress)));
    progress.start("Forecasting", None);
    let measured = figures(&analysis.reliability);
    let scored = analysis.scored_items();
    let (team, edits) = (evidence.team(), analysis.edited.sentence_on(&scored));
    let named = evidence.lang.as_ref().map(|_| language);
    LanguageReport {
        lang: evidence.lang.clone(),
        name: named.map_or("Dataset", Language::name).to_owned(),
        tag: named.map_or("", Language::tag).to_owned(),
        noun: analysis.noun(),
        tuples: analysis.reliability.tuples,
        judgments: analysis.reliability.judgments,
        judgments_per_tuple: analysis.judgments_per_tuple(),
        annotator_count: team.named,
        unnamed_judgments: team.unnamed_judgments,
        losses: options.losses,
        method: analysis.scores.method.to_string(),
        reliability: measured,
        model_reliability: analysis.reliability.model.map(|model| model.reliability),
        adaptive_judgments: analysis.reliability.adaptive_judgments,
        without_flagged,
        split: history.last_split().map(|split| split.sizes),
        forecast: ReliabilityForecast::new(&halvable(evidence), measured, options.target, trials),
        annotators: annotators::table(reviews),
        agreement_footnote: agreement_footnote(reviews),
        sources: history.source_table(&scored),
        audit: Audit::by_side(
            scored.iter().map(|one| (&one.item, Some(one.score))),
            language,
        ),
        baselines: history.baseline_table(&scored, language),
        notes: notes(analysis, scored.len(), options.losses),
        methods: methods::methods_paragraph(analysis, history.last_split(), edits),
        scored,
    }
}

fn figures(report: &ReliabilityReport) -> Figures {
    Figures {
        split_half: report.split_half.map(|found| found.spearman.mean),
        tuple_split: report.tuple_split.map(|found| found.spearman.mean),
    }
}

fn notes(analysis: &Analysis, scored: usize, losses: ReadingLosses) -> Vec<String> {
    let sizes = analysis.history.last_split().map(|split| split.sizes);
    let released = sizes.map(|sizes| sizes.iter().sum());
    let differs = released
        .filter(|&released| released != scored)
        .map(|released| {
            let released = count(released, analysis.noun());
            format!("the split sizes are those of the last release, which held {released}")
        });
    let of_scores = analysis.scores.notes.iter().map(ToString::to_string);
    let set_aside = (losses.rows_set_aside > 0).then(|| {
        let rows = count(losses.rows_set_aside, "row");
        format!("reading the files of judgments set {rows} aside, which no figure here counts")
    });
    let merged = (losses.spellings_merged > 0).then(|| {
        let spellings = count(losses.spellings_merged, "spelling");
        format!("{spellings} gave way to a commoner spelling of the same item")
    });
    let notes = of_scores.chain(differs).chain(set_aside).chain(merged);
    notes.map(|note| note + ".").collect()
}
