//! Taking a step back, whether on request or because it did not finish.

use foldhash::HashMap;
use itertools::Itertools;
use rusqlite::ErrorCode;
use rusqlite::types::Value;

use super::journal::Table;
use super::steps::{Step, StepState};
use crate::study::{Study, StudyError};

/// Answers cannot be made again, and a file that went out is still there.
const NEVER_DELETED: [&str; 5] = ["assignment", "batch", "import", "output", "sheet_row"];

/// How a row is put out of use where it has to stay, for its own sake or for one that refers to it.
const WITHDRAWALS: [(&str, &str); 7] = [
    ("import", "state = 'withdrawn'"),
    ("assignment", "withdrawn = 1, held_until = 0"),
    ("sheet_row", "withdrawn = 1"),
    ("link", "revoked = 1"),
    ("round", "withdrawn = 1, wanted = 0"),
    (
        "tuple",
        "known_best = NULL, known_worst = NULL, printed = 0",
    ),
    ("sentence", "in_corpus = 0"),
];

#[derive(Debug, thiserror::Error)]
pub(crate) enum UndoError {
    #[error(transparent)]
    Study(#[from] StudyError),
    #[error("the study has no step to undo")]
    NoSteps,
    #[error("the study has no step {0}; `relata log` lists its steps")]
    Unknown(u32),
    #[error("step {0} is undone already; to have it back, run its command again")]
    Undone(u32),
    #[error(
        "step {} ({}) is final, so nothing was changed; `relata log` shows which steps are not",
        .0.number, .0.command
    )]
    Final(Box<Step>),
    #[error(
        "later steps depend on step {step}, so nothing was changed. Undo these first, from the top:\n{}",
        .later.iter().map(listed).join("\n")
    )]
    Needed { step: u32, later: Vec<Step> },
    #[error(
        "work on the site, or a later step, rests on step {0}, so nothing was changed; \
         `relata exclude` and `relata drop` leave out people and pairs"
    )]
    InUse(u32),
}

fn listed(step: &Step) -> String {
    let mark = if step.state == StepState::Final {
        " (final)"
    } else {
        ""
    };
    format!("  step {}: {}{mark}", step.number, step.command)
}

impl Study {
    /// Starts the step of a command that has just taken the study's lock.
    pub(in crate::study) fn begin_step(&self, command: &str) -> Result<(), StudyError> {
        self.take_back_unfinished()?;
        self.start_journal(command)
    }

    /// Runs the rest of a step, which may write many times and send out files. If `work` fails or
    /// the process dies, the step is taken back and leaves no entry in the log. The caller holds
    /// the study's lock, and is in no transaction.
    pub(crate) fn all_or_nothing<T, E: From<StudyError>>(
        &self,
        work: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        if self.value("SELECT state = 'unfinished' FROM temp.current_step", [])? {
            return work();
        }
        self.set_current_state("unfinished")?;
        let outcome = work();
        match outcome {
            Ok(_) => self.set_current_state("done")?,
            // The first error is the one to tell. Whoever opens the study next tries again.
            Err(_) => drop(self.take_back_unfinished()),
        }
        outcome
    }

    fn set_current_state(&self, state: &str) -> Result<(), StudyError> {
        self.execute("UPDATE temp.current_step SET state = ?", [state])?;
        let sql = "UPDATE step SET state = ? WHERE id IN (SELECT id FROM temp.current_step)";
        self.execute(sql, [state]).map(drop)
    }

    pub(in crate::study) fn has_unfinished_step(&self) -> Result<bool, StudyError> {
        self.value("SELECT EXISTS (SELECT 1 FROM unfinished_step)", [])
    }

    /// The caller holds the study's lock, or this would take another command's work.
    pub(in crate::study) fn take_back_unfinished(&self) -> Result<(), StudyError> {
        self.stop_journal()?;
        let steps: Vec<u32> = self.rows("SELECT id FROM unfinished_step", [], |row| row.get(0))?;
        for step in &steps {
            self.execute("UPDATE step SET state = 'unfinished' WHERE id = ?", [step])?;
        }
        self.discard_staged()?;
        for step in steps {
            let outcome = self.write_unchecked(|| {
                self.revert(step, &self.tables()?)?;
                Ok(self.forget(step)?)
            });
            match outcome {
                Ok(()) => {}
                Err(UndoError::Study(error)) => return Err(error),
                // Annotators on the site have begun on it, so it stands as far as it got.
                Err(_) => {
                    self.execute("UPDATE step SET state = 'done' WHERE id = ?", [step])?;
                }
            }
        }
        Ok(())
    }

    /// Takes a reverted step out of the log, and frees the names of its sheets for the next try.
    fn forget(&self, step: u32) -> Result<(), StudyError> {
        let batches =
            "(SELECT id FROM added_rows CROSS JOIN batch ON id BETWEEN first_key AND last_key
                        WHERE step_id = ?1 AND table_name = 'batch')";
        for sql in [
            &format!("UPDATE assignment SET batch_id = NULL WHERE batch_id IN {batches}"),
            &format!("DELETE FROM batch WHERE id IN {batches}"),
            "DELETE FROM added_rows WHERE step_id = ?",
            "DELETE FROM old_row WHERE step_id = ?",
            "DELETE FROM step WHERE id = ?",
        ] {
            self.execute(sql, [step])?;
        }
        Ok(())
    }

    /// Takes back the step with this number, or else the last that stands. The caller holds the
    /// study's lock.
    pub(crate) fn undo(&self, number: Option<u32>) -> Result<Step, UndoError> {
        self.stop_journal()?;
        let mut steps = self.steps()?;
        let step = match number {
            Some(number) => (steps.iter().find(|step| step.number == number))
                .ok_or(UndoError::Unknown(number))?,
            None => (steps.iter().rfind(|step| step.state != StepState::Undone))
                .ok_or(UndoError::NoSteps)?,
        };
        let (number, step) = match step.state {
            StepState::Done => (step.number, step.clone()),
            StepState::Undone => return Err(UndoError::Undone(step.number)),
            StepState::Final => return Err(UndoError::Final(Box::new(step.clone()))),
        };
        let tables = self.tables()?;
        let dependents = self.snapshot(|| self.dependents(number, &tables))?;
        if !dependents.is_empty() {
            steps.retain(|later| dependents.contains(&later.number));
            steps.reverse();
            return Err(UndoError::Needed {
                step: number,
                later: steps,
            });
        }
        self.write_unchecked(|| {
            self.revert(number, &tables)?;
            // Undoing a `restore` lists its sentence again, which pairs added since may hold.
            for lang in self.languages()? {
                self.drop_items_of_dropped_sentences(&lang)?;
            }
            self.execute("UPDATE step SET state = 'undone' WHERE id = ?", [number])?;
            Ok(step)
        })
    }

    /// [`Study::write`] without foreign keys, which SQLite checks by a scan for each row deleted.
    pub(in crate::study) fn write_unchecked<T, E: From<StudyError>>(
        &self,
        changes: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let check = |on: bool| self.connection.pragma_update(None, "foreign_keys", on);
        check(false).map_err(StudyError::from)?;
        let outcome = self.write(changes);
        check(true).map_err(StudyError::from)?;
        outcome
    }

    fn revert(&self, step: u32, tables: &[Table]) -> Result<(), UndoError> {
        let added = self.tables_added_to(step, tables)?;
        let is_added = |name: &str| {
            let table = added.iter().find(|table| table.name == name);
            table.map_or("0".to_owned(), |table| table.is_added_by(step))
        };
        // Unused tuples go first, as they alone say which items have to stay.
        let tuples = added.iter().copied().filter(|table| table.name == "tuple");
        self.delete_unused(step, &tuples.collect_vec(), tables, false)?;
        let sql = format!("SELECT id FROM item WHERE {}", is_added("item"));
        self.withdraw_items_in_tuples(&self.rows(&sql, [], |row| row.get(0))?)?;
        self.delete_unused(step, &added, tables, false)?;
        for (table, withdrawal) in WITHDRAWALS {
            let sql = format!("UPDATE {table} SET {withdrawal} WHERE {}", is_added(table));
            self.execute(&sql, [])?;
        }

        let [tuple, import] = ["tuple", "import"].map(is_added);
        let is_used_on_site = format!(
            "SELECT EXISTS (SELECT 1 FROM tuple WHERE {tuple} AND EXISTS (
                        SELECT 1 FROM assignment WHERE tuple_id = tuple.id AND NOT withdrawn))
                 OR EXISTS (SELECT 1 FROM judgment AS later
                            JOIN judgment ON judgment.id = later.supersedes
                            WHERE later.supersedes NOT NULL AND later.import_id IS NULL
                              AND judgment.import_id IN (SELECT id FROM import WHERE {import}))"
        );
        if self.value(&is_used_on_site, [])? || !self.restore_old_rows(step, tables)? {
            return Err(UndoError::InUse(step));
        }
        Ok(self.delete_unused(step, &added, tables, true)?)
    }

    /// Deletes the rows that a step added to these tables, but for those that others refer to.
    /// Once the old rows are restored, a key that the step removed and gave again is theirs.
    fn delete_unused(
        &self,
        step: u32,
        added: &[&Table],
        tables: &[Table],
        is_restored: bool,
    ) -> Result<(), StudyError> {
        let deletion = |table: &&Table| {
            let mut sql = format!(
                "DELETE FROM {} WHERE {}",
                table.name,
                table.is_added_by(step)
            );
            for child in tables {
                for one in child
                    .references
                    .iter()
                    .filter(|one| one.parent == table.name)
                {
                    let (ours, theirs, child) = (&one.parent_column, &one.column, &child.name);
                    sql += &format!(
                        " AND \"{ours}\" NOT IN (SELECT \"{theirs}\" FROM {child} WHERE \"{theirs}\" NOT NULL)"
                    );
                }
            }
            if is_restored {
                let (name, key) = (&table.name, table.key_of(&table.name));
                sql += &format!(
                    " AND {key} NOT IN (SELECT row_key FROM old_row
                                        WHERE step_id = {step} AND table_name = '{name}' AND is_removed)"
                );
            }
            if table.name == "item" {
                sql += " AND lang != ''";
            }
            sql
        };
        let deletable = added
            .iter()
            .filter(|table| !NEVER_DELETED.contains(&&*table.name));
        let deletions = deletable.map(deletion).collect_vec();
        // Each pass frees the rows that the last one's referred to.
        loop {
            let deleted = deletions.iter().map(|sql| self.execute(sql, []));
            if deleted.sum::<Result<usize, _>>()? == 0 {
                return Ok(());
            }
        }
    }

    /// Puts back what a step changed or removed. Tells whether all of it still fits the study.
    fn restore_old_rows(&self, step: u32, tables: &[Table]) -> Result<bool, StudyError> {
        let statements: HashMap<&str, _> = (tables.iter())
            .map(|table| (&*table.name, (table.reinsertion(), table.restoration())))
            .collect();
        let sql = "SELECT table_name, row_key, is_removed, cells FROM old_row
                   WHERE step_id = ? ORDER BY id DESC";
        let rows: Vec<(String, Value, bool, String)> =
            self.rows(sql, [step], |row| row.try_into())?;
        for (table, key, is_removed, cells) in &rows {
            let (reinsertion, restoration) = &statements[&**table];
            let outcome = match is_removed {
                true => self.execute(reinsertion, [cells]),
                false => self.execute(restoration, (cells, key)),
            };
            match outcome {
                Err(StudyError::Database(cause))
                    if cause.sqlite_error_code() == Some(ErrorCode::ConstraintViolation) =>
                {
                    return Ok(false);
                }
                other => other?,
            };
        }
        for table in rows.iter().map(|(table, ..)| table).unique() {
            if self.value(
                "SELECT EXISTS (SELECT 1 FROM pragma_foreign_key_check(?))",
                [table],
            )? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
