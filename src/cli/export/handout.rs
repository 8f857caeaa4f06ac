//! The flags and the summary of every export that hands out work.

use std::io::{self, Write};
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::Path;

use crate::domain::{Batch, Channel};
use crate::handout::{
    Handout, HandoutOptions, NoWork, Team, hand_out, why_no_work, write_batch_files,
};
use crate::study::Study;
use anyhow::bail;
use itertools::Itertools;

use crate::cli::instructions::check_instructions;
use crate::cli::terminal::{Terminal, count, table, thousands};

#[derive(Debug, clap::Args)]
pub(crate) struct HandoutArgs {
    /// A number of people, or their names parted by commas: each gets a file
    #[arg(long, value_name = "N|NAMES")]
    pub annotators: Option<Team>,

    /// Judgments wanted for each tuple of the unfinished rounds, or more for finished ones if all
    /// are [default: as each round says]
    #[arg(long, value_name = "N")]
    per_tuple: Option<NonZeroU32>,

    /// Cut each person's work into files of at most N tuples
    #[arg(long, value_name = "N")]
    pub batch: Option<NonZeroUsize>,

    /// Only this language
    #[arg(long, value_name = "CODE")]
    pub lang: Option<String>,

    /// The seed for who gets which tuple, and in what order
    #[arg(long)]
    seed: Option<u64>,
}

impl HandoutArgs {
    /// Hands out the open work of each language, and says what was unusual about it.
    pub(crate) fn hand_out(
        &self,
        study: &Study,
        channel: Channel,
        terminal: &Terminal,
    ) -> anyhow::Result<Vec<Batch>> {
        let options = HandoutOptions {
            channel,
            team: self.annotators.clone().unwrap_or_default(),
            per_tuple: self.per_tuple,
            batch: self.batch,
            seed: study.settings().seed_or(self.seed),
        };
        let languages = study.select_languages(self.lang.as_deref())?;
        (languages.iter())
            .try_for_each(|language| check_instructions(study, language, terminal))?;
        let mut batches = Vec::new();
        for language in &languages {
            let handout = hand_out(study, language.code(), &options)?;
            if !handout.batches.is_empty() {
                print_notes(&handout, terminal);
            }
            batches.extend(handout.batches);
        }
        if !batches.is_empty() {
            return Ok(batches);
        }
        match why_no_work(study, &languages)? {
            NoWork::NoTuples => {
                bail!("there are no tuples to hand out; run `relata tuples` first")
            }
            NoWork::AllJudged => bail!(
                "every tuple has its judgments, so there is nothing to hand out; \
                 for more, raise --per-tuple or add a round with `relata tuples --factor 1`"
            ),
            NoWork::NeedsOthers { lacking } => bail!(
                "the {} still wanted are with others on the site, or on tuples that these people \
                 have had; name someone new with --annotators",
                count(lacking, "judgment")
            ),
        }
    }
}

fn print_notes(handout: &Handout, terminal: &Terminal) {
    if handout.resent > 0 {
        terminal.note(format!(
            "sent {} again to the same people, under the same ids",
            count(handout.resent, "tuple")
        ));
    }
    for (name, tuples) in &handout.taken_over {
        terminal.note(format!(
            "passed on {} that went unanswered {}; late answers still count",
            count(*tuples, "tuple"),
            name.as_ref()
                .map_or("on earlier sheets".to_owned(), |name| format!(
                    "with {name}"
                )),
        ));
    }
    if !handout.to_keep_off.is_empty() {
        terminal.warn(format!(
            "give this work to new people, as some of its tuples were judged by {}",
            handout.to_keep_off.join(", ")
        ));
    }
    let mixed_in = [
        (handout.practice, "practice tuple"),
        (handout.tests, "test question"),
        (handout.repeats, "repeat"),
    ];
    let mixed_in = mixed_in.iter().filter(|(number, _)| *number > 0);
    let mixed_in = mixed_in
        .map(|&(number, noun)| count(number, noun))
        .join(", ");
    if !mixed_in.is_empty() {
        terminal.note(format!("mixed in, and never scored: {mixed_in}"));
    }
    print_withheld(handout.withheld, terminal);
    if handout.left_unfinished > 0 {
        terminal.note(format!(
            "others keep {} on sheets that came back unfinished; `relata recall NAME` frees those too",
            count(handout.left_unfinished, "tuple")
        ));
    }
    if handout.left_open > 0 {
        terminal.note(format!(
            "{} more must come from other people; export again for them, or lower --per-tuple",
            count(handout.left_open, "judgment")
        ));
    }
}

pub(crate) fn print_withheld(tuples: usize, terminal: &Terminal) {
    if tuples > 0 {
        terminal.note(format!(
            "kept back {} with a dropped item",
            count(tuples, "tuple")
        ));
    }
}

/// Writes each batch as a file in `folder`, all or none, and prints the loads.
pub(crate) fn write_batches(
    batches: &[Batch],
    folder: &Path,
    extension: &str,
    terminal: &Terminal,
    write: impl Fn(&mut (dyn Write + Send), &Batch) -> io::Result<()>,
) -> anyhow::Result<()> {
    let paths = write_batch_files(batches, folder, extension, write)?;
    let header = ["annotator", "tuples", "file"].map(String::from).to_vec();
    let loads = batches.iter().zip(&paths).map(|(batch, path)| {
        let annotator = batch
            .annotator
            .clone()
            .unwrap_or_else(|| "anyone".to_owned());
        vec![
            annotator,
            thousands(batch.tasks.len()),
            path.display().to_string(),
        ]
    });
    terminal.say(table(&std::iter::once(header).chain(loads).collect_vec()));
    Ok(())
}
