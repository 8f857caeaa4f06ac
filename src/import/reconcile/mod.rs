//! Weighing each file as a whole against those before it, in a study or outside one.
//!
//! In turn: whose answers these are ([`naming`]), whether they came before in another form
//! ([`earlier`], [`restated`]), and which version wins where they differ ([`versions`]). Rows are
//! settled by the rules in `history.rs`.

mod earlier;
mod entry;
mod naming;
mod restated;
mod versions;

use std::ops::Range;
use std::path::{Path, PathBuf};

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use itertools::Itertools;
use relata_tuples::ItemId;

pub(crate) use entry::ImportEntry;

use super::doubt::Doubt;
use super::history::{AnswerHistory, Entered, NONE, RecordState, Submission};
use super::people::People;
use super::question::OpenQuestion;
use crate::answers::{Answer, AnswerFile, AnswerOptions};
use crate::domain::{Annotator, Argument, person_key};
use crate::study::{Import, ImportState};
use crate::table::ReadError;
use crate::table::study_files::resolved;

/// What a file is to an earlier import that it mostly repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Repeats {
    /// Unknown, so the import stops.
    #[default]
    Ask,
    /// A newer version. Its answers also win where they were superseded before.
    Replace,
    /// Other people's judgments.
    Append,
}

/// What the user has said about the files.
pub(crate) struct Rules<'a> {
    pub answers: &'a AnswerOptions,
    pub annotator: Option<&'a str>,
    pub repeats: Repeats,
    pub in_study: bool,
}

/// A row in the caller's numbers.
pub(crate) struct NumberedRow<'a> {
    pub tuple: u32,
    pub shown: &'a [ItemId],
    pub assignment: u32,
    /// The person to whom the assignment was given.
    pub assigned: u32,
}

/// A file whose rows are in the history.
pub(crate) struct Incoming {
    pub entry: u32,
    /// Its records, and for each the index of its answer in the file.
    pub records: Range<u32>,
    answers: Vec<u32>,
    /// The size of its smallest tuple.
    size: usize,
    /// Whether the name that the user gave holds for the rows that bear one, too.
    takes_given_name: bool,
    /// Whether anyone has written a name in it that it was not sent with.
    is_signed: bool,
    /// How many people were known before it.
    people_before: u32,
}

impl Incoming {
    /// The answer behind one of its records.
    pub(crate) fn answer<'f>(&self, file: &'f AnswerFile, record: u32) -> Answer<'f> {
        file.answer(self.answers[(record - self.records.start) as usize] as usize)
    }
}

/// What a file did to those before it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Settled {
    pub entered: Entered,
    /// The name that its answers count under, where that is not the one in the file.
    pub named_as: Option<String>,
    /// Earlier files whose anonymous judgments gave way, with how many each had.
    pub replaced: Vec<(String, usize)>,
    /// Earlier imports of the same answers, which now count under a name instead.
    pub withdrawn: Vec<String>,
    /// Answers that those imports had superseded, and that stand again.
    pub restored: usize,
    /// Earlier answers that it marks as rejected.
    pub rejected: usize,
    /// Whether it brings anything to store, and so has an entry.
    pub is_kept: bool,
}

/// The answers so far. The history numbers imports by their place in `entries`.
pub(crate) struct Reconciler<'a> {
    rules: Rules<'a>,
    pub history: AnswerHistory,
    pub people: People,
    pub entries: Vec<ImportEntry>,
    /// The ids of platforms' tasks.
    pub tasks: IndexSet<String, RandomState>,
    /// People and their tasks.
    pub rejected: HashSet<(u32, u32)>,
    /// The files that the user calls newer, the newest last.
    newer: Vec<PathBuf>,
    /// How many of the command's files have each stem, by its key.
    stems: HashMap<String, usize>,
    /// The stem of the command's only file, if that comes from a platform.
    lone_export: Option<String>,
    /// How often each tuple had each answer, in the records up to `counted`.
    answer_counts: HashMap<(u32, [ItemId; 2]), u32>,
    counted: u32,
    doubts: Vec<Doubt>,
}

impl<'a> Reconciler<'a> {
    /// Puts `files` in the order in which to enter them.
    pub(crate) fn new(rules: Rules<'a>, files: &mut [AnswerFile]) -> Result<Self, ReadError> {
        if rules.answers.person_per_file {
            // Of several files that bear one name, the one that is also called so keeps it.
            files.sort_by_cached_key(|file| {
                let name = file.answers().find_map(|answer| answer.annotator);
                name.map(person_key) != Some(person_key(stem(&file.summary.name)))
            });
        }
        let mut stems = HashMap::default();
        for file in &*files {
            let key = person_key(stem(&file.summary.name));
            *stems.entry(key).or_default() += 1;
        }
        let newer = (rules.answers.newer.iter()).map(|path| find_given(path, files));
        let lone_file = files.iter().exactly_one().ok();
        let lone_export = lone_file.filter(|file| !file.source.is_empty());
        Ok(Self {
            newer: newer.try_collect()?,
            lone_export: lone_export.map(|file| stem(&file.summary.name).to_owned()),
            rules,
            stems,
            history: AnswerHistory::default(),
            people: People::default(),
            entries: Vec::new(),
            tasks: IndexSet::default(),
            rejected: HashSet::default(),
            answer_counts: HashMap::default(),
            counted: 0,
            doubts: Vec::new(),
        })
    }

    pub(crate) fn task_number(&mut self, task: Option<&str>) -> u32 {
        task.map_or(NONE, |task| self.tasks.insert_full(task.into()).0 as u32)
    }

    /// Whether an earlier import marked this answer's task as rejected.
    pub(crate) fn is_rejected(&self, file: &AnswerFile, answer: &Answer<'_>) -> bool {
        let work = || {
            let task = self.tasks.get_index_of(file.task(answer)?)?;
            let person = self.people.find(&file.source, answer.annotator?)?;
            Some((person, task as u32))
        };
        work().is_some_and(|work| self.rejected.contains(&work))
    }

    /// Opens a file, whose rows are then pushed and settled.
    pub(crate) fn begin(&mut self, file: &AnswerFile) -> Incoming {
        self.history.index_last_file();
        let names = file.answers().filter_map(|answer| answer.annotator);
        Incoming {
            entry: self.entries.len() as u32,
            records: self.history.len()..self.history.len(),
            answers: Vec::new(),
            size: usize::MAX,
            takes_given_name: self.rules.annotator.is_some()
                && names.dedup().map(person_key).all_equal(),
            is_signed: false,
            people_before: self.people.len(),
        }
    }

    /// Adds the answer at `index` in the file.
    pub(crate) fn push(
        &mut self,
        new: &mut Incoming,
        file: &AnswerFile,
        index: usize,
        row: NumberedRow<'_>,
    ) {
        let answer = file.answer(index);
        let written = answer.annotator.filter(|_| !new.takes_given_name);
        let given = (self.rules.annotator).map(|name| (Annotator::OWN_SOURCE, name));
        let annotator = match written.map(|name| (&*file.source, name)).or(given) {
            Some((source, name)) if !self.people.is_called(row.assigned, name) => {
                self.people.number(source, name)
            }
            _ => row.assigned,
        };
        let submission = Submission {
            tuple: row.tuple,
            annotator,
            assignment: row.assignment,
            task: self.task_number(file.task(&answer)),
            answer: Submission::answer_of(row.shown, answer.choice),
        };
        new.records.end = self.history.push(submission, new.entry) + 1;
        new.answers.push(index as u32);
        new.size = new.size.min(row.shown.len());
        new.is_signed |= annotator != row.assigned;
    }

    /// Decides what a file's rows do. What stays in doubt is asked by [`Self::finish`].
    pub(crate) fn settle(
        &mut self,
        file: &AnswerFile,
        new: &Incoming,
    ) -> Result<Settled, OpenQuestion> {
        let import = Import {
            file: file.summary.name.clone(),
            state: ImportState::Live,
            // Outside a study, files are not remembered from one command to the next.
            fingerprint: match self.rules.in_study {
                true => file.fingerprint(),
                false => new.entry.into(),
            },
            named_as: self.rules.annotator.map(str::to_owned),
            saved_at: file.saved_at.clone(),
            set_aside: file.summary.set_aside.len(),
        };
        let mut entry = ImportEntry::new(import, None);
        entry.rank = names_of(file).filter_map(|name| self.rank(name)).max();
        entry.is_known = self.entries.iter().any(|old| old.is_same_save(&entry));

        let named_as = self.identify(file, new, &entry)?;
        entry.import.named_as = named_as.clone().or(entry.import.named_as);
        let (withdrawn, restored) = self.withdraw_unnamed(new, &entry.import);
        if withdrawn.is_empty() {
            self.refuse_newly_named(new, &entry.import)?;
        }
        let replaced = self.settle_anonymous(file, new, &entry.import)?;
        self.give_tasks_to_earlier(file, new);
        let entered = self.enter(file, new, &entry);
        let rejected = self.reject(file, &mut entry);

        for record in new.records.clone().map(|record| self.history.get(record)) {
            if record.is_kept() {
                entry.count(record);
            }
        }
        let is_same = |old: &ImportEntry| {
            (old.import.fingerprint, old.import.set_aside)
                == (entry.import.fingerprint, entry.import.set_aside)
        };
        let has_new_set_aside = entry.import.set_aside > 0 && !self.entries.iter().any(is_same);
        let is_kept = entry.judgments > 0 || has_new_set_aside || !entry.rejections.is_empty();
        if is_kept {
            self.follow_earlier(new, &entry, &entered);
            entry.repeats = self.repeated_entries(new);
            self.entries.push(entry);
        }
        Ok(Settled {
            entered,
            named_as,
            replaced,
            withdrawn,
            restored,
            rejected,
            is_kept,
        })
    }

    /// Notes the tasks that a file is the first to reject. Gives how many answers fall with them.
    fn reject(&mut self, file: &AnswerFile, entry: &mut ImportEntry) -> usize {
        for task in file.rejected_tasks() {
            let person = self.people.number(&file.source, &task.annotator);
            let work = (person, self.task_number(Some(&task.id)));
            if self.rejected.insert(work) {
                entry.rejections.push(work);
            }
        }
        if entry.rejections.is_empty() {
            return 0;
        }
        let mut fallen = 0;
        for record in &mut self.history.records {
            let work = (record.submission.annotator, record.submission.task);
            if record.state == RecordState::Standing && self.rejected.contains(&work) {
                record.state = RecordState::Withdrawn;
                fallen += 1;
            }
        }
        fallen
    }

    /// The place of a file or a tab among those that the user calls newer.
    pub(crate) fn rank(&self, name: &str) -> Option<usize> {
        let path = (!self.newer.is_empty()).then(|| resolved(Path::new(name)))?;
        self.newer.iter().rposition(|newer| *newer == path)
    }
}

/// What messages call a file and its tabs.
fn names_of(file: &AnswerFile) -> impl Iterator<Item = &str> {
    let sheets = file.answers().map(|answer| answer.sheet).dedup();
    sheets.chain([file.summary.name.as_str()])
}

/// The whole path of one of the files or tabs.
fn find_given(path: &Path, files: &[AnswerFile]) -> Result<PathBuf, ReadError> {
    let whole = resolved(path);
    let mut names = files.iter().flat_map(names_of);
    if names.any(|name| resolved(Path::new(name)) == whole) {
        return Ok(whole);
    }
    let problem = format!(
        "{} must name one of the files of judgments given",
        Argument::Newer
    );
    Err(ReadError::in_file(path.display(), problem))
}

/// A file's name without its folder and its extension.
fn stem(name: &str) -> &str {
    let stem = Path::new(name).file_stem();
    stem.and_then(|stem| stem.to_str()).unwrap_or(name)
}
