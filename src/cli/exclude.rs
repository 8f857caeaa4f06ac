//! `relata exclude`.

use crate::review::{exclude, exclusion_log};
use crate::study::Exclusion;
use clap::builder::NonEmptyStringValueParser;

use super::options::{language_code, open_study, open_study_to_change};
use super::output::print;
use super::terminal::{Terminal, count, printable, shell_word, table};

/// Leave an annotator's judgments out of the scores
///
/// Nothing is deleted, and `relata include` undoes it. The tuples that the person judged or was
/// given are open to others again.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  relata exclude a4 --reason \"misread the instructions\"
  relata exclude --flagged  everyone whom `relata review` flags
  relata exclude --log      who was excluded or included, when and why")]
pub(super) struct Args {
    /// As `relata review` prints it; SOURCE:NAME where two platforms share a name
    #[arg(value_name = "NAME", required_unless_present_any = ["flagged", "log"])]
    names: Vec<String>,

    /// Only in this language [default: in all]
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,

    /// Why, for the log [default: the person's flags]
    #[arg(long, value_name = "TEXT", value_parser = NonEmptyStringValueParser::new())]
    reason: Option<String>,

    /// Everyone who is flagged now
    #[arg(long)]
    flagged: bool,

    /// Print the log of exclusions, and change nothing
    #[arg(long, conflicts_with_all = ["names", "reason", "flagged", "lang"])]
    log: bool,
}

pub(super) fn run(args: Args, terminal: &Terminal) -> anyhow::Result<()> {
    if args.log {
        return print_log(terminal);
    }
    let (study, _lock) = open_study_to_change(terminal)?;
    let lang = language_code(&study, args.lang.as_deref())?;
    let scope = scope(lang.as_deref());
    let changes = exclude(
        &study,
        lang.as_deref(),
        &args.names,
        args.flagged,
        args.reason.as_deref(),
    )?;
    for name in &changes.unchanged {
        terminal.note(format_args!("{name} is excluded{scope} already"));
    }
    for (name, reason) in &changes.changed {
        terminal.say(format_args!("Excluded {name}{scope}: {reason}."));
    }
    let Some((first, _)) = changes.changed.first() else {
        if changes.unchanged.is_empty() {
            terminal.say("Nobody is flagged, so nothing was changed.");
        }
        return Ok(());
    };
    terminal.say(format_args!(
        "Nothing is deleted: `relata include {}{}` undoes it.",
        shell_word(first),
        lang.map_or(String::new(), |lang| format!(" --lang {lang}"))
    ));
    let (before, after) = changes.lacking;
    if after > before {
        let opened = count(after - before, "more judgment");
        terminal.say(format_args!(
            "Their tuples are open again, and want {opened}."
        ));
    }
    terminal.next("relata status");
    Ok(())
}

/// ` in hau`, where a decision holds for one language.
fn scope(lang: Option<&str>) -> String {
    lang.map_or(String::new(), |lang| format!(" in {lang}"))
}

fn print_log(terminal: &Terminal) -> anyhow::Result<()> {
    let log = exclusion_log(&open_study()?)?;
    if log.is_empty() {
        terminal.say("Nobody has been excluded.");
        return Ok(());
    }
    let row = |(name, entry): (String, Exclusion)| {
        let change = if entry.excluded {
            "excluded"
        } else {
            "included"
        };
        let scope = scope(entry.lang.as_deref());
        vec![entry.at, name, format!("{change}{scope}"), entry.reason]
    };
    let header = ["when (UTC)", "annotator", "change", "reason"].map(String::from);
    let mut rows = vec![header.to_vec()];
    rows.extend(log.into_iter().map(row));
    print(terminal, printable(&table(&rows)))
}
