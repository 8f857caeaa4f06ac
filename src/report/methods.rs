//! The methods paragraph, from what a study recorded and what its judgments show.

use itertools::Itertools;
use relata_tuples::reliability::Reliability;

use super::analysis::Analysis;
use super::history::History;
use crate::domain::markup::{count, listed, rounded, thousands};
use crate::domain::{Band, Question, RoundKind, Side, Team};
use crate::measures::MeasureKind;
use crate::scoring::Method;
use crate::study::{CurationEvent, Event, PairingEvent, Round, SourceUse, SplitEvent};

/// The whole paragraph. `split` holds the recorded settings of a split, if one was made, and `edits`
/// is the sentence on changes to the text.
pub(crate) fn methods_paragraph(
    analysis: &Analysis,
    split: Option<&SplitEvent>,
    edits: Option<String>,
) -> String {
    let selection = selection(analysis).into_iter();
    selection
        .chain([methods_from_judging_on(analysis, split, edits)])
        .join(" ")
}

/// The paragraph without how the items were chosen, which hints at their scores.
pub(crate) fn methods_from_judging_on(
    analysis: &Analysis,
    split: Option<&SplitEvent>,
    edits: Option<String>,
) -> String {
    let rounds = analysis.history.rounds.iter();
    let sentences = (rounds.filter_map(|(planned, judged)| round(planned, *judged)))
        .chain([judging(analysis)])
        .chain(remarks_on_team(analysis.evidence.team()))
        .chain([scoring(analysis.scores.method).to_owned()])
        .chain(reliability(analysis))
        .chain(model_reliability(analysis))
        .chain(dropped(analysis))
        .chain(edits);
    let software = software(&analysis.history);
    sentences
        .chain(split.map(splitting))
        .chain([software])
        .join(" ")
}

/// All that can be said where the scores came in a file.
pub(crate) fn methods_of_split(split: &SplitEvent, edits: Option<String>) -> String {
    let rest = [splitting(split), software(&History::default())];
    edits.into_iter().chain(rest).join(" ")
}

fn selection(analysis: &Analysis) -> Vec<String> {
    let history = &analysis.history;
    let mut sentences = additions(history, analysis.noun());
    let masked = history.standing_events().filter_map(|event| match event {
        Event::AddText(text) => Some(text.masked),
        Event::AddItems(items) => Some(items.masked),
        _ => None,
    });
    let masked = masked.collect_vec();
    if masked.contains(&true) {
        let partly = match masked.contains(&false) {
            false => "",
            true => " in part of the text",
        };
        sentences.push(format!(
            "E-mail addresses, phone numbers, links and handles were masked{partly}."
        ));
    }
    if !history.pairings.is_empty() {
        sentences.push(pairs(analysis));
        sentences.extend(history.pairings.iter().map(estimation).unique());
    }
    sentences.extend(curation(history));
    sentences
}

/// What the study holds from each source, under the source's present name.
fn additions(history: &History, noun: &str) -> Vec<String> {
    let limits = history.standing_events().flat_map(|event| match event {
        Event::AddText(text) => vec![text.min_words, text.max_words],
        _ => Vec::new(),
    });
    let lengths = limits.minmax().into_option();
    let lengths = lengths.map(|(least, most)| format!(" of {least} to {most} words"));
    let addition = |used: &SourceUse| {
        let what = match (used.sentences, used.items) {
            (0, 0) => return None,
            (0, items) => count(items, &format!("ready-made {noun}")),
            (sentences, _) => count(sentences, "sentence") + lengths.as_deref().unwrap_or(""),
        };
        used.row
            .map(|_| format!("We took {what} from “{}”.", used.source.name))
    };
    history.sources.iter().filter_map(addition).collect()
}

fn pairs(analysis: &Analysis) -> String {
    // A pair that was dropped before the judging gave its place to another.
    let items = || {
        std::iter::zip(&analysis.evidence.items, &analysis.scores.items)
            .filter(|(item, scored)| item.dropped.is_none() || scored.shown > 0)
            .map(|(item, _)| item)
    };
    let sizes = items().filter_map(|item| item.band).counts();
    let band = |band: &Band| Some(format!("{} {band}", thousands(*sizes.get(band)?)));
    let heuristics = items().filter_map(|item| item.heuristic.as_deref());
    format!(
        "Pairs were chosen to fill bands of expected relatedness ({}) by these heuristics: {}.",
        listed(Band::ALL.iter().filter_map(band)),
        heuristics.unique().sorted().join(", ")
    )
}

fn estimation(run: &PairingEvent) -> String {
    let edges = [run.edges.high, run.edges.medium, run.edges.low];
    let measure = match (run.measure, run.model.as_deref().map(model_name)) {
        (MeasureKind::Chars, _) => "the cosine of TF-IDF character n-grams".to_owned(),
        (MeasureKind::Overlap, _) => "word overlap".to_owned(),
        (MeasureKind::Embedding, Some(model)) => match model.split_once('@') {
            Some((name, commit)) => format!("the cosine of {name} embeddings (revision {commit})"),
            None => format!("the cosine of {model} embeddings"),
        },
        (name, _) => format!("the {name} measure"),
    };
    let levels = run
        .levels
        .as_ref()
        .map(|levels| format!("{levels} pairs, "));
    format!(
        "Relatedness was estimated by {measure}, with the high, medium and low bands starting at {} ({}seed {}).",
        listed(edges.map(|edge| format!("{edge:.2}"))),
        levels.unwrap_or_default(),
        run.seed
    )
}

fn curation(history: &History) -> Option<String> {
    let total = |part: fn(&CurationEvent) -> usize| -> usize {
        let of_event = |event: &Event| match event {
            Event::Curate(run) => part(run),
            _ => 0,
        };
        history.events().map(of_event).sum()
    };
    let done = |(total, verb, noun)| (total > 0).then(|| format!("{verb} {}", count(total, noun)));
    let changes = [
        (total(|run| run.paraphrases), "added", "written paraphrase"),
        (total(|run| run.corrected), "corrected", "pair"),
    ];
    let changes = listed(changes.into_iter().filter_map(done));
    (!changes.is_empty()).then(|| format!("Before the judging we {changes}."))
}

/// A model's name on the Hub, or the name alone of its folder, whose path is nobody else's business.
fn model_name(given: &str) -> &str {
    let is_path = given.starts_with(['/', '.', '~']) || given.contains('\\');
    let mut parts = given.rsplit(['/', '\\']);
    parts
        .find(|part| is_path && !part.is_empty())
        .unwrap_or(given)
}

fn round(round: &Round, judged: usize) -> Option<String> {
    let kind = match round.kind {
        RoundKind::Balanced => "A balanced round",
        RoundKind::Linking => "A round that linked later items to earlier ones",
        RoundKind::Adaptive => "An adaptive round, chosen by earlier answers,",
        RoundKind::Practice | RoundKind::Imported => return None,
    };
    let seed = round.seed.map(|seed| format!(" (seed {seed})"));
    let part = match judged {
        1 if round.tuple_count > 1 => ", of which 1 was judged,".to_owned(),
        _ if judged < round.tuple_count => format!(", of which {} were judged,", thousands(judged)),
        _ => String::new(),
    };
    Some(format!(
        "{kind} had {} of {}{part} and asked for {} of each{}.",
        count(round.tuple_count, "tuple"),
        round.size,
        count(round.wanted as usize, "judgment"),
        seed.unwrap_or_default()
    ))
}

fn judging(analysis: &Analysis) -> String {
    let team = analysis.evidence.team();
    let who = team.phrase().unwrap_or_else(|| "annotators".to_owned());
    let excluded = match team.excluded {
        0 => String::new(),
        some => format!(", not counting {}", count(some, "excluded annotator")),
    };
    let question = analysis.evidence.question.clone();
    let ends = question.unwrap_or_else(Question::unnamed).both_ends();
    let choice = format!("{ends} {}", analysis.noun());
    let figures = &analysis.reliability;
    format!(
        "In Best-Worst Scaling, {who} chose {choice} of each tuple, giving {} of {} over {} ({} per tuple){excluded}.",
        count(figures.judgments, "judgment"),
        count(figures.tuples, "tuple"),
        count(figures.items, analysis.noun()),
        rounded(analysis.judgments_per_tuple())
    )
}

fn remarks_on_team(team: Team) -> impl Iterator<Item = String> {
    let unnamed = (team.named > 0 && team.unnamed_judgments > 0).then(|| {
        let verb = if team.unnamed_judgments == 1 {
            "bears"
        } else {
            "bear"
        };
        format!(
            "Of these, {} {verb} no name.",
            count(team.unnamed_judgments, "judgment")
        )
    });
    let kept = (team.kept > 0).then(|| {
        let kept = count(team.kept, "annotator");
        format!("We kept {kept} whom the checks of quality had flagged.")
    });
    unnamed.into_iter().chain(kept)
}

fn scoring(method: Method) -> &'static str {
    match method {
        Method::Counting => {
            "A score is the share of its showings in which an item was chosen as best, less the share \
             as worst, mapped to the range 0 to 1."
        }
        Method::Model => {
            "Scores come from a sequential best-worst logit model with a normal prior: each is the \
             counting score that the item would expect against all items, on the range 0 to 1."
        }
        Method::Weighted => {
            "Scores come from a sequential best-worst logit model with a normal prior, in which each \
             annotator has a fitted weight that is drawn towards the team's: each score is the \
             counting score that the item would expect against all items, on the range 0 to 1."
        }
    }
}

fn reliability(analysis: &Analysis) -> Option<String> {
    let report = &analysis.reliability;
    let describe = |found: Option<Reliability>, halves: &str| {
        let (spearman, pearson) = (found?.spearman.mean, found?.pearson.mean);
        Some(format!(
            "{spearman:.3} (Pearson {pearson:.3}) when {halves}"
        ))
    };
    let figures = [
        describe(report.split_half, "each tuple's judgments are halved"),
        describe(report.tuple_split, "whole tuples are dealt into halves"),
    ];
    let figures = figures.into_iter().flatten().join(", and ");
    let scope = match report.adaptive_judgments {
        0 => "",
        _ => " of the balanced rounds alone",
    };
    let compared = report
        .split_half
        .or(report.tuple_split)?
        .items_compared
        .round() as usize;
    let part = match 10 * compared < 9 * report.items {
        true => format!(
            ", on about {compared} of the {}",
            count(report.items, analysis.noun())
        ),
        false => String::new(),
    };
    let name = match report.split_half {
        Some(_) => "Split-half reliability",
        None => "Reliability by tuple",
    };
    (!figures.is_empty()).then(|| {
        format!(
            "{name}{scope}, the uncorrected Spearman correlation between halves scored by counting, is {figures} (mean of {}, seed {}{part}).",
            count(report.trials.count as usize, "trial"),
            report.trials.seed
        )
    })
}

fn model_reliability(analysis: &Analysis) -> Option<String> {
    Some(format!(
        "The model's own reliability, the squared correlation that it expects between its scores and the true ones, is {:.3}.",
        analysis.reliability.model?.reliability
    ))
}

fn dropped(analysis: &Analysis) -> Option<String> {
    let dropped = std::iter::zip(&analysis.evidence.items, &analysis.scores.items)
        .filter(|(item, scored)| item.dropped.is_some() && scored.shown > 0)
        .count();
    (dropped > 0).then(|| {
        let dropped = count(dropped, analysis.noun());
        format!("We left {dropped} out of the dataset, and kept all judgments.")
    })
}

fn splitting(split: &SplitEvent) -> String {
    let sides = std::iter::zip(Side::ALL, split.sizes);
    let sets = sides.filter(|&(_, size)| size > 0);
    let crossing = |items: usize, what: &str| {
        let items = Some(items).filter(|&items| items > 0)?;
        Some(format!(
            " In dev and test, {} {what} an earlier set.",
            count(items, "item")
        ))
    };
    let crossings = [
        crossing(split.with_shared_document, "had a document in common with"),
        crossing(split.with_near_copy, "had a near-copy of a sentence in"),
    ];
    format!(
        "The data were split into {}, with no {} in two sets (seed {}).{}",
        listed(sets.map(|(side, size)| format!("{side} ({})", thousands(size)))),
        split.group,
        split.seed,
        crossings.into_iter().flatten().join("")
    )
}

fn software(history: &History) -> String {
    let versions = history.events.iter().map(|event| event.version.as_str());
    let versions = versions.chain([env!("CARGO_PKG_VERSION")]).unique();
    format!("We used relata {}.", listed(versions))
}
