//! What files bring besides answers: comments, and an offline page's consent and reported pairs.

use foldhash::HashMap;

use crate::answers::{AnswerFile, PageNote};
use crate::domain::{Annotator, Comment};
use crate::import::history::NONE;
use crate::import::reconcile::{Incoming, Reconciler};
use crate::study::{Study, StudyError};

/// Each note comes with the source of its author's name.
#[derive(Default)]
pub(super) struct Notes {
    /// The author of those that have no other.
    given: Option<String>,
    comments: Vec<(String, Comment)>,
    of_pages: Vec<(String, PageNote)>,
}

impl Notes {
    pub(super) fn given_to(given: Option<String>) -> Self {
        Self {
            given,
            ..Self::default()
        }
    }

    /// Gives a settled file's notes to the person who got the answers under the same written name.
    pub(super) fn take(&mut self, file: &AnswerFile, rows: &Incoming, reconciler: &Reconciler<'_>) {
        if file.summary.comments.is_empty() && file.page_notes.is_empty() {
            return;
        }
        let mut people: HashMap<Option<&str>, u32> = HashMap::default();
        for record in rows.records.clone() {
            let person = reconciler.history.get(record).submission.annotator;
            let known = people
                .entry(rows.answer(file, record).annotator)
                .or_insert(person);
            if *known != person {
                *known = NONE;
            }
        }
        let author = |written: Option<&str>| {
            let person = (people.get(&written)).and_then(|&person| reconciler.people.get(person));
            let (source, name) = person
                .or(written.map(|name| (&*file.source, name)))
                .or((self.given.as_deref()).map(|name| (Annotator::OWN_SOURCE, name)))?;
            Some((source.to_owned(), name.to_owned()))
        };
        for comment in &file.summary.comments {
            let (source, annotator) = author(comment.annotator.as_deref()).unzip();
            let comment = Comment {
                annotator,
                ..comment.clone()
            };
            self.comments.push((source.unwrap_or_default(), comment));
        }
        // Without an author, the study has nobody to store a page's note under.
        for note in &file.page_notes {
            if let Some((source, annotator)) =
                author(Some(&*note.annotator).filter(|name| !name.is_empty()))
            {
                self.of_pages.push((
                    source,
                    PageNote {
                        annotator,
                        ..note.clone()
                    },
                ));
            }
        }
    }

    pub(super) fn store(&self, study: &Study) -> Result<(), StudyError> {
        for (source, comment) in &self.comments {
            study.add_comment(source, comment)?;
        }
        for (source, note) in &self.of_pages {
            let Some(assignment) = study.assignments_called(note.assignment)?.pop() else {
                continue;
            };
            let (lang, shown) = study.shown_by(assignment.row)?;
            let annotator = study.annotator_row(source, &note.annotator)?;
            if let Some((digest, at)) = &note.consent {
                let unknown = || format!("(the text of an offline page, whose digest is {digest})");
                let text = study.consent_text(digest)?.unwrap_or_else(unknown);
                study.record_consent(annotator, &lang, &text, Some(at))?;
            }
            for &(place, reason) in &note.reports {
                if let Some(&item) = shown.get(place) {
                    study.report_item(annotator, item, reason)?;
                }
            }
        }
        Ok(())
    }
}
