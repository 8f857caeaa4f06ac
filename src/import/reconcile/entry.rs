//! What is known of one import as a whole.

use crate::import::history::{NONE, Record};
use crate::study::Import;

/// An import, stored or planned.
pub(crate) struct ImportEntry {
    pub import: Import,
    /// None until it is stored.
    pub row: Option<u32>,
    /// A later entry that is a newer version of the same file.
    pub followed_by: Option<u32>,
    /// The earlier entries that hold answers which this one repeats.
    pub repeats: Vec<u32>,
    /// The people and tasks that it is the first to mark as rejected.
    pub rejections: Vec<(u32, u32)>,
    /// Its place among the files that the user calls newer.
    pub rank: Option<usize>,
    /// Whether this very file was imported before.
    pub(super) is_known: bool,
    pub(super) judgments: usize,
    pub(super) has_names: bool,
    pub(super) has_tasks: bool,
    pub(super) supersedes: bool,
    /// Who gave its answers, if one person gave them all, and one of their assignments.
    pub(super) person: u32,
    pub(super) assignment: u32,
}

impl ImportEntry {
    pub(crate) fn new(import: Import, row: Option<u32>) -> Self {
        Self {
            import,
            row,
            followed_by: None,
            repeats: Vec::new(),
            rejections: Vec::new(),
            rank: None,
            is_known: false,
            judgments: 0,
            has_names: false,
            has_tasks: false,
            supersedes: false,
            person: NONE,
            assignment: NONE,
        }
    }

    /// Takes note of one of its judgments.
    pub(crate) fn count(&mut self, record: &Record) {
        let submission = record.submission;
        if self.judgments == 0 {
            (self.person, self.assignment) = (submission.annotator, submission.assignment);
        } else if self.person != submission.annotator {
            self.person = NONE;
        }
        self.judgments += 1;
        self.has_names |= submission.annotator != NONE;
        self.has_tasks |= submission.task != NONE;
        self.supersedes |= record.earlier != NONE;
    }

    pub(super) fn is_same_save(&self, other: &Self) -> bool {
        self.import.fingerprint == other.import.fingerprint
            && self.import.saved_at == other.import.saved_at
    }
}
