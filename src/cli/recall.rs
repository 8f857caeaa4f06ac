//! `relata recall`.

use crate::review::recall;

use super::options::open_study_to_change;
use super::terminal::{Terminal, count};

/// Stop waiting for someone's sheets, so that the site or the next export gives their tuples to others
///
/// The answers that they have given stay, and a sheet that comes back late still counts.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  relata recall ada    ada has dropped out
  relata recall --all  free all that is out on sheets")]
pub(super) struct Args {
    /// As `relata status --by-annotator` prints it
    #[arg(value_name = "NAME", required_unless_present = "all")]
    names: Vec<String>,

    /// Everyone's sheets, offline pages and platform projects
    #[arg(long, conflicts_with = "names")]
    all: bool,
}

pub(super) fn run(args: Args, terminal: &Terminal) -> anyhow::Result<()> {
    let (study, _lock) = open_study_to_change(terminal)?;
    match recall(&study, &args.names)? {
        0 => terminal.say("No exported tuple was waiting for their answer."),
        freed => terminal.say(format_args!(
            "Recalled {}. Late answers still count.",
            count(freed, "tuple")
        )),
    }
    terminal.next("relata status");
    Ok(())
}
