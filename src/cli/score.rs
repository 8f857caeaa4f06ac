//! `relata score`.

use crate::domain::{Evidence, Progress, RoundKind};
use crate::review::edit_for_release;
use crate::scoring::{Method, Scale, ScoreOptions, ScoreRow, intervals, score, write_scores};

use super::answers::{AnswerArgs, label, lang_among};
use super::options::open_study;
use super::output::OutputArgs;
use super::parsers::variant;
use super::terminal::{Terminal, count};

/// Turn judgments into scores
///
/// Prints CSV, highest first: item, score, and how often the item was best, worst and shown.
/// Pairs add their sentences, and the model a 95% interval (low, high). An item that has no
/// judgment has an empty score.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  relata score -o scores.csv               score the study
  relata score answers.csv --scale signed  score a file, from -1 to 1
  relata score --method model              closer to the truth, and with intervals
  relata score --method weighted           also gives careless annotators less weight")]
pub(super) struct Args {
    #[command(flatten)]
    answers: AnswerArgs,

    #[command(flatten)]
    method: MethodArgs,

    /// The range of the scores: unit is 0 to 1, signed is -1 to 1
    #[arg(long, default_value_t, value_parser = variant::<Scale>())]
    scale: Scale,

    /// Also print the study's dropped items, with the reason in a column
    #[arg(long, conflicts_with = "files")]
    with_dropped: bool,

    /// Also print each pair's interval, band, heuristic, estimate, sources and links
    #[arg(long, conflicts_with = "files")]
    details: bool,

    #[command(flatten)]
    output: OutputArgs,
}

/// Flattened into the commands that score.
#[derive(Debug, Default, clap::Args)]
pub(super) struct MethodArgs {
    /// How choices become scores: counting is (best - worst) / shown, the model allows for whom each
    /// item met, and weighted also for each annotator's care [default: that of the last release; else
    /// counting, but a model after adaptive rounds, late items or `relata plan --save`]
    #[arg(long, value_parser = variant::<Method>())]
    pub method: Option<Method>,
}

pub(super) fn run(args: Args, terminal: &Terminal) -> anyhow::Result<()> {
    let mut languages = args.answers.load(terminal)?;
    let mut origins = Vec::new();
    if args.answers.files.is_empty() {
        let study = open_study()?;
        for evidence in &mut languages {
            let language = edit_for_release(&study, evidence)?;
            origins.extend(
                args.details
                    .then(|| study.origins(language.code()))
                    .transpose()?,
            );
        }
    }
    let options = ScoreOptions {
        method: args.method.method,
        scale: args.scale,
    };
    let mut rows = Vec::new();
    for (place, evidence) in languages.iter().enumerate() {
        let lang = lang_among(evidence, &languages);
        let label = label(lang);
        terminal.start("Scoring", None);
        let mut scores = score(evidence, &options);
        if args.details {
            let intervals = intervals(evidence, &scores);
            for (item, interval) in scores.items.iter_mut().zip(intervals) {
                item.interval = interval;
            }
        }
        let (dropped, ranked): (Vec<_>, Vec<_>) =
            (scores.ranked(&evidence.items, lang).into_iter())
                .partition(|row| row.item.dropped.is_some() && !args.with_dropped);
        let with_score = |rows: &[ScoreRow<'_>]| rows.iter().filter_map(|row| row.score).count();
        terminal.say(format_args!(
            "{label}Scored {} by {}{} from {}.",
            count(with_score(&ranked), "item"),
            scores.method.phrase(),
            if options.method.is_some() {
                ""
            } else {
                reason(evidence, scores.method)
            },
            count(scores.judgments, "judgment")
        ));
        if with_score(&dropped) > 0 {
            terminal.note(format_args!(
                "{label}left out {}; --with-dropped prints them too",
                count(with_score(&dropped), "dropped item")
            ));
        }
        for note in &scores.notes {
            terminal.note(format_args!("{label}{note}"));
        }
        let origins = origins.get(place);
        rows.extend(ranked.into_iter().map(|row| ScoreRow { origins, ..row }));
    }
    args.output
        .write(terminal, &args.answers.inputs(), |writer| {
            write_scores(writer, &rows)
        })
}

/// Why a method that nobody asked for was chosen, to stand after its name.
fn reason(evidence: &Evidence, method: Method) -> &'static str {
    match method {
        Method::Counting => "",
        _ if Method::released(evidence) == Some(method) => ", as they were released,",
        _ if evidence.has_round(RoundKind::Adaptive) => ", as some rounds were adaptive,",
        _ if evidence.has_round(RoundKind::Linking) => ", as some items joined late,",
        _ => ", as the study was planned,",
    }
}
