//! Merging judgments. Two copies may have imported one sheet, or two versions of it, so judgments
//! are compared question by question, and not file by file.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use relata_tuples::Tuple;
use rusqlite::OptionalExtension;

use super::rows::{Merge, Unmatched};
use crate::domain::SetAside;
use crate::domain::markup::count;
use crate::study::columns::Packed;
use crate::study::{JudgmentRecord, Study, StudyError};

/// Who was asked what, in this copy's rows.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Question {
    annotator: Option<u32>,
    /// In ascending order.
    items: Tuple,
    assignment: Option<u32>,
    task: Option<String>,
    /// Of its file, if nothing else tells it from another person's.
    fingerprint: Option<i64>,
}

/// A judgment of either copy. Its row and its import are that copy's, and the rest is ours.
struct Answer {
    row: u32,
    judgment: JudgmentRecord,
    /// The items chosen as best and worst.
    chosen: [Option<u32>; 2],
    stands: bool,
    fingerprint: Option<i64>,
}

/// The answers to one question in one copy.
#[derive(Default)]
struct Answers {
    /// Standing, and so far without an equal in the other copy.
    open: Vec<Answer>,
    /// Superseded or withdrawn.
    past: Vec<Answer>,
}

impl Answers {
    fn once_said(&self, answer: &Answer) -> bool {
        self.past.iter().any(|old| old.chosen == answer.chosen)
    }
}

/// The fingerprints of a copy's live imports: of those with names, and of those without.
fn live_files(study: &Study) -> Result<[HashSet<i64>; 2], StudyError> {
    let sql = "SELECT fingerprint FROM import WHERE state = 'live' AND id IN (
                   SELECT import_id FROM judgment GROUP BY import_id HAVING (count(annotator_id) > 0) = ?)";
    let files = |named: bool| {
        study
            .rows(sql, [named], |row| row.get(0))
            .map(HashSet::from_iter)
    };
    Ok([files(true)?, files(false)?])
}

impl Merge<'_> {
    pub(super) fn judgments(&mut self, theirs_win: bool) -> Result<(), StudyError> {
        for table in ["import", "judgment", "set_aside"] {
            self.counterparts(table);
        }
        let known_files = self.ours.rows(
            "SELECT fingerprint FROM import WHERE NOT (is_merged AND state = 'withdrawn')",
            [],
            |row| row.get(0),
        )?;
        let named_here = self.retire_files()?;

        let mut questions = BTreeMap::<Question, [Answers; 2]>::new();
        for (side, study) in [self.ours, self.theirs].into_iter().enumerate() {
            for (question, answer) in self.answers(study, side == 1)? {
                let is_named_here = answer
                    .fingerprint
                    .is_some_and(|file| named_here.contains(&file));
                if is_named_here && question.annotator.is_none() {
                    continue;
                }
                let answers = &mut questions.entry(question).or_default()[side];
                match answer.stands {
                    true => answers.open.push(answer),
                    false => answers.past.push(answer),
                }
            }
        }
        pair_off(&mut questions);

        let (mut new, mut withdrawn_there) = (Vec::new(), Vec::new());
        // By what is wrong, and the imports here and there.
        let mut conflicts = BTreeMap::<(Conflict, Option<u32>, Option<u32>), usize>::new();
        // Unnamed answers that the other copy has since got under a name, by assignment.
        let mut unnamed = BTreeMap::new();
        for (question, [ours, theirs]) in &questions {
            let mut rivals = ours
                .open
                .iter()
                .sorted_by_key(|ours| !theirs.once_said(ours));
            for answer in &theirs.open {
                let rival = rivals.next();
                let is_corrected = rival.is_none_or(|rival| theirs.once_said(rival));
                let rival = rival.or_else(|| unnamed.remove(&question.assignment?));
                let conflict = match (rival, is_corrected, ours.once_said(answer)) {
                    (None, _, false) | (Some(_), true, false) => None,
                    (Some(_), false, true) => continue,
                    (None, _, true) => Some(Conflict::WithdrawnHere),
                    (Some(_), ..) => Some(Conflict::Differs),
                };
                match conflict.filter(|_| !theirs_win) {
                    Some(conflict) => {
                        let here = rival.and_then(|rival| rival.judgment.import);
                        *conflicts
                            .entry((conflict, here, answer.judgment.import))
                            .or_default() += 1;
                    }
                    None => new.push((answer, rival, ours, theirs)),
                }
            }
            for rival in rivals.filter(|rival| theirs.once_said(rival)) {
                match question.assignment.filter(|_| question.annotator.is_none()) {
                    Some(assignment) => drop(unnamed.insert(assignment, rival)),
                    None => withdrawn_there.push(rival),
                }
            }
        }
        for answer in withdrawn_there.into_iter().chain(unnamed.into_values()) {
            let key = (Conflict::WithdrawnThere, answer.judgment.import, None);
            *conflicts.entry(key).or_default() += 1;
        }
        for ((conflict, here, there), answers) in conflicts {
            self.list(conflict, here, there, answers)?;
        }

        new.sort_by_key(|(answer, ..)| answer.row);
        for (answer, rival, ours, theirs) in new {
            let row = self.store(answer, rival.map(|rival| rival.row), None)?;
            match rival {
                Some(_) => self.report.corrections += 1,
                None => self.report.judgments += 1,
            }
            // So that an older version of the file is known here for what it is.
            let is_unknown = |old: &&Answer| {
                old.chosen != answer.chosen
                    && !ours.once_said(old)
                    && rival.is_none_or(|rival| rival.chosen != old.chosen)
            };
            for old in theirs.past.iter().filter(is_unknown) {
                let import = answer.judgment.import;
                let judgment = JudgmentRecord {
                    import,
                    ..old.judgment.clone()
                };
                self.store(&Answer { judgment, ..*old }, None, Some(row))?;
            }
        }
        self.rows_set_aside(&known_files.into_iter().collect())
    }

    /// Follows the other copy where it replaced a file's anonymous rows, or gave the file a name.
    /// Gives the files that have a name only here.
    fn retire_files(&mut self) -> Result<HashSet<i64>, StudyError> {
        let [named_here, unnamed_here] = live_files(self.ours)?;
        let [named_there, unnamed_there] = live_files(self.theirs)?;
        let sql = "SELECT fingerprint FROM import WHERE state = 'replaced'
                   EXCEPT SELECT fingerprint FROM import WHERE state = 'live'";
        let replaced: Vec<i64> = self.theirs.rows(sql, [], |row| row.get(0))?;
        let named = (unnamed_here.iter())
            .filter(|file| named_there.contains(file) && !unnamed_there.contains(file))
            .filter(|file| !named_here.contains(file));
        let replaced = replaced
            .iter()
            .map(|file| (file, "replaced", "is replaced by a newer version"));
        let named = named
            .sorted()
            .map(|file| (file, "withdrawn", "counts under a name"));
        for (file, state, outcome) in replaced.chain(named) {
            let sql = "UPDATE import SET state = ? WHERE fingerprint = ? AND state = 'live' RETURNING file";
            for name in self
                .ours
                .rows(sql, (state, file), |row| row.get::<_, String>(0))?
            {
                self.report.has_changes = true;
                self.report.decisions.push(format!("{name} {outcome}"));
            }
        }
        Ok(named_here.difference(&unnamed_here).copied().collect())
    }

    /// A copy's judgments, but for those of a merge that was undone.
    fn answers(
        &self,
        study: &Study,
        is_theirs: bool,
    ) -> Result<Vec<(Question, Answer)>, StudyError> {
        let sql = "SELECT id, items FROM tuple";
        let tuples = self.ours.rows(sql, [], |row| {
            row.try_into().map(|(row, Packed(items))| (row, items))
        })?;
        let tuples: HashMap<u32, Tuple> = tuples.into_iter().collect();
        let sql = format!(
            "SELECT {}, judgment.id, fingerprint,
                    EXISTS (SELECT 1 FROM standing_judgment AS standing WHERE standing.id = judgment.id)
             FROM judgment LEFT JOIN import ON import.id = import_id
             WHERE NOT coalesce(is_merged AND state = 'withdrawn', 0) ORDER BY judgment.id",
            JudgmentRecord::COLUMNS
        );
        let stored: Vec<(u32, JudgmentRecord, Option<i64>, bool)> =
            study.rows(&sql, [], |row| {
                // Which judgment gave way to which is worked out afresh, in this copy's rows.
                let judgment = JudgmentRecord {
                    supersedes: None,
                    outdated_by: None,
                    ..JudgmentRecord::from_row(row)?
                };
                Ok((row.get(12)?, judgment, row.get(13)?, row.get(14)?))
            })?;

        let mut answers = Vec::new();
        for (row, judgment, fingerprint, stands) in stored {
            let judgment = if is_theirs {
                self.as_ours(judgment)?
            } else {
                Some(judgment)
            };
            let Some(judgment) = judgment else {
                continue;
            };
            let shown = judgment.places.show(&tuples[&judgment.tuple]);
            let chosen =
                [judgment.choice.best(), judgment.choice.worst()].map(|at| Some(shown[at?]));
            let is_anonymous = judgment.annotator.or(judgment.assignment).is_none();
            let question = Question {
                annotator: judgment.annotator,
                items: shown.into_iter().sorted().collect(),
                assignment: judgment.assignment,
                task: judgment.task.clone(),
                fingerprint: fingerprint.filter(|_| is_anonymous),
            };
            answers.push((
                question,
                Answer {
                    row,
                    judgment,
                    chosen,
                    stands,
                    fingerprint,
                },
            ));
        }
        Ok(answers)
    }

    /// None if its tuple or its person was left out.
    fn as_ours(&self, judgment: JudgmentRecord) -> Result<Option<JudgmentRecord>, StudyError> {
        let places = self.our_places(judgment.tuple, &judgment.places)?;
        let row = |table, theirs: Option<u32>| {
            theirs.map_or(Some(None), |row| self.our_row(table, row).map(Some))
        };
        Ok(places.and_then(|places| {
            Some(JudgmentRecord {
                tuple: self.our_row("tuple", judgment.tuple)?,
                assignment: row("assignment", judgment.assignment)?,
                annotator: row("annotator", judgment.annotator)?,
                places,
                ..judgment
            })
        }))
    }

    fn store(
        &mut self,
        answer: &Answer,
        supersedes: Option<u32>,
        outdated_by: Option<u32>,
    ) -> Result<u32, StudyError> {
        let import = Some(self.our_import(answer.judgment.import)?);
        self.ours.add_judgment(&JudgmentRecord {
            import,
            supersedes,
            outdated_by,
            ..answer.judgment.clone()
        })
    }

    /// A new import for what one of theirs brings. Answers from their site get one too, so that
    /// `undo` can withdraw them.
    fn our_import(&mut self, theirs: Option<u32>) -> Result<u32, StudyError> {
        const SITE: u32 = 0;
        if let Some(row) = self.our_row("import", theirs.unwrap_or(SITE)) {
            return Ok(row);
        }
        let Some(theirs) = theirs else {
            let sql = "INSERT INTO import (file, state, fingerprint, is_merged) VALUES ('site', 'live', 0, 1)";
            let row = self.ours.insert(sql, [])?;
            self.report.has_changes = true;
            self.counterparts("import").insert(SITE, row);
            return Ok(row);
        };
        let mut import = self
            .theirs
            .records("import", &format!("id = {theirs}"))?
            .remove(0);
        import.set("followed_by", None::<u32>);
        import.set("is_merged", true);
        self.add("import", import)
    }

    fn rows_set_aside(&mut self, known_files: &HashSet<i64>) -> Result<(), StudyError> {
        let sql = "SELECT DISTINCT import_id, annotator_id FROM judgment
                   WHERE import_id NOT NULL AND annotator_id NOT NULL";
        let people: Vec<(u32, u32)> = self.theirs.rows(sql, [], |row| row.try_into())?;
        let left_out = people
            .iter()
            .filter(|(_, row)| self.our_row("annotator", *row).is_none());
        let of_people_left_out: HashSet<u32> = left_out.map(|(import, _)| *import).collect();
        let sql = "SELECT import_id, fingerprint, aside.file, row, reason, raw
                   FROM open_set_aside AS aside JOIN import ON import.id = import_id ORDER BY aside.id";
        let rows: Vec<(u32, i64, _, _, _, _)> = self.theirs.rows(sql, [], |row| row.try_into())?;
        for (import, fingerprint, file, row, reason, raw) in rows {
            if !known_files.contains(&fingerprint) && !of_people_left_out.contains(&import) {
                let import = self.our_import(Some(import))?;
                (self.ours).add_set_aside(
                    import,
                    &SetAside {
                        file,
                        row,
                        reason,
                        raw,
                    },
                )?;
            }
        }
        let sql = "SELECT import.fingerprint, later.id FROM import
                   JOIN import AS later ON later.id = import.followed_by";
        for (file, later) in self
            .theirs
            .rows(sql, [], |row| <(i64, u32)>::try_from(row))?
        {
            if let Some(later) = self.our_row("import", later) {
                let sql = "UPDATE import SET followed_by = ?1
                           WHERE fingerprint = ?2 AND followed_by IS NULL AND id < ?1";
                self.write(sql, (later, file))?;
            }
        }
        Ok(())
    }

    fn list(
        &mut self,
        conflict: Conflict,
        here: Option<u32>,
        there: Option<u32>,
        answers: usize,
    ) -> Result<(), StudyError> {
        let file = |study: &Study, import: Option<u32>| -> Result<String, StudyError> {
            let sql = "SELECT file FROM import WHERE id = ?";
            let file = study.connection.query_row(sql, [import], |row| row.get(0));
            Ok(file.optional()?.unwrap_or_else(|| "the site".to_owned()))
        };
        let (here, there) = (file(self.ours, here)?, file(self.theirs, there)?);
        let answers = count(answers, "answer");
        self.report.has_conflicting_answers |= conflict != Conflict::WithdrawnThere;
        self.report.conflicts.push(match conflict {
            Conflict::Differs => {
                format!("{there} there differs from {here} here in {answers}; this copy's stand")
            }
            Conflict::WithdrawnHere => {
                format!("this copy withdrew {answers} that {there} gave there; not taken in")
            }
            Conflict::WithdrawnThere => {
                format!("the other copy withdrew {answers} that {here} gave here; still counted")
            }
        });
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Conflict {
    Differs,
    WithdrawnHere,
    WithdrawnThere,
}

/// Takes out the answers that both copies have: first to the very same question, and then a
/// person's to the same items, where one copy got the answer without its assignment id or task.
fn pair_off(questions: &mut BTreeMap<Question, [Answers; 2]>) {
    for [ours, theirs] in questions.values_mut() {
        let mut equals = Unmatched::new(ours.open.iter().map(|answer| (answer.chosen, answer.row)));
        let mut paired = HashSet::default();
        (theirs.open).retain(|answer| {
            equals
                .take(&answer.chosen)
                .map(|row| paired.insert(row))
                .is_none()
        });
        ours.open.retain(|answer| !paired.contains(&answer.row));
    }
    let key = |question: &Question, answer: &Answer, is_bare: bool| {
        (
            question.annotator,
            question.items.clone(),
            answer.chosen,
            is_bare,
        )
    };
    let is_bare = |question: &Question| question.assignment.is_none() && question.task.is_none();
    let named = questions
        .iter()
        .filter(|(question, _)| question.annotator.is_some());
    let mut equals = Unmatched::new(named.flat_map(|(question, [ours, _])| {
        (ours.open.iter()).map(move |answer| (key(question, answer, is_bare(question)), ()))
    }));
    for (question, [_, theirs]) in questions {
        (theirs.open).retain(|answer| {
            equals
                .take(&key(question, answer, !is_bare(question)))
                .is_none()
        });
    }
}
