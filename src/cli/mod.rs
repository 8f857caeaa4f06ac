//! The command line. Each command has a file that parses, calls the workflow and prints.

mod add;
mod agreement;
mod answers;
mod backup;
mod baseline;
mod completions;
mod correct;
mod demo;
mod drop;
mod erase;
mod evaluate;
mod exclude;
mod explain;
mod export;
mod flags;
mod import;
mod include;
mod init;
mod instructions;
mod invite;
mod log;
mod man;
mod mask;
mod measure_options;
mod measures;
mod options;
mod output;
mod pair;
mod parsers;
mod plan;
mod practice;
mod question;
mod questions;
mod recall;
mod reliability;
mod rename;
mod report;
mod restore;
mod review;
mod score;
mod serve;
mod source;
mod split;
mod status;
mod terminal;
mod text;
mod tuples;
mod undo;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use crate::evaluation::BaselineError;
use crate::release::ReleaseError;
use anyhow::Context;
use clap::{Parser, Subcommand};

use options::UsageError;
use terminal::{Terminal, Verbosity, shell_word};

/// Build semantic relatedness datasets with Best-Worst Scaling
#[derive(Debug, Parser)]
#[command(
    name = "relata",
    version,
    max_term_width = 100,
    after_help = "\
Given files, a command works on them alone. Given none, it works on the study in or above the current folder.

Examples:
  relata demo                  walk the whole path on a small built-in corpus
  relata init hausa --lang hau start a study; `relata status` then names each next step
  relata score answers.csv     score a file of judgments"
)]
struct Cli {
    /// Run as if started in DIR
    #[arg(short = 'C', value_name = "DIR", global = true, display_order = 900)]
    directory: Option<PathBuf>,

    #[command(subcommand)]
    command: Command,
}

/// Each command's help text is on its `Args`.
#[derive(Debug, Subcommand)]
enum Command {
    Demo(demo::Args),
    Init(init::Args),
    Add(add::Args),
    Pair(pair::Args),
    Plan(plan::Args),
    Tuples(tuples::Args),
    Questions(questions::Args),
    Export(export::Args),
    Import(import::Args),
    Recall(recall::Args),
    Serve(serve::Args),
    Invite(invite::Args),
    Status(status::Args),
    Log(log::Args),
    Undo(undo::Args),
    Erase(erase::Args),
    Review(review::Args),
    Exclude(exclude::Args),
    Include(include::Args),
    Rename(rename::Args),
    Drop(drop::Args),
    Restore(restore::Args),
    Correct(correct::Args),
    Mask(mask::Args),
    Source(source::Args),
    Score(score::Args),
    Reliability(reliability::Args),
    Report(report::Args),
    Split(split::Args),
    Baseline(baseline::Args),
    Evaluate(evaluate::Args),
    Agreement(agreement::Args),
    Measures(measures::Args),
    Explain(explain::Args),
    Backup(backup::Args),
    Completions(completions::Args),
    Man(man::Args),
}

/// Runs the `relata` command with these arguments, the first being the program's name, and gives
/// its exit status. This takes the process over: it prints, may change folder, and may exit.
pub fn run_command_line(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = Vec::from_iter(arguments);
    flags::use_in_messages(&arguments);
    hide_caught_panics();
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    let cli = Cli::parse_from(&arguments);
    let terminal = Terminal::new(typed_command(&arguments), Verbosity::Full);
    match run(cli, &terminal) {
        Ok(()) => 0,
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            match error.downcast_ref() {
                Some(open) => terminal.error(question::with_command_lines(open, &arguments)),
                None => terminal.error(format_args!("{error:#}")),
            }
            if is_usage_error(&error) { 2 } else { 1 }
        }
    }
}

/// The command line without the program's name and the study's folder.
fn typed_command(arguments: &[OsString]) -> String {
    let mut arguments = arguments.iter().skip(1).map(|word| word.to_string_lossy());
    let mut words = Vec::new();
    while let Some(word) = arguments.next() {
        match &*word {
            "-C" => drop(arguments.next()),
            word => words.push(shell_word(word)),
        }
    }
    words.join(" ")
}

/// A panic that the library turns into an error would otherwise be printed before that error.
fn hide_caught_panics() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |cause| {
        if !crate::table::is_catching_panics() {
            report(cause);
        }
    }));
}

fn run(cli: Cli, terminal: &Terminal) -> anyhow::Result<()> {
    if let Some(directory) = &cli.directory {
        std::env::set_current_dir(directory).with_context(|| {
            format!(
                "cannot work in {}; give -C a folder that exists",
                directory.display()
            )
        })?;
    }
    match cli.command {
        Command::Demo(args) => demo::run(args, terminal),
        Command::Init(args) => init::run(args, terminal),
        Command::Add(args) => add::run(args, terminal),
        Command::Pair(args) => pair::run(args, terminal),
        Command::Plan(args) => plan::run(args, terminal),
        Command::Tuples(args) => tuples::run(args, terminal),
        Command::Questions(args) => questions::run(args, terminal),
        Command::Export(args) => export::run(args, terminal),
        Command::Import(args) => import::run(args, terminal),
        Command::Recall(args) => recall::run(args, terminal),
        Command::Serve(args) => serve::run(args, terminal),
        Command::Invite(args) => invite::run(args, terminal),
        Command::Status(args) => status::run(args, terminal),
        Command::Log(args) => log::run(args, terminal),
        Command::Erase(args) => erase::run(args, terminal),
        Command::Undo(args) => undo::run(args, terminal),
        Command::Review(args) => review::run(args, terminal),
        Command::Exclude(args) => exclude::run(args, terminal),
        Command::Include(args) => include::run(args, terminal),
        Command::Rename(args) => rename::run(args, terminal),
        Command::Drop(args) => drop::run(args, terminal),
        Command::Restore(args) => restore::run(args, terminal),
        Command::Correct(args) => correct::run(args, terminal),
        Command::Mask(args) => mask::run(args, terminal),
        Command::Source(args) => source::run(args, terminal),
        Command::Score(args) => score::run(args, terminal),
        Command::Reliability(args) => reliability::run(args, terminal),
        Command::Report(args) => report::run(args, terminal),
        Command::Split(args) => split::run(args, terminal),
        Command::Baseline(args) => baseline::run(args, terminal),
        Command::Evaluate(args) => evaluate::run(args, terminal),
        Command::Agreement(args) => agreement::run(args, terminal),
        Command::Measures(args) => measures::run(args, terminal),
        Command::Explain(args) => explain::run(args, terminal),
        Command::Backup(args) => backup::run(args, terminal),
        Command::Completions(args) => completions::run(args, terminal),
        Command::Man(args) => man::run(args, terminal),
    }
}

/// Whether the command line is wrong, or lacks the language that its files do not name.
fn is_usage_error(error: &anyhow::Error) -> bool {
    error.is::<UsageError>()
        || matches!(error.downcast_ref(), Some(ReleaseError::LanguageUnnamed(_)))
        || matches!(
            error.downcast_ref(),
            Some(BaselineError::LanguageUnnamed(_))
        )
}

/// Whether the reader of standard output went away, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn no_flags_clash() {
        Cli::command().debug_assert();
    }

    #[test]
    fn every_command_has_help_with_an_example() {
        let mut commands = vec![Cli::command()];
        while let Some(command) = commands.pop() {
            let help = command.clone().render_long_help().to_string();
            assert!(
                command.get_about().is_some() && help.contains("Example"),
                "{help}"
            );
            commands.extend(command.get_subcommands().cloned());
        }
    }
}
