//! What a file as a whole is to the imports before it: the same again, a newer version, or the
//! same answers under a name.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{ImportEntry, Incoming, Reconciler, Repeats, stem};
use crate::answers::AnswerFile;
use crate::domain::Argument;
use crate::import::anonymous::{self, Anonymous, Overlap};
use crate::import::history::{Entered, NONE, RecordState, Version};
use crate::import::question::{OpenQuestion, Reading};
use crate::study::{Import, ImportState};

impl Reconciler<'_> {
    /// Takes back earlier imports of these very answers that bore no name, or that bore another
    /// person's and overwrote theirs. Gives their files, and how many answers stand again.
    pub(super) fn withdraw_unnamed(
        &mut self,
        new: &Incoming,
        import: &Import,
    ) -> (Vec<String>, usize) {
        let (mut files, mut restored) = (Vec::new(), 0);
        let is_named = new
            .records
            .clone()
            .any(|record| self.history.get(record).submission.annotator != NONE);
        if !is_named || self.rules.repeats == Repeats::Append {
            return (files, restored);
        }
        for (old, number) in self.entries.iter_mut().zip(0..) {
            let is_misnamed = !old.has_names || (old.supersedes && import.named_as.is_some());
            let is_same = old.import.state == ImportState::Live
                && old.import.fingerprint == import.fingerprint;
            if is_same && is_misnamed && old.judgments > 0 && old.import.named_as.is_none() {
                old.import.state = ImportState::Withdrawn;
                restored += self.history.withdraw(number);
                files.push(old.import.file.clone());
            }
        }
        (files, restored)
    }

    /// A sheet that first came without a name, and now comes fuller and with one, would count
    /// twice. It differs from a second person's copy only in how closely the two agree.
    pub(super) fn refuse_newly_named(
        &self,
        new: &Incoming,
        import: &Import,
    ) -> Result<(), OpenQuestion> {
        if self.rules.repeats != Repeats::Ask || !self.rules.in_study {
            return Ok(());
        }
        let mut agreeing: BTreeMap<u32, usize> = BTreeMap::new();
        for submission in new
            .records
            .clone()
            .map(|record| self.history.get(record).submission)
        {
            let is_first_answer = submission.annotator != NONE
                && submission.assignment != NONE
                && !self.history.knows(submission);
            if is_first_answer
                && let Some(old) = self
                    .history
                    .unnamed_answer(submission)
                    .map(|old| self.history.get(old))
                && old.submission.answer == submission.answer
                && old.import != NONE
            {
                *agreeing.entry(old.import).or_default() += 1;
            }
        }
        let overlaps = agreeing.into_iter();
        let mut overlaps = overlaps.map(|(import, shared)| Overlap {
            import,
            shared,
            size: self.entries[import as usize].judgments,
        });
        let is_said_to_be_other = |old: u32| {
            self.rules.answers.person_per_file
                && stem(&self.entries[old as usize].import.file) != stem(&import.file)
        };
        match overlaps
            .find(|old| 10 * old.shared >= 9 * old.size && !is_said_to_be_other(old.import))
        {
            Some(overlap) => Err(self.ask(import, overlap)),
            None => Ok(()),
        }
    }

    /// Gives the files that this one replaces, with their numbers of judgments.
    pub(super) fn settle_anonymous(
        &mut self,
        file: &AnswerFile,
        new: &Incoming,
        import: &Import,
    ) -> Result<Vec<(String, usize)>, OpenQuestion> {
        let repeats = self.rules.repeats;
        let is_same_file = |old: u32| {
            self.entries
                .get(old as usize)
                .is_some_and(|old| old.import.fingerprint == import.fingerprint)
        };
        let mut rows = Anonymous::of(&mut self.history, new.records.clone());
        rows.skip_known(&mut self.history, is_same_file, repeats != Repeats::Ask);
        if repeats == Repeats::Append {
            return Ok(Vec::new());
        }
        // Outside a study, a file that only partly repeats another is added.
        let overlaps = match self.rules.in_study {
            true => rows.overlaps(&self.history, is_same_file),
            false => Vec::new(),
        };
        let explained = overlaps.iter().map(|overlap| overlap.shared).sum();
        let was_imported = (0..new.entry).any(is_same_file);
        if self.skip_restated(file, new, explained, was_imported)? {
            return Ok(Vec::new());
        }
        let mut replaced = Vec::new();
        for overlap in overlaps {
            if overlap.import == NONE {
                continue;
            }
            if repeats == Repeats::Ask {
                return Err(self.ask(import, overlap));
            }
            anonymous::replace(&mut self.history, overlap.import);
            let old = &mut self.entries[overlap.import as usize].import;
            old.state = ImportState::Replaced;
            replaced.push((old.file.clone(), overlap.size));
        }
        Ok(replaced)
    }

    fn ask(&self, import: &Import, overlap: Overlap) -> OpenQuestion {
        let earlier = &self.entries[overlap.import as usize].import.file;
        OpenQuestion {
            problem: format!(
                "{}: it repeats {} of the {} unnamed judgments that came from {earlier}. Nothing \
                 was stored.",
                import.file, overlap.shared, overlap.size
            ),
            readings: vec![
                Reading::new("it is a newer version of that file", Argument::Replace),
                Reading::new("these are other people's judgments", Argument::Append),
            ],
        }
    }

    /// Marks the imports of which this file is a newer version.
    pub(super) fn follow_earlier(
        &mut self,
        new: &Incoming,
        entry: &ImportEntry,
        entered: &Entered,
    ) {
        let earlier = new
            .records
            .clone()
            .map(|record| self.history.get(record).earlier);
        let revisited = earlier
            .filter(|&old| old != NONE)
            .counts_by(|old| self.history.get(old).import);
        for number in 0..new.entry {
            let old = &self.entries[number as usize];
            let is_same_file =
                old.import.fingerprint == entry.import.fingerprint && entered.repeated > 0;
            let is_revisited =
                (revisited.get(&number)).is_some_and(|&rows| 2 * rows > old.judgments);
            if is_same_file || (is_revisited && self.version(entry, number) != Version::Older) {
                self.entries[number as usize].followed_by = Some(new.entry);
            }
        }
    }

    /// The earlier imports whose answers the file repeats.
    pub(super) fn repeated_entries(&self, new: &Incoming) -> Vec<u32> {
        let records = new.records.clone().map(|record| self.history.get(record));
        records
            .filter(|record| record.state == RecordState::Repeated && record.earlier != NONE)
            .map(|record| self.history.get(record.earlier).import)
            .filter(|&import| import < new.entry)
            .unique()
            .collect()
    }
}
