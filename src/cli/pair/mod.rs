//! `relata pair`.

mod summary;

use std::path::PathBuf;

use crate::corpus::read_corpus;
use crate::domain::Item;
use crate::language::Language;
use crate::measures::MeasureKind;
use crate::pairing::{
    Levels, PairError, PairOptions, Share, WordRange, pair_corpus, pair_study, write_pairs,
};
use crate::study::{Settings, Study};
use anyhow::bail;

use super::measure_options::MeasureArgs;
use super::options::{UsageError, open_study, open_study_to_change};
use super::output::OutputArgs;
use super::parsers::variant;
use super::terminal::Terminal;
use super::text::{TextArgs, print_cleaning};
use crate::table::Data;

/// Pair sentences so that the high, medium, low and unrelated bands all fill
///
/// Given files, it prints the pairs as CSV. In a study it adds pairs until there are --count in all,
/// so running it again is harmless and a larger count adds the difference.
#[derive(Debug, clap::Args)]
#[command(mut_arg("id", |id| id.hide(true)), mut_arg("score", |score| score.hide(true)))]
#[command(after_help = "\
Heuristics:
  overlap       sentences that share rare words, banded by their estimate
  shared-words  the same, with a given number of words in common (off unless asked for)
  meaning       sentences with close vectors: high and medium (with --measure embedding)
  reworded      the same, with few words in common
  lookalike     many words in common, but vectors far apart: low (with --measure embedding)
  headline      a headline with its lead sentence: high
  group         two texts with one --group key: high
  neighbours    a sentence with the next one: medium
  distant       sentences far apart in one document: low
  random        sentences of different documents with a low estimate: unrelated

Examples:
  relata pair --count 3000                      750 pairs in each band of the study
  relata pair --dry-run                         see how many the corpus can give
  relata pair --replace --share headline=0.5    redo the pairs that nobody has seen
  relata pair --count 3000 --measure embedding  pair by meaning, with LaBSE
  relata pair --count 800 --levels phrase-sentence
  relata pair news.tsv --lang yor --column text --headline headline --count 2000 -o pairs.csv")]
pub(crate) struct Args {
    /// Text files, folders or tables to pair [default: the study's sentences]
    #[arg(value_name = "FILE", requires = "lang")]
    files: Vec<PathBuf>,

    /// How many pairs to have in all, a quarter in each band
    #[arg(long, value_name = "N", required_unless_present_any = ["dry_run", "replace"])]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,

    /// The language's code, such as hau [default in a study: all of its languages]
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,

    /// Show the supply and how the bands would fill, but store and print no pairs
    #[arg(long, conflicts_with = "output")]
    dry_run: bool,

    /// Redo the study's pairs that have not been handed out; pairs that you brought stay
    #[arg(long, conflicts_with = "files")]
    replace: bool,

    /// Pair texts of unequal length [default: as the study was last paired, or sentence-sentence]
    #[arg(long, value_name = "LEVELS", value_parser = variant::<Levels>())]
    levels: Option<Levels>,

    /// Work on a random sample of this many texts [default with an encoder: 5 a pair, within 5,000 to 50,000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    sample: Option<u32>,

    /// The same input and seed give the same pairs [default: 1234]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    output: OutputArgs,

    /// A heuristic's fraction of its band, such as headline=0.5; 0 turns it off
    #[arg(
        long,
        value_name = "NAME=FRACTION",
        value_delimiter = ',',
        help_heading = "Bands"
    )]
    share: Vec<Share>,

    /// Also pair sentences with this many words in common, such as 1-3, not counting stop words
    #[arg(long, value_name = "RANGE", help_heading = "Bands")]
    shared_words: Option<WordRange>,

    /// The estimate of relatedness; `relata measures` describes them
    #[arg(long, value_name = "NAME", default_value_t, help_heading = "Bands")]
    #[arg(value_parser = variant::<MeasureKind>())]
    measure: MeasureKind,

    /// The estimate at which the high band starts [default: 0.45 for chars, else fitted]
    #[arg(long, value_name = "EDGE", help_heading = "Bands")]
    high: Option<f64>,

    /// The estimate at which the medium band starts [default: 0.20 for chars, else fitted]
    #[arg(long, value_name = "EDGE", help_heading = "Bands")]
    medium: Option<f64>,

    /// The estimate above which the low band starts [default: fitted to the corpus]
    #[arg(long, value_name = "EDGE", help_heading = "Bands")]
    low: Option<f64>,

    #[command(flatten, next_help_heading = "Measures")]
    resources: MeasureArgs,

    #[command(flatten, next_help_heading = "Reading files")]
    text: TextArgs,
}

impl Args {
    fn inputs(&self) -> Vec<PathBuf> {
        let files = self.files.iter();
        files.chain(self.resources.files()).cloned().collect()
    }
}

pub(crate) fn run(args: Args, terminal: &Terminal) -> anyhow::Result<()> {
    let reading = args.text.options()?.read;
    let options = PairOptions {
        resources: args
            .resources
            .resources(Some(args.measure), &reading, terminal)?,
        levels: args.levels,
        sample: args.sample.map(|sample| sample as usize),
        count: args.count.map(|count| count as usize),
        seed: args.seed,
        measure: args.measure,
        high: args.high,
        medium: args.medium,
        low: args.low,
        shares: args.share.clone(),
        shared_words: args.shared_words,
        replace: args.replace,
        dry_run: args.dry_run,
    };
    match args.lang.as_deref().filter(|_| !args.files.is_empty()) {
        Some(lang) => on_files(&args, &Language::load(lang, None)?, &options, terminal),
        None if args.dry_run => on_study(&args, &open_study()?, &options, terminal),
        None => {
            let (study, _lock) = open_study_to_change(terminal)?;
            on_study(&args, &study, &options, terminal)
        }
    }
}

fn on_files(
    args: &Args,
    language: &Language,
    options: &PairOptions,
    terminal: &Terminal,
) -> anyhow::Result<()> {
    options
        .resolve(&Settings::default())
        .map_err(|error| UsageError(error.to_string()))?;
    let text = args
        .levels
        .unwrap_or_default()
        .widen(args.text.options_without_items()?);
    let cleaned = read_corpus(&Data::files(&args.files), language, &text, terminal)?;
    print_cleaning(&cleaned, terminal);
    let paired = pair_corpus(&cleaned.corpus, language, options, terminal)?;
    if !options.dry_run {
        if paired.pairing.items.is_empty() {
            bail!(
                "these sentences make no pair; give more text, or loosen --min-words and --max-words"
            );
        }
        args.output.write(terminal, &args.inputs(), |output| {
            write_pairs(output, &paired.pairing.items)
        })?;
    }
    summary::print(&paired, language, options, terminal);
    Ok(())
}

fn on_study(
    args: &Args,
    study: &Study,
    options: &PairOptions,
    terminal: &Terminal,
) -> anyhow::Result<()> {
    let text = args.text.options_without_items()?;
    if text.columns != Default::default() || text.corpus != Default::default() {
        bail!(UsageError(
            "flags for reading files need a FILE; in a study, give them to `relata add`".into()
        ));
    }
    let lang = args.lang.as_deref();
    let languages = match args.output.output {
        Some(_) => vec![study.select_language(lang)?],
        None => study.select_languages(lang)?,
    };
    let mut has_new_pairs = false;
    for language in &languages {
        match pair_study(study, language, options, terminal) {
            Err(error @ PairError::NoSentences(_)) if languages.len() > 1 => terminal.warn(error),
            outcome => {
                let paired = outcome?;
                summary::print(&paired, language, options, terminal);
                has_new_pairs |= !paired.pairing.items.is_empty();
            }
        }
    }
    if args.output.output.is_some() {
        let stored = study
            .items(languages[0].code())?
            .into_iter()
            .map(|stored| stored.item);
        let items: Vec<Item> = stored.filter(|item| item.dropped.is_none()).collect();
        args.output.write(terminal, &args.inputs(), |output| {
            write_pairs(output, &items)
        })?;
    }
    if has_new_pairs && !options.dry_run {
        terminal.next("relata tuples");
    }
    Ok(())
}
