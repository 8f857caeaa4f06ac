//! `relata tuples`.

use std::path::{Path, PathBuf};

use crate::domain::RoundKind;
use crate::rounds::{
    MOST_PRACTICE, PlanProgress, RoundsAdded, TupleOptions, TuplesError, add_adaptive_round,
    add_planned_rounds, add_rounds, round_from_file,
};
use anyhow::{Context, bail};
use clap::builder::RangedU64ValueParser;
use relata_tuples::design::{Design, HIGHEST_FACTOR, SIZES};

use super::options::{ColumnArgs, EncodingArgs, UsageError, change_study};
use super::output::OutputArgs;
use super::practice;
use super::terminal::{Terminal, count, thousands};
use crate::study::Study;
use crate::table::Data;

/// Lay items out in balanced tuples
///
/// Every item appears equally often, and equally often in each position. In a study this adds a
/// round for the items that are in no tuple yet; with none, --factor adds a round for all items.
///
/// An adaptive round instead puts together the items whose order is still uncertain, and each of
/// its tuples is judged once. `relata plan` says how much that saves, and after
/// `relata plan --save` this command with no flags adds the plan's next round.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  relata tuples                        a round for the study's new items
  relata tuples --factor 1             a further round: each item 4 more times
  relata tuples --adaptive             a round chosen by the answers so far
  relata tuples --practice 10          ten tuples for everyone to start with
  relata tuples words.txt -o list.tsv  one tuple a line, tab-separated")]
pub(super) struct Args {
    /// One item a line, or what `relata pair` printed; `-` is standard input [default: the study]
    file: Option<PathBuf>,

    /// Take every line of the file as an item, even if it looks like a header or a row of a table
    #[arg(long, requires = "file", conflicts_with_all = ["text_columns", "id", "score"])]
    lines: bool,

    /// Items in a tuple, 2 to 8 [default: 4]
    #[arg(long, value_name = "N", value_parser = size_parser())]
    size: Option<usize>,

    /// Tuples for each item, so that an item appears size × factor times [default: 2; 0.5 if adaptive]
    #[arg(long, value_name = "F", value_parser = parse_factor, allow_negative_numbers = true)]
    factor: Option<f64>,

    /// The same items and seed give the same tuples [default: 1234]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Judgments wanted for each tuple [default: 4; 1 if adaptive]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000), conflicts_with = "file")]
    per_tuple: Option<u32>,

    /// Redo the tuples that have not been handed out
    #[arg(long, conflicts_with = "file")]
    replace: bool,

    /// Choose the tuples by the answers so far; until there are any, the round is balanced
    #[arg(long, conflicts_with_all = ["file", "replace"])]
    adaptive: bool,

    /// Add N practice tuples, which everyone gets first and which are never scored
    #[arg(
        long,
        value_name = "N",
        value_parser = RangedU64ValueParser::<usize>::new().range(1..=MOST_PRACTICE as u64),
        conflicts_with_all = ["file", "replace", "adaptive", "factor", "per_tuple"]
    )]
    practice: Option<usize>,

    /// Only this language of the study
    #[arg(long, value_name = "CODE", conflicts_with = "file")]
    lang: Option<String>,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    columns: ColumnArgs,
}

fn size_parser() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(*SIZES.start() as u64..=*SIZES.end() as u64)
}

fn parse_factor(text: &str) -> Result<f64, String> {
    let factor = text
        .parse()
        .ok()
        .filter(|&factor| factor > 0.0 && factor <= HIGHEST_FACTOR);
    factor.ok_or_else(|| {
        format!("give a number above 0 and at most {HIGHEST_FACTOR}, such as 2 or 1.5")
    })
}

pub(super) fn run(args: Args, terminal: &Terminal) -> anyhow::Result<()> {
    let options = TupleOptions {
        size: args.size,
        factor: args.factor,
        seed: args.seed,
        per_tuple: args.per_tuple,
        replace: args.replace,
    };
    args.columns
        .need_a_file(args.file.is_some(), "a file of items")?;
    match &args.file {
        Some(file) => on_file(file, &args, &options, terminal),
        None if args.output.output.is_some() => bail!(UsageError(
            "a study keeps its tuples; leave out -o, then write them with `relata export tsv -o FILE`".into()
        )),
        None => match args.practice {
            Some(count) => practice::run(count, args.lang.as_deref(), args.size, args.seed, terminal),
            None => change_study(terminal, |study| on_study(study, &args, &options, terminal)),
        },
    }
}

fn on_file(
    file: &Path,
    args: &Args,
    options: &TupleOptions,
    terminal: &Terminal,
) -> anyhow::Result<()> {
    let mut reading = args.columns.added_to(args.encoding.read_options());
    reading.columns.lines = args.lines;
    let round = round_from_file(&Data::file(file), &reading, options, terminal)?;
    args.output.write(terminal, &[file.to_owned()], |writer| {
        round.list.write(writer)
    })?;
    terminal.say(format_args!(
        "Made {}.",
        describe(&round.design, count(round.ids.len(), "item"), round.seed)
    ));
    print_balance(&round.design, false, terminal);
    if round.named_by_row > 0 {
        let pairs = count(round.named_by_row, "pair");
        terminal.note(format_args!(
            "{pairs} had no id; row-N names the pair on row N of the file"
        ));
    }
    Ok(())
}

fn on_study(
    study: &Study,
    args: &Args,
    options: &TupleOptions,
    terminal: &Terminal,
) -> anyhow::Result<()> {
    let (mut items, mut rounds) = (0, 0);
    for language in study.select_languages(args.lang.as_deref())? {
        let code = language.code();
        let has_own_recipe = args.adaptive || args.factor.is_some() || args.per_tuple.is_some();
        let plan = PlanProgress::load(study, code)?.filter(|_| !has_own_recipe);
        let added = match &plan {
            Some(so_far) => add_planned_rounds(study, code, so_far, options, terminal),
            None if args.adaptive => add_adaptive_round(study, code, options, terminal),
            None => add_rounds(study, code, options, terminal),
        };
        let added = match added {
            Err(awaited @ TuplesError::AnswersAwaited) => {
                terminal.say(format_args!("{code}: {awaited}."));
                terminal.next("relata status");
                items += 1;
                continue;
            }
            other => other.with_context(|| code.to_owned())?,
        };
        if plan.is_some() && added.items > 0 && added.rounds.is_empty() {
            let cause = match args.replace {
                true => "no balanced tuples are left to replace",
                false => "the plan has all its rounds",
            };
            terminal.say(format_args!("{code}: {cause}."));
        } else {
            print_added(code, &added, terminal);
        }
        if args.adaptive
            && added
                .rounds
                .iter()
                .any(|round| round.kind != RoundKind::Adaptive)
        {
            terminal.note("with no judgments to go by, this round is balanced; run the command again once its answers are in");
        }
        items += added.items;
        rounds += added.rounds.len();
    }
    if items == 0 {
        bail!(
            "there is nothing to lay out; make pairs with `relata pair`, or bring items with `relata add --items FILE`"
        );
    }
    if rounds > 0 {
        terminal.next("relata export xlsx --annotators N   (or: relata serve)");
    }
    Ok(())
}

fn print_added(lang: &str, added: &RoundsAdded, terminal: &Terminal) {
    if added.removed > 0 {
        let removed = count(added.removed, "tuple");
        terminal.say(format_args!(
            "{lang}: removed {removed} that had not been handed out."
        ));
    }
    if added.items == 0 {
        terminal.say(format_args!("{lang}: no items yet."));
    } else if added.rounds.is_empty() {
        terminal.say(format_args!(
            "{lang}: no new items, so no tuples were added; `relata tuples --factor 1` adds a further round."
        ));
    }
    for round in &added.rounds {
        let is_linking = round.kind == RoundKind::Linking;
        let items = count(round.items, if is_linking { "new item" } else { "item" });
        let tuples = describe(&round.design, items, round.options.seed);
        terminal.say(format_args!("{lang}: added {tuples}."));
        if is_linking {
            terminal.say("  Earlier items are mixed in, to tie the scales together.");
        }
        if round.kind == RoundKind::Adaptive {
            terminal.say(format_args!(
                "  Chosen by the answers so far. Appearances of each item: {}.",
                round.design.balance.appearances
            ));
            warn_of_groups(&round.design, terminal);
        } else {
            print_balance(&round.design, round.is_further, terminal);
        }
        let wanted = count(
            round.design.tuples.len() * round.per_tuple as usize,
            "judgment",
        );
        terminal.say(format_args!(
            "  At {} a tuple, the round takes {wanted}.",
            round.per_tuple
        ));
        if is_linking && added.handed_out == 0 {
            terminal.note("nothing has been handed out yet, so `relata tuples --replace` can still put all items in one balanced round");
        }
    }
}

fn describe(design: &Design, items: String, seed: u64) -> String {
    let (tuples, size) = (count(design.tuples.len(), "tuple"), design.tuples[0].len());
    format!("{tuples} of {size} for {items} (seed {seed})")
}

fn print_balance(design: &Design, is_further: bool, terminal: &Terminal) {
    let balance = design.balance;
    terminal.say(format_args!(
        "  Appearances of each item: {}; in each position: {}.",
        balance.appearances, balance.places
    ));
    match balance.repeated_meetings {
        0 => terminal.say("  No two items meet twice."),
        repeats => terminal.say(format_args!(
            "  Repeated meetings: {}; no two items meet more than {} times.",
            thousands(repeats),
            balance.most_meetings
        )),
    }
    if balance.appearances.least > 0 {
        warn_of_groups(design, terminal);
    } else if !is_further {
        terminal.warn("some items are in none of these tuples; raise --factor to show them all");
    }
}

fn warn_of_groups(Design { balance, .. }: &Design, terminal: &Terminal) {
    if balance.groups > 1 {
        terminal.warn(format_args!(
            "the items fall into {} groups that never meet, whose scores will not compare; raise --factor",
            thousands(balance.groups)
        ));
    }
}
