//! Writing a plan to the study: staged in short transactions, then made live in one.

use foldhash::HashMap;
use indexmap::IndexMap;
use relata_tuples::Tuple;

use super::matching::{Matched, MatchedAssignment};
use super::plan::{ImportPlan, PendingFile};
use crate::answers::Answer;
use crate::domain::{AssignmentId, Places, Progress, RoundKind};
use crate::import::history::{NONE, Record};
use crate::study::{JudgmentRecord, Study, StudyError};

/// Rows in one transaction: few enough that an annotator on the site does not notice the wait.
const BATCH: usize = 20_000;

const MATCHED: &str = "the row was matched when the import was planned";

pub(super) fn store(
    study: &Study,
    mut plan: ImportPlan<'_>,
    progress: &dyn Progress,
) -> Result<(), StudyError> {
    let pending = std::mem::take(&mut plan.pending);
    let size = |new: &PendingFile| new.rows.records.len() + new.file.summary.set_aside.len();
    let rows: usize = pending.iter().map(size).sum();
    progress.start("Storing judgments", Some(rows as u64));
    (plan.annotator_rows).resize(plan.reconciler.people.len() as usize, NONE);
    plan.judgment_rows
        .resize(plan.reconciler.history.len() as usize, NONE);

    let mut writer = PlanWriter {
        study,
        plan,
        rounds: IndexMap::new(),
        adopted: HashMap::default(),
    };
    let mut write_all = || {
        // Small files share a transaction, as each commit waits for the disk.
        let mut rest = &pending[..];
        while let [first, others @ ..] = rest {
            let totals = rest.iter().scan(0, |total, new| {
                *total += size(new);
                Some(*total)
            });
            let (small, later) = rest.split_at(totals.take_while(|&total| total <= BATCH).count());
            if small.is_empty() {
                writer.stage(first, progress)?;
                rest = others;
            } else {
                study.write(|| small.iter().try_for_each(|new| writer.stage(new, progress)))?;
                rest = later;
            }
        }
        writer.go_live()
    };
    if rows <= BATCH {
        study.write(write_all)
    } else {
        write_all()
    }
}

/// A judgment to store, by its number in the history.
struct NewJudgment<'a> {
    number: u32,
    record: Record,
    answer: Answer<'a>,
    task: Option<&'a str>,
    matched: Matched,
}

struct PlanWriter<'a> {
    study: &'a Study,
    plan: ImportPlan<'a>,
    /// The staged rounds, by language, kind and size of tuple.
    rounds: IndexMap<(usize, RoundKind, usize), u32>,
    /// The rows given to other copies' assignments, by id and tuple.
    adopted: HashMap<(AssignmentId, u32), u32>,
}

impl PlanWriter<'_> {
    fn stage(&mut self, new: &PendingFile, progress: &dyn Progress) -> Result<(), StudyError> {
        let (study, history) = (self.study, &self.plan.reconciler.history);
        let entry = &mut self.plan.reconciler.entries[new.rows.entry as usize];
        let import = *entry.row.insert(study.stage_import(&entry.import)?);

        let is_kept = |&record: &u32| history.get(record).is_kept();
        let mut records: Vec<u32> = new.rows.records.clone().filter(is_kept).collect();
        if records.len() > BATCH {
            // In the file's order, every batch would rewrite the whole index of tuples.
            records.sort_by_cached_key(|&record| history.get(record).submission.tuple);
        }
        for batch in records.chunks(BATCH) {
            let rows = self.gather(new, batch)?;
            study.write(|| {
                rows.iter()
                    .try_for_each(|row| self.stage_judgment(import, row))
            })?;
            progress.advance(batch.len() as u64);
        }
        for batch in new.file.summary.set_aside.chunks(BATCH) {
            study.write(|| {
                batch
                    .iter()
                    .try_for_each(|aside| study.add_set_aside(import, aside))
            })?;
            progress.advance(batch.len() as u64);
        }
        Ok(())
    }

    /// Matches a batch before its transaction opens, which keeps that short.
    fn gather<'f>(
        &self,
        new: &'f PendingFile,
        batch: &[u32],
    ) -> Result<Vec<NewJudgment<'f>>, StudyError> {
        let row = |&number: &u32| {
            let answer = new.rows.answer(&new.file, number);
            let found = self
                .plan
                .study_index
                .find(&new.file, &new.mapping, &answer)?;
            Ok(NewJudgment {
                number,
                record: *self.plan.reconciler.history.get(number),
                task: new.file.task(&answer),
                answer,
                matched: found.expect(MATCHED),
            })
        };
        batch.iter().map(row).collect()
    }

    /// The study's row for a record of the history, once it has one.
    fn judgment_row(&self, record: u32) -> Option<u32> {
        let row = self.plan.judgment_rows.get(record as usize).copied();
        row.filter(|&row| row != NONE)
    }

    fn stage_judgment(&mut self, import: u32, row: &NewJudgment<'_>) -> Result<(), StudyError> {
        let NewJudgment {
            number,
            record,
            answer,
            task,
            matched,
        } = row;
        let (tuple, items) = self.tuple(record.submission.tuple, matched, answer.round_kind)?;
        let places = Places::between(&items, &matched.shown).expect(MATCHED);
        let assignment = matched.assignment.as_ref();
        let assignment = assignment.map(|one| self.assignment(one, tuple, &places));
        let earlier = self.judgment_row(record.earlier);
        let judgment = JudgmentRecord {
            tuple,
            assignment: assignment.transpose()?,
            annotator: self.annotator(record.submission.annotator)?,
            places,
            choice: answer.choice,
            seconds: answer.seconds,
            import: Some(import),
            row: Some(answer.row),
            task: task.map(str::to_owned),
            supersedes: earlier.filter(|_| !record.is_outdated),
            outdated_by: earlier.filter(|_| record.is_outdated),
        };
        self.plan.judgment_rows[*number as usize] = self.study.add_judgment(&judgment)?;
        Ok(())
    }

    /// The row and the items of the tuple that a judgment belongs to, which is staged if new.
    fn tuple(
        &mut self,
        number: u32,
        matched: &Matched,
        kind: Option<RoundKind>,
    ) -> Result<(u32, Tuple), StudyError> {
        let study_index = &mut self.plan.study_index;
        let (sorted, row) = (
            study_index.tuples.items(number),
            study_index.tuples.row(number),
        );
        if let Some(row) = matched
            .assignment
            .as_ref()
            .and_then(|assignment| assignment.tuple)
            .or(row)
        {
            let items = study_index
                .tuple(row)
                .map_or(sorted, |known| &known.tuple.items);
            return Ok((row, Tuple::from_slice(items)));
        }
        // What makes counting mislead, or keeps an answer out of the scores, must not be lost.
        let kind = match kind {
            _ if !matched.is_scored => RoundKind::Practice,
            Some(kind) if RoundKind::NEEDING_MODEL.contains(&kind) => kind,
            _ => RoundKind::Imported,
        };
        let items = Tuple::from_slice(sorted);
        let key = (matched.language, kind, items.len());
        let round = match self.rounds.get(&key) {
            Some(&round) => round,
            None => *self
                .rounds
                .entry(key)
                .or_insert(self.study.stage_round(kind, items.len())?),
        };
        let row = self.study.add_tuple(round, 0, &items)?;
        study_index.tuples.offer_row(number, row);
        Ok((row, items))
    }

    /// The row of an assignment, which is added if another copy made it.
    fn assignment(
        &mut self,
        matched: &MatchedAssignment,
        tuple: u32,
        places: &Places,
    ) -> Result<u32, StudyError> {
        let key = (matched.id, tuple);
        if let Some(row) = matched.row.or_else(|| self.adopted.get(&key).copied()) {
            return Ok(row);
        }
        let row = (self.study).adopt_assignment(matched.id, tuple, places, matched.purpose)?;
        self.adopted.insert(key, row);
        Ok(row)
    }

    fn annotator(&mut self, number: u32) -> Result<Option<u32>, StudyError> {
        let Some((source, name)) = self.plan.reconciler.people.get(number) else {
            return Ok(None);
        };
        let row = &mut self.plan.annotator_rows[number as usize];
        if *row == NONE {
            *row = self.study.add_annotator(source, name)?;
        }
        Ok(Some(*row))
    }

    fn go_live(&mut self) -> Result<(), StudyError> {
        let study = self.study;
        let entries = std::mem::take(&mut self.plan.reconciler.entries);
        study.write(|| {
            for (&(language, ..), &round) in &self.rounds {
                study.place_round(round, self.plan.study_index.code(language))?;
            }
            for (entry, row) in entries.iter().filter_map(|entry| Some((entry, entry.row?))) {
                study.set_import_state(row, entry.import.state)?;
                let later = entry
                    .followed_by
                    .and_then(|later| entries[later as usize].row);
                if let Some(later) = later {
                    study.set_followed(row, later)?;
                }
                for earlier in (entry.repeats.iter()).filter_map(|&old| entries[old as usize].row) {
                    study.note_repetition(row, earlier)?;
                }
                for &(person, task) in &entry.rejections {
                    let annotator = self.annotator(person)?.expect("a task has its annotator");
                    study.reject(annotator, &self.plan.reconciler.tasks[task as usize])?;
                }
            }
            Ok(())
        })
    }
}
