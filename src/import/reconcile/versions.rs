//! Answers that differ from earlier ones under the same name: a correction, an older version, or
//! another person's.

use std::cmp::Ordering;

use itertools::Itertools;

use super::{ImportEntry, Incoming, Reconciler, Repeats};
use crate::answers::AnswerFile;
use crate::domain::Argument;
use crate::import::doubt::{Doubt, question};
use crate::import::history::{Comparison, Entered, NONE, Version};
use crate::import::question::{OpenQuestion, Reading};

impl Reconciler<'_> {
    /// Enters a file's rows, and notes what is in doubt.
    pub(super) fn enter(
        &mut self,
        file: &AnswerFile,
        new: &Incoming,
        entry: &ImportEntry,
    ) -> Entered {
        let mut history = std::mem::take(&mut self.history);
        let entered = history.enter(
            new.records.clone(),
            self.rules.repeats == Repeats::Replace,
            |row, old, import| match import == new.entry {
                true => (self.stated_of_tabs(file, new, row, old)).unwrap_or(Version::Newer),
                false => self.version(entry, import),
            },
        );
        self.history = history;
        let doubts = self.doubts_about(file, new, entry, &self.history.outcome(&entered));
        self.doubts.extend(doubts);
        entered
    }

    pub(super) fn would_be_in_doubt(
        &self,
        file: &AnswerFile,
        new: &Incoming,
        entry: &ImportEntry,
    ) -> bool {
        let found = self.history.compare(new.records.clone(), |person| person);
        !self.doubts_about(file, new, entry, &found).is_empty()
    }

    /// What a file is to an earlier import: as the user says, or else by their times of saving.
    pub(super) fn version(&self, entry: &ImportEntry, import: u32) -> Version {
        let old = self.entries.get(import as usize);
        if let Some(stated) = stated(entry.rank, old.and_then(|old| old.rank)) {
            return stated;
        }
        if self.rules.repeats == Repeats::Replace && old.is_none_or(|old| old.row.is_some()) {
            return Version::Newer;
        }
        let times =
            (entry.import.saved_at.as_ref()).zip(old.and_then(|old| old.import.saved_at.as_ref()));
        match times.and_then(|(new, old)| new.partial_cmp(old)) {
            // A file that has had its say does not undo what the user decided since.
            Some(Ordering::Greater) if !entry.is_known => Version::Newer,
            Some(Ordering::Less) => Version::Older,
            _ => Version::Unknown,
        }
    }

    fn stated_of_tabs(
        &self,
        file: &AnswerFile,
        new: &Incoming,
        row: u32,
        old: u32,
    ) -> Option<Version> {
        let rank = |record| self.rank(new.answer(file, record).sheet);
        stated(rank(row), rank(old))
    }

    fn doubts_about(
        &self,
        file: &AnswerFile,
        new: &Incoming,
        entry: &ImportEntry,
        found: &Comparison,
    ) -> Vec<Doubt> {
        if entry.rank.is_some() {
            return Vec::new();
        }
        let (changed, shared) = (found.conflicts.len(), found.shared);
        let sheet = |record| new.answer(file, record).sheet;
        let rivals = found.conflicts.iter().unique_by(|&&(row, old)| {
            let import = self.history.get(old).import;
            (import, (import == new.entry).then(|| [row, old].map(sheet)))
        });
        let is_replace = self.rules.repeats == Repeats::Replace;
        let doubt = |&(row, old): &(u32, u32)| {
            let import = self.history.get(old).import;
            let doubt = |file: &str, rival: &str, is_given, may_be_other| Doubt {
                file: file.to_owned(),
                rival: rival.to_owned(),
                rival_is_given: is_given,
                may_be_other,
                changed,
                shared,
            };
            if import == new.entry {
                // Within a tab the lower row counts, unless whole sheets were pasted together.
                let is_pasted =
                    is_many(changed, shared) || (shared >= 3 && 4 * shared >= new.records.len());
                let is_other_tab = sheet(row) != sheet(old);
                return (!is_replace && (is_pasted || is_other_tab))
                    .then(|| doubt(sheet(row), sheet(old), is_other_tab, true));
            }
            let rival = self.entries.get(import as usize);
            if rival.is_some_and(|rival| rival.rank.is_some()) {
                return None;
            }
            let is_given = rival.is_some_and(|rival| rival.row.is_none());
            let rival = rival.map_or("the site", |rival| &rival.import.file);
            let row = self.history.get(row).submission;
            let may_be_other = match () {
                () if is_replace || self.rules.annotator.is_some() => false,
                // Nobody forwards a login, but every server has its own user 2.
                () if !file.source.is_empty() || row.assignment == NONE => is_many(changed, shared),
                () if row.annotator == NONE && is_given => true,
                // On tuples of two, people can agree as closely as two versions of a file do.
                () if new.size == 2 && rival != entry.import.file => true,
                () => {
                    let fewest = if row.annotator == NONE { 1 } else { 2 };
                    let one_in = if new.size < 4 { 10 } else { 5 };
                    changed >= fewest && one_in * changed >= shared
                }
            };
            let is_unordered = is_given && self.version(entry, import) == Version::Unknown;
            (may_be_other || is_unordered)
                .then(|| doubt(&entry.import.file, rival, is_given, may_be_other))
        };
        rivals.filter_map(doubt).collect()
    }

    /// Asks what stayed in doubt, about all the files at once.
    pub(crate) fn finish(&self) -> Result<(), OpenQuestion> {
        if self.doubts.is_empty() {
            return Ok(());
        }
        let rules = &self.rules;
        let other_people = match &self.lone_export {
            Some(stem) if rules.in_study && rules.answers.source.is_none() => Reading {
                meaning: "it comes from another server or survey".to_owned(),
                arguments: vec![(Argument::Source, Some(stem.clone()))],
            },
            _ => Reading::new("these are different people", Argument::PersonPerFile),
        };
        let may_part = rules.annotator.is_none()
            && rules.repeats != Repeats::Replace
            && !rules.answers.person_per_file;
        let mut question = question(&self.doubts, may_part.then_some(other_people));
        if rules.in_study {
            question.problem += " Nothing was stored.";
        } else {
            let every_row = Reading::new("every row is to count", Argument::EveryRow);
            question.readings.push(every_row);
        }
        Err(question)
    }
}

fn stated(new: Option<usize>, old: Option<usize>) -> Option<Version> {
    new.or(old)?;
    Some(if new >= old {
        Version::Newer
    } else {
        Version::Older
    })
}

/// People correct a few answers. Two people rarely agree on both choices four times in five.
fn is_many(changed: usize, shared: usize) -> bool {
    changed >= 3 && 5 * changed >= shared
}
