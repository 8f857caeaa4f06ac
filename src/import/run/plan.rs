//! Working out, in memory, what files would do to a study.

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;
use itertools::Itertools;
use relata_tuples::Choice;

use super::ImportOptions;
use super::error::ImportError;
use super::index::{FileMapping, StudyIndex};
use super::matching::MatchedAssignment;
use super::notes::Notes;
use crate::answers::{AnswerFile, FileSummary};
use crate::domain::{AssignmentId, Purpose};
use crate::import::anonymous;
use crate::import::history::{NONE, RecordState, Submission};
use crate::import::reconcile::{ImportEntry, Incoming, NumberedRow, Reconciler, Settled};
use crate::study::{ImportState, Study, StudyError};

const REJECTED: &str = "a batch that was imported earlier marks it as rejected; if the rejection \
    was reversed, `relata undo` that import";

/// In the history, other copies' assignments are numbered from here, above any row.
const FIRST_FOREIGN: u32 = 1 << 31;

/// An answer that a row changed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub row: u64,
    /// As places in this row.
    pub was: Option<Choice>,
    pub now: Choice,
}

/// What one file did to the study.
#[derive(Clone, Debug)]
pub(crate) struct FileReport {
    pub summary: FileSummary,
    pub settled: Settled,
    pub changes: Vec<Change>,
    /// The files that had given the answers now changed.
    pub changed_files: Vec<String>,
    /// Tuples that were made elsewhere and are new to the study.
    pub new_tuples: usize,
}

/// A file that brings something to store.
pub(super) struct PendingFile {
    pub file: AnswerFile,
    pub mapping: FileMapping,
    pub rows: Incoming,
}

/// The study's answers, with those of the files added so far.
pub(super) struct ImportPlan<'a> {
    pub study_index: StudyIndex<'a>,
    pub reconciler: Reconciler<'a>,
    /// The study's row for each person and each record that was loaded.
    pub annotator_rows: Vec<u32>,
    pub judgment_rows: Vec<u32>,
    pub pending: Vec<PendingFile>,
    person_by_row: HashMap<u32, u32>,
    foreign_assignments: IndexSet<AssignmentId, RandomState>,
    new_tuples: HashSet<u32>,
    pub notes: Notes,
    /// The rows of erased people and the fingerprints of their files, which are refused.
    erased: Vec<u32>,
    erased_files: Vec<u64>,
}

impl<'a> ImportPlan<'a> {
    pub(super) fn load(
        study: &'a Study,
        mut reconciler: Reconciler<'a>,
        options: &ImportOptions,
    ) -> Result<Self, ImportError> {
        let lang = options.answers.lang.as_deref();
        let annotators = study.annotators()?;
        let people = &mut reconciler.people;
        let person_by_row: HashMap<u32, u32> = (annotators.iter())
            .map(|(row, who)| (*row, people.add(&who.source, &who.id)))
            .collect();
        for former in study.former_names()? {
            people.add_name(
                &former.source,
                &former.name,
                person_by_row[&former.annotator],
            );
        }
        for (row, import) in study.imports()? {
            let mut entry = ImportEntry::new(import, Some(row));
            entry.rank = reconciler.rank(&entry.import.file);
            reconciler.entries.push(entry);
        }
        for (annotator, task) in study.rejections()? {
            let work = (
                person_by_row[&annotator],
                reconciler.task_number(Some(&task)),
            );
            reconciler.rejected.insert(work);
        }
        let mut plan = Self {
            study_index: StudyIndex::load(study, lang)?,
            reconciler,
            annotator_rows: annotators.iter().map(|(row, _)| *row).collect(),
            judgment_rows: Vec::new(),
            pending: Vec::new(),
            person_by_row,
            foreign_assignments: IndexSet::default(),
            new_tuples: HashSet::default(),
            notes: Notes::given_to(options.annotator.clone()),
            erased: Vec::new(),
            erased_files: Vec::new(),
        };
        if options.annotator.is_none() {
            (plan.erased, plan.erased_files) = (study.erased_annotators()?, study.erased_files()?);
        }
        plan.load_judgments(study)?;
        Ok(plan)
    }

    fn load_judgments(&mut self, study: &Study) -> Result<(), StudyError> {
        let reconciler = &mut self.reconciler;
        let mut outdated = Vec::new();
        study.visit_judgments(|row, judgment, purpose| {
            let Some(known) = self.study_index.tuple(judgment.tuple) else {
                return;
            };
            let shown = judgment.places.show(&known.tuple.items);
            let is_scored = purpose == Purpose::Normal && !known.is_practice;
            let submission = Submission {
                tuple: self.study_index.tuples.number(&shown, is_scored),
                annotator: (judgment.annotator).map_or(NONE, |row| self.person_by_row[&row]),
                assignment: judgment.assignment.unwrap_or(NONE),
                task: reconciler.task_number(judgment.task.as_deref()),
                answer: Submission::answer_of(&shown, judgment.choice),
            };
            let (history, entries) = (&mut reconciler.history, &mut reconciler.entries);
            let entry = entries.binary_search_by_key(&judgment.import, |entry| entry.row);
            let record = history.push(submission, entry.map_or(NONE, |entry| entry as u32));
            history.remember(record);
            let superseded =
                (judgment.supersedes).map(|row| self.judgment_rows.binary_search(&row));
            if let Some(Ok(earlier)) = superseded {
                history.supersede(earlier as u32, record);
            }
            if let Ok(entry) = entry {
                entries[entry].count(history.get(record));
            }
            if (reconciler.rejected).contains(&(submission.annotator, submission.task)) {
                history.set_state(record, RecordState::Withdrawn);
            }
            outdated.extend(judgment.outdated_by.map(|newer| (record, newer)));
            self.judgment_rows.push(row);
        })?;
        for (record, newer) in outdated {
            if let Ok(newer) = self.judgment_rows.binary_search(&newer) {
                reconciler.history.outdate(record, newer as u32);
            }
        }
        for (entry, number) in reconciler.entries.iter().zip(0..) {
            if entry.import.state == ImportState::Replaced {
                anonymous::replace(&mut reconciler.history, number);
            }
        }
        Ok(())
    }

    /// Weighs one more file against all that came before it.
    pub(super) fn add(&mut self, file: AnswerFile) -> Result<FileReport, ImportError> {
        if !self.erased_files.is_empty() && self.erased_files.contains(&file.fingerprint()) {
            return Err(ImportError::Erased(file.summary.name.clone()));
        }
        let tuples_before = self.new_tuples.len();
        let new = self.match_rows(file)?;
        let settled = self.reconciler.settle(&new.file, &new.rows)?;
        self.notes.take(&new.file, &new.rows, &self.reconciler);
        let report = FileReport {
            summary: new.file.summary.clone(),
            changes: self.changes(&new, &settled.entered.changes)?,
            changed_files: self.changed_files(&settled.entered.changes),
            settled,
            new_tuples: self.new_tuples.len() - tuples_before,
        };
        if report.settled.is_kept {
            self.pending.push(new);
        }
        Ok(report)
    }

    /// Puts the rows that the study can place into the history, and sets the others aside.
    fn match_rows(&mut self, mut file: AnswerFile) -> Result<PendingFile, ImportError> {
        if !self.reconciler.rejected.is_empty() {
            file.set_aside_where(REJECTED, |file, row| self.reconciler.is_rejected(file, row));
        }
        let mapping = self.study_index.map_file(&file)?;
        let mut rows = self.reconciler.begin(&file);
        let mut set_aside = Vec::new();
        for (index, answer) in file.answers().enumerate() {
            let matched = match self.study_index.find(&file, &mapping, &answer)? {
                Ok(matched) => matched,
                Err(reason) => {
                    set_aside.push(file.set_aside(&answer, reason));
                    continue;
                }
            };
            let tuples = &mut self.study_index.tuples;
            let tuple = tuples.number(&matched.shown, matched.is_scored);
            let assignment = matched.assignment.as_ref();
            let is_own = assignment.is_some_and(|one| one.tuple.is_some());
            if matched.is_scored && !is_own && tuples.row(tuple).is_none() {
                self.new_tuples.insert(tuple);
            }
            let assigned = assignment.and_then(|one| one.annotator);
            if assigned.is_some_and(|row| self.erased.contains(&row)) {
                return Err(ImportError::Erased(file.summary.name.clone()));
            }
            let row = NumberedRow {
                tuple,
                shown: &matched.shown,
                assignment: assignment.map_or(NONE, |one| self.assignment_number(one)),
                assigned: assigned.map_or(NONE, |row| self.person_by_row[&row]),
            };
            self.reconciler.push(&mut rows, &file, index, row);
        }
        if !set_aside.is_empty() {
            file.summary.add_set_aside(set_aside)?;
        }
        Ok(PendingFile {
            file,
            mapping,
            rows,
        })
    }

    fn assignment_number(&mut self, assignment: &MatchedAssignment) -> u32 {
        (assignment.row).unwrap_or_else(|| {
            FIRST_FOREIGN + self.foreign_assignments.insert_full(assignment.id).0 as u32
        })
    }

    fn changes(&self, new: &PendingFile, records: &[u32]) -> Result<Vec<Change>, StudyError> {
        let history = &self.reconciler.history;
        let change = |&record: &u32| {
            let answer = new.rows.answer(&new.file, record);
            let matched = self.study_index.find(&new.file, &new.mapping, &answer)?;
            let shown = matched.map(|matched| matched.shown).unwrap_or_default();
            let old = history.get(history.get(record).earlier).submission.answer;
            let [best, worst] = old.map(|item| shown.iter().position(|&other| other == item));
            Ok(Change {
                row: answer.row,
                was: Choice::new(best, worst, shown.len()).ok(),
                now: answer.choice,
            })
        };
        records.iter().map(change).collect()
    }

    fn changed_files(&self, records: &[u32]) -> Vec<String> {
        let Reconciler {
            history, entries, ..
        } = &self.reconciler;
        let imports =
            (records.iter()).map(|&record| history.get(history.get(record).earlier).import);
        let entries = imports
            .unique()
            .filter_map(|import| entries.get(import as usize));
        entries
            .map(|entry| entry.import.file.clone())
            .unique()
            .collect()
    }
}
