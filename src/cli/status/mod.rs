//! `relata status`.

mod by_annotator;

use crate::language::Language;
use crate::status::{NextStep, Status, status};
use itertools::Itertools;

use super::options::open_study;
use super::output::{print, print_json_by_language};
use super::terminal::{Terminal, count, table, thousands};

/// Show how far along the study is, and the next command to run
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  relata status\n  relata status --by-annotator --csv > pay.csv"
)]
pub(crate) struct Args {
    /// Only this language
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,

    /// Total each person's valid judgments by batch, as a table to pay from
    #[arg(long)]
    by_annotator: bool,

    /// Print that table as CSV, a row for each person and batch
    #[arg(long, requires = "by_annotator", conflicts_with = "json")]
    csv: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args, terminal: &Terminal) -> anyhow::Result<()> {
    let study = open_study()?;
    let languages = study.select_languages(args.lang.as_deref())?;
    if args.by_annotator {
        return by_annotator::run(&study, &languages, &args, terminal);
    }
    let statuses: Vec<Status> = languages
        .iter()
        .map(|language| status(&study, language.code()))
        .try_collect()?;
    if args.json {
        return print_json_by_language(
            terminal,
            languages.iter().map(Language::code).zip(&statuses),
        );
    }
    let has_several = study.languages()?.len() > 1;
    let mut screens = languages.iter().zip(&statuses).map(|(language, status)| {
        let flag = if has_several {
            format!(" --lang {}", language.code())
        } else {
            String::new()
        };
        format!(
            "{} ({})\n{}\nnext: {}",
            language.name(),
            language.code(),
            describe(status),
            advice(status, &flag)
        )
    });
    print(terminal, screens.join("\n\n"))?;
    let set_aside = study.open_set_aside()?.len();
    if set_aside > 0 {
        terminal.warn(format!(
            "{} could not count; `relata import --set-aside` lists them with the reasons",
            count(set_aside, "imported row")
        ));
    }
    Ok(())
}

fn describe(status: &Status) -> String {
    let bands = status
        .bands
        .iter()
        .map(|(band, &pairs)| (pairs, band.into()));
    let item_details = bands.chain([
        (status.unplaced, "in no tuple yet"),
        (status.dropped, "more dropped"),
    ]);
    let judgment_details = [
        (status.lacking, "still wanted"),
        (status.awaited, "of these with annotators"),
    ];
    let mut lines = vec![
        line("sentences", status.sentences, []),
        line("items", status.items, item_details),
        line(
            "tuples",
            status.tuples,
            [(status.withheld, "kept back for a dropped item")],
        ),
        line("judgments", status.judgments, judgment_details),
    ];
    if let Some(so_far) = status.plan {
        let recipe = super::plan::name(so_far.plan.recipe);
        let excess = match so_far.is_exceeded() {
            true => format!("; the rounds ask for {}", thousands(so_far.asked)),
            false => String::new(),
        };
        lines.push(format!(
            "{}  judgments ({recipe}){excess}",
            line("planned", so_far.budget, [])
        ));
    }
    if status.annotators > 0 {
        lines.push(line("annotators", status.annotators, []));
    }
    if !status.rounds.is_empty() {
        let header = ["round", "kind", "tuples", "judgments", "lacking"]
            .map(String::from)
            .to_vec();
        let rounds = status.rounds.iter().zip(1..).map(|(round, number)| {
            let figures = [round.tuples, round.judgments, round.lacking].map(thousands);
            [thousands(number), round.kind.to_string()]
                .into_iter()
                .chain(figures)
                .collect()
        });
        lines.push(format!(
            "\n{}\n",
            table(&std::iter::once(header).chain(rounds).collect_vec())
        ));
    }
    if let Some(cause) = &status.site_shortage {
        lines.push(format!("The site has nothing to hand out, as {cause}."));
    }
    lines.join("\n")
}

fn line(
    label: &str,
    total: usize,
    details: impl IntoIterator<Item = (usize, &'static str)>,
) -> String {
    let details = details.into_iter().filter(|(number, _)| *number > 0);
    let details = details
        .map(|(number, what)| format!("{} {what}", thousands(number)))
        .join(", ");
    format!("  {label:<10} {:>9}  {details}", thousands(total))
        .trim_end()
        .to_owned()
}

fn advice(status: &Status, lang_flag: &str) -> String {
    match status.next {
        NextStep::Add => format!("relata add FILE{lang_flag}"),
        NextStep::Pair => format!("relata pair --count N{lang_flag}"),
        NextStep::Tuples if status.tuples == 0 && !status.bands.is_empty() => format!(
            "relata tuples{lang_flag}\n  or, to have a speaker check the pairs first: relata export pairs{lang_flag}"
        ),
        NextStep::Tuples => format!("relata tuples{lang_flag}"),
        NextStep::Retuple => format!("relata tuples --replace{lang_flag}"),
        NextStep::Export => {
            let open = status.rounds.iter().filter(|round| round.lacking > 0);
            let people = open.map(|round| round.per_tuple).max().unwrap_or(1);
            format!(
                "relata export xlsx --annotators {people}{lang_flag}\n  or, to have them judged in a browser: relata serve"
            )
        }
        NextStep::Import => {
            format!(
                "relata import FILE...   (waiting for {})\n  or, to pass on a drop-out's share: relata recall NAME",
                count(status.awaited, "judgment")
            )
        }
        NextStep::Split => format!(
            "relata review{lang_flag}\nthen: relata report{lang_flag}\nthen: relata split -o release{lang_flag}"
        ),
    }
}
