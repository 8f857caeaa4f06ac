//! Imports, their judgments, and the rows that they set aside.
//!
//! An import is written while *staged*, in as many short transactions as it needs, and nothing
//! that reads the study sees it. One last transaction makes it live.

use relata_tuples::Choice;
use rusqlite::types::FromSqlError;
use strum::{EnumString, IntoStaticStr};

use super::{Study, StudyError, columns};
use crate::domain::{Places, Purpose, RoundKind, SaveTime, SetAside};

/// Which of an import's judgments count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum ImportState {
    Live,
    /// Its anonymous rows gave way to a later import.
    Replaced,
    /// Its answers came again under a name. They neither count nor supersede.
    Withdrawn,
}

columns::stored_by_name!(ImportState);

/// One file that was taken in.
#[derive(Clone, Debug)]
pub(crate) struct Import {
    pub file: String,
    pub state: ImportState,
    pub fingerprint: u64,
    pub named_as: Option<String>,
    pub saved_at: Option<SaveTime>,
    /// How many of its rows were set aside.
    pub set_aside: usize,
}

/// A judgment as stored. Numbers are rows of their tables.
#[derive(Clone, Debug)]
pub(crate) struct JudgmentRecord {
    pub tuple: u32,
    pub assignment: Option<u32>,
    pub annotator: Option<u32>,
    pub places: Places,
    /// Places in the order shown.
    pub choice: Choice,
    pub seconds: Option<f32>,
    pub import: Option<u32>,
    /// The row of the imported file.
    pub row: Option<u64>,
    /// A platform's own id for the work.
    pub task: Option<String>,
    pub supersedes: Option<u32>,
    /// The judgment that counts in its place without superseding it.
    pub outdated_by: Option<u32>,
}

impl JudgmentRecord {
    /// The twelve columns that [`Self::from_row`] reads, to stand first in a query.
    pub(super) const COLUMNS: &str = "judgment.tuple_id, assignment_id, judgment.annotator_id,
        judgment.places, best, worst, seconds, import_id, row, task, supersedes, outdated_by";

    pub(super) fn from_row(row: &rusqlite::Row<'_>) -> rusqlite::Result<Self> {
        let places: Places = row.get(3)?;
        let choice = columns::choice(row, 4, places.as_bytes().len())?;
        Ok(Self {
            tuple: row.get(0)?,
            assignment: row.get(1)?,
            annotator: row.get(2)?,
            places,
            choice: choice.ok_or(FromSqlError::InvalidType)?,
            seconds: row.get(6)?,
            import: row.get(7)?,
            row: row.get(8)?,
            task: row.get(9)?,
            supersedes: row.get(10)?,
            outdated_by: row.get(11)?,
        })
    }
}

impl Study {
    /// The imports that are live or replaced, with their rows, oldest first.
    pub(crate) fn imports(&self) -> Result<Vec<(u32, Import)>, StudyError> {
        let sql = "SELECT id, file, state, fingerprint, named_as,
                          (SELECT count(*) FROM set_aside WHERE import_id = import.id), saved_at
                   FROM import WHERE state IN ('live', 'replaced') ORDER BY id";
        self.rows(sql, [], |row| {
            let import = Import {
                file: row.get(1)?,
                state: row.get(2)?,
                fingerprint: row.get::<_, i64>(3)?.cast_unsigned(),
                named_as: row.get(4)?,
                set_aside: row.get(5)?,
                saved_at: row.get_ref(6)?.as_str_or_null()?.and_then(SaveTime::parse),
            };
            Ok((row.get(0)?, import))
        })
    }

    /// Visits the judgments of the site and of [`Study::imports`], superseded ones too, oldest
    /// first. Each comes with its row and its purpose.
    pub(crate) fn visit_judgments(
        &self,
        mut visit: impl FnMut(u32, JudgmentRecord, Purpose),
    ) -> Result<(), StudyError> {
        let sql = format!(
            "SELECT {}, judgment.id, purpose
             FROM judgment LEFT JOIN assignment ON assignment.id = assignment_id
             WHERE import_id IS NULL
                OR import_id IN (SELECT id FROM import WHERE state IN ('live', 'replaced'))
             ORDER BY judgment.id",
            JudgmentRecord::COLUMNS
        );
        self.rows(&sql, [], |row| {
            let purpose: Option<Purpose> = row.get(13)?;
            visit(
                row.get(12)?,
                JudgmentRecord::from_row(row)?,
                purpose.unwrap_or_default(),
            );
            Ok(())
        })?;
        Ok(())
    }

    /// The annotators and tasks that imports marked as rejected.
    pub(crate) fn rejections(&self) -> Result<Vec<(u32, String)>, StudyError> {
        self.rows("SELECT annotator_id, task FROM rejection", [], |row| {
            row.try_into()
        })
    }

    pub(crate) fn reject(&self, annotator: u32, task: &str) -> Result<(), StudyError> {
        let sql = "INSERT OR IGNORE INTO rejection (annotator_id, task) VALUES (?, ?)";
        self.execute(sql, (annotator, task)).map(drop)
    }

    /// The rows set aside that no later import has mended, in the order stored.
    pub(crate) fn open_set_aside(&self) -> Result<Vec<SetAside>, StudyError> {
        self.rows(
            "SELECT file, row, reason, raw FROM open_set_aside ORDER BY id",
            [],
            |row| {
                Ok(SetAside {
                    file: row.get(0)?,
                    row: row.get(1)?,
                    reason: row.get(2)?,
                    raw: row.get(3)?,
                })
            },
        )
    }

    /// Begins an import, unseen until [`Study::set_import_state`], and gives its row.
    pub(crate) fn stage_import(&self, import: &Import) -> Result<u32, StudyError> {
        self.insert(
            "INSERT INTO import (file, state, fingerprint, named_as, saved_at)
             VALUES (?, 'staged', ?, ?, ?)",
            (
                &import.file,
                import.fingerprint.cast_signed(),
                &import.named_as,
                import.saved_at.as_ref().map(SaveTime::to_string),
            ),
        )
    }

    /// Begins a round of tuples made elsewhere, unseen until [`Study::place_round`]. No more
    /// judgments are wanted of it.
    pub(crate) fn stage_round(&self, kind: RoundKind, size: usize) -> Result<u32, StudyError> {
        self.insert(
            "INSERT INTO round (kind, size, wanted) VALUES (?, ?, 0)",
            (kind, size),
        )
    }

    /// Stores a judgment and gives its row.
    pub(crate) fn add_judgment(&self, judgment: &JudgmentRecord) -> Result<u32, StudyError> {
        self.insert(
            "INSERT INTO judgment (tuple_id, assignment_id, annotator_id, places, best, worst,
                                   seconds, import_id, row, supersedes, task, outdated_by)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                judgment.tuple,
                judgment.assignment,
                judgment.annotator,
                &judgment.places,
                judgment.choice.best(),
                judgment.choice.worst(),
                judgment.seconds,
                judgment.import,
                judgment.row,
                judgment.supersedes,
                &judgment.task,
                judgment.outdated_by,
            ),
        )
    }

    pub(crate) fn add_set_aside(&self, import: u32, aside: &SetAside) -> Result<(), StudyError> {
        let sql =
            "INSERT INTO set_aside (import_id, file, row, reason, raw) VALUES (?, ?, ?, ?, ?)";
        self.execute(
            sql,
            (import, &aside.file, aside.row, &aside.reason, &aside.raw),
        )?;
        Ok(())
    }

    /// Gives a staged round its language, which lets it be seen.
    pub(crate) fn place_round(&self, round: u32, lang: &str) -> Result<(), StudyError> {
        self.execute("UPDATE round SET lang = ? WHERE id = ?", (lang, round))?;
        Ok(())
    }

    pub(crate) fn set_import_state(
        &self,
        import: u32,
        state: ImportState,
    ) -> Result<(), StudyError> {
        self.execute("UPDATE import SET state = ? WHERE id = ?", (state, import))?;
        Ok(())
    }

    /// Notes that `later` is a newer version of the same file.
    pub(crate) fn set_followed(&self, import: u32, later: u32) -> Result<(), StudyError> {
        self.execute(
            "UPDATE import SET followed_by = ? WHERE id = ?",
            (later, import),
        )?;
        Ok(())
    }

    /// Notes that an import repeats answers of an earlier one.
    pub(crate) fn note_repetition(&self, import: u32, earlier: u32) -> Result<(), StudyError> {
        let sql = "INSERT INTO repetition (import_id, earlier_id) VALUES (?, ?)";
        self.execute(sql, (import, earlier)).map(drop)
    }

    /// Clears away what an interrupted import staged, none of which was ever live. The caller
    /// must hold the study's lock, or this would take another import's work.
    pub(super) fn discard_staged(&self) -> Result<(), StudyError> {
        const STAGED: &str = "import_id IN (SELECT id FROM import WHERE state = 'staged')";
        if !self.value::<bool>(
            "SELECT EXISTS (SELECT 1 FROM import WHERE state = 'staged')",
            [],
        )? {
            return Ok(());
        }
        for (table, condition) in [
            ("judgment", STAGED),
            ("set_aside", STAGED),
            (
                "assignment",
                "tuple_id IN (SELECT tuple.id FROM tuple JOIN round ON round.id = round_id
                              WHERE lang IS NULL)",
            ),
            (
                "tuple",
                "round_id IN (SELECT id FROM round WHERE lang IS NULL)",
            ),
            ("round", "lang IS NULL"),
            ("import", "state = 'staged'"),
        ] {
            // A little at a time, so that annotators on the site never wait.
            let sql = format!(
                "DELETE FROM {table}
                 WHERE id IN (SELECT id FROM {table} WHERE {condition} ORDER BY id DESC LIMIT 20000)"
            );
            while self.execute(&sql, [])? > 0 {}
        }
        Ok(())
    }
}
