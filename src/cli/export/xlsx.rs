//! `relata export xlsx`.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::domain::{Batch, Channel};
use crate::handout::{
    Team, check_cell_lengths, check_no_file, has_extension, instructions, write_questions,
};
use anyhow::bail;
use foldhash::HashMap;

use super::handout::{HandoutArgs, write_batches};
use crate::cli::options::{UsageError, change_study};
use crate::cli::output::OutputArgs;
use crate::cli::parsers::place_on_disk;
use crate::cli::terminal::{Terminal, count};
use crate::site::words;
use crate::study::Study;

/// A workbook for each annotator, for Excel, LibreOffice, Google Sheets or a phone
///
/// The first sheet has the study's instructions.md, and the second the tuples, one pair a row, with
/// drop-downs for best and worst. Without --annotators there are as many workbooks as a tuple wants
/// judgments. A later export hands out only what still lacks judgments.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  relata export xlsx --annotators 4
  relata export xlsx --annotators a1,a2,a3 --per-tuple 2 --batch 100")]
pub(crate) struct Args {
    #[command(flatten)]
    handout: HandoutArgs,

    /// The folder for the workbooks, or FILE.xlsx for a single one
    #[arg(short, long, value_name = "PATH", default_value = "sheets", value_parser = place_on_disk())]
    output: PathBuf,
}

pub(crate) fn run(args: Args, terminal: &Terminal) -> anyhow::Result<()> {
    change_study(terminal, |study| export(study, args, terminal))
}

fn export(study: &Study, mut args: Args, terminal: &Terminal) -> anyhow::Result<()> {
    let with_lang = study.languages()?.len() > 1;
    let mut covers = HashMap::default();
    for language in study.select_languages(args.handout.lang.as_deref())? {
        check_cell_lengths(study, language.code())?;
        let instructions = instructions(study, &language)?;
        let words = words(study, Some(&language))?;
        covers.insert(language.code().to_owned(), (language, instructions, words));
    }
    let question = study.settings().question.as_ref();
    let write = |file: &mut dyn Write, batch: &Batch| -> io::Result<()> {
        let (language, instructions, words) = &covers[&batch.lang];
        write_questions(
            file,
            batch,
            language,
            instructions,
            words,
            question,
            with_lang,
        )
    };

    if has_extension(&args.output, "xlsx") && !args.output.is_dir() {
        let is_one_person = args.handout.annotators.as_ref().is_none_or(Team::is_one);
        if !is_one_person || args.handout.batch.is_some() || covers.len() > 1 {
            bail!(UsageError(
                "several people, batches or languages need a workbook each; give -o a folder"
                    .into()
            ));
        }
        check_no_file(&args.output)?;
        let batches = args.handout.hand_out(study, Channel::Xlsx, terminal)?;
        let output = Some(args.output);
        OutputArgs { output }.write(terminal, &[], |file| write(file, &batches[0]))?;
        let tuples = count(batches[0].tasks.len(), "tuple");
        terminal.say(format!("Handed out {tuples} in one workbook"));
    } else {
        args.handout.annotators.get_or_insert(Team::Enough);
        let batches = args.handout.hand_out(study, Channel::Xlsx, terminal)?;
        write_batches(&batches, &args.output, "xlsx", terminal, |file, batch| {
            write(file, batch)
        })?;
    }
    terminal.next("send each person their workbook; when they come back: relata import FILE...");
    Ok(())
}
