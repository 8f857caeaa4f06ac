//! Removing a person from the database for good.
//!
//! Rows that refer to the person go by the schema's foreign keys, so a new table needs nothing
//! here unless it has free text, which [`FREE_TEXT`] lists. The annotator's own row stays without
//! its name. So do their assignments and the fingerprints of their files, by which these are refused
//! if they come again.

use itertools::Itertools;
use regex::{Regex, RegexBuilder};
use unicode_normalization::UnicodeNormalization;

use super::history::Table;
use super::{Study, StudyError, columns};
use crate::domain::Annotator;

const ERASED: &str = "[erased]";

/// The columns in which a researcher may have typed a name.
const FREE_TEXT: [(&str, &str); 8] = [
    ("dropped_sentence", "reason"),
    ("comment", "text"),
    ("exclusion", "reason"),
    ("import", "file"),
    ("import", "named_as"),
    ("item", "dropped"),
    ("output", "path"),
    ("step", "command"),
];

/// The imports that hold nobody's answers but those of annotator `?1`.
const OWN_IMPORTS: &str = "SELECT import_id FROM judgment WHERE import_id NOT NULL
                           GROUP BY import_id HAVING min(annotator_id IS ?1)";

/// The imports that hold any of their answers, or repeat one that does.
const THEIR_IMPORTS: &str = "
    SELECT import_id FROM judgment WHERE annotator_id = ?1
    UNION SELECT import_id FROM repetition
    WHERE earlier_id IN (SELECT import_id FROM judgment WHERE annotator_id = ?1)";

/// Their judgments, with the copies of these that once bore no name or another.
const JUDGMENTS: &str = "
    WITH RECURSIVE theirs (id, supersedes) AS (
        SELECT id, supersedes FROM judgment WHERE annotator_id = ?1
        UNION SELECT earlier.id, earlier.supersedes FROM theirs
        JOIN judgment AS earlier ON earlier.id = theirs.supersedes AND earlier.annotator_id IS NULL
    )
    SELECT id FROM theirs
    UNION SELECT id FROM judgment WHERE annotator_id IS NULL AND outdated_by IN (SELECT id FROM theirs)";

/// What the study holds of a person.
#[derive(Clone, Debug, Default)]
pub(crate) struct PersonalData {
    /// Corrected and withdrawn ones too.
    pub judgments: usize,
    pub set_aside: usize,
    pub links: usize,
    pub consents: usize,
    /// The names of the sheets and pages that they were sent.
    pub sheets: Vec<String>,
    /// The files from which their answers were imported.
    pub files: Vec<String>,
}

/// A person's names, as whole words in any letter case and with any punctuation between them.
struct Mentions(Option<Regex>);

impl Mentions {
    fn of(names: &[String]) -> Self {
        // A small number says nothing of a person, and stands in every row.
        let telling = names.iter().filter(|name| name.parse::<u16>().is_err());
        let pattern = |name: &String| {
            let name: String = name.nfc().collect();
            let words = name.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation());
            words
                .filter(|word| !word.is_empty())
                .map(regex::escape)
                .join(r"[\W_]*")
        };
        let names = telling
            .map(pattern)
            .filter(|name| !name.is_empty())
            .join("|");
        let mut regex = RegexBuilder::new(&format!(r"(^|[\W_])(?:{names})($|[\W_])"));
        Self(
            regex
                .case_insensitive(true)
                .build()
                .ok()
                .filter(|_| !names.is_empty()),
        )
    }

    /// The text without the names, if it has any.
    fn removed_from(&self, text: &str) -> Option<String> {
        let (regex, text): (_, String) = (self.0.as_ref()?, text.nfc().collect());
        let remove = |text: &str| regex.replace_all(text, "${1}\0${2}").into_owned();
        // Twice, as two mentions may share the mark between them.
        regex
            .is_match(&text)
            .then(|| remove(&remove(&text)).replace('\0', ERASED))
    }

    fn are_in(&self, text: &str) -> bool {
        self.removed_from(text).is_some()
    }
}

impl Study {
    pub(crate) fn personal_data(&self, annotator: u32) -> Result<PersonalData, StudyError> {
        let count = |table| {
            let sql = format!("SELECT count(*) FROM {table} WHERE annotator_id = ?");
            self.value(&sql, [annotator])
        };
        let mentions = self.mentions(annotator)?;
        let batches = self.batches_of(annotator, &mentions)?;
        Ok(PersonalData {
            judgments: count("judgment")?,
            set_aside: self.rows_set_aside_of(annotator, &mentions)?.len(),
            links: count("link")?,
            consents: count("consent")?,
            sheets: batches.into_iter().map(|(_, name)| name).collect(),
            files: self.rows(
                &format!("SELECT DISTINCT file FROM import WHERE id IN ({THEIR_IMPORTS})"),
                [annotator],
                |row| row.get(0),
            )?,
        })
    }

    pub(crate) fn erased_annotators(&self) -> Result<Vec<u32>, StudyError> {
        self.rows("SELECT id FROM annotator WHERE erased", [], |row| {
            row.get(0)
        })
    }

    /// The fingerprints of the files that held answers of people who are now erased.
    pub(crate) fn erased_files(&self) -> Result<Vec<u64>, StudyError> {
        self.rows("SELECT fingerprint FROM erased_file", [], |row| {
            row.get(0).map(i64::cast_unsigned)
        })
    }

    /// The rows and names of the person's sheets. One that was sent again has no assignments left,
    /// and is known by its name.
    fn batches_of(
        &self,
        annotator: u32,
        mentions: &Mentions,
    ) -> Result<Vec<(u32, String)>, StudyError> {
        let sql = "SELECT id, name,
                          stem IN (SELECT stem FROM batch JOIN assignment ON batch.id = batch_id
                                   WHERE annotator_id = ?),
                          stem NOT IN (SELECT stem FROM batch JOIN assignment ON batch.id = batch_id)
                   FROM batch";
        let batches: Vec<(u32, String, bool, bool)> =
            self.rows(sql, [annotator], |row| row.try_into())?;
        let theirs = batches
            .into_iter()
            .filter_map(|(row, name, is_theirs, is_empty)| {
                (is_theirs || (is_empty && mentions.are_in(&name))).then_some((row, name))
            });
        Ok(theirs.collect())
    }

    fn mentions(&self, annotator: u32) -> Result<Mentions, StudyError> {
        let sql = "SELECT name FROM annotator WHERE id = ?1
                   UNION ALL SELECT name FROM former_name WHERE annotator_id = ?1";
        Ok(Mentions::of(
            &self.rows(sql, [annotator], |row| row.get(0))?,
        ))
    }

    /// The rows set aside that come from the person's files, or bear their name or their ids.
    fn rows_set_aside_of(
        &self,
        annotator: u32,
        mentions: &Mentions,
    ) -> Result<Vec<u32>, StudyError> {
        let sql = "SELECT id FROM assignment WHERE annotator_id = ?";
        let ids: Vec<u32> = self.rows(sql, [annotator], |row| row.get(0))?;
        let ids: foldhash::HashSet<_> = ids
            .iter()
            .map(|&row| self.assignment_id(row).map(|id| id.to_string()))
            .try_collect()?;
        let sql = format!(
            "SELECT set_aside.id, import_id IN ({OWN_IMPORTS}),
                    concat_ws(' ', set_aside.file, named_as, reason, raw)
             FROM set_aside JOIN import ON import.id = import_id"
        );
        let mut rows: Vec<(u32, bool, String)> =
            self.rows(&sql, [annotator], |row| row.try_into())?;
        rows.retain(|(_, is_own, text)| {
            let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
            *is_own || mentions.are_in(text) || words.any(|word| ids.contains(word))
        });
        Ok(rows.into_iter().map(|(row, ..)| row).collect())
    }

    /// Removes a person's name and all that is theirs, or all but their answers. Gives the name
    /// that their row now has. The caller holds the study's lock.
    pub(crate) fn erase(&self, annotator: u32, keep_answers: bool) -> Result<String, StudyError> {
        // The journal would keep a copy of every row.
        self.stop_journal()?;
        // Rebuilding first leaves no older copy in a free page, wherever this is cut short.
        self.connection
            .execute_batch("PRAGMA secure_delete = ON; VACUUM")?;
        let name = format!("erased-{annotator}");
        self.write_unchecked(|| {
            let (mentions, tables) = (self.mentions(annotator)?, self.tables()?);
            let set_aside = columns::list(self.rows_set_aside_of(annotator, &mentions)?);
            let sql = "DELETE FROM set_aside WHERE id IN (SELECT value FROM json_each(?))";
            self.execute(sql, [set_aside])?;
            self.erase_from_journal(annotator, &mentions)?;
            self.erase_file_names(annotator, &name, &mentions)?;
            // Answers that were merged from another copy's site came in no file, and have 0.
            let sql = format!(
                "INSERT INTO erased_file SELECT DISTINCT ?1, fingerprint FROM import
                 WHERE id IN ({THEIR_IMPORTS}) AND state != 'withdrawn' AND fingerprint != 0"
            );
            self.execute(&sql, [annotator])?;
            if !keep_answers {
                self.erase_judgments(annotator)?;
            }
            self.erase_rows(annotator, keep_answers, &tables)?;
            for (table, column) in FREE_TEXT {
                let sql = format!("SELECT rowid, {column} FROM {table} WHERE {column} NOT NULL");
                let update = format!("UPDATE {table} SET {column} = ? WHERE rowid = ?");
                for (row, text) in self.rows(&sql, [], |row| <(u32, String)>::try_from(row))? {
                    if let Some(text) = mentions.removed_from(&text) {
                        self.execute(&update, (text, row))?;
                    }
                }
            }
            let sql = "UPDATE annotator SET source = ?, name = ?, erased = 1 WHERE id = ?";
            self.execute(sql, (Annotator::OWN_SOURCE, &name, annotator))?;
            let sql = "INSERT INTO step (command, state, version) VALUES (?, 'final', ?)";
            self.execute(sql, (format!("erase {ERASED}"), env!("CARGO_PKG_VERSION")))
        })?;
        self.connection.execute_batch("VACUUM")?;
        match self.value("PRAGMA wal_checkpoint(TRUNCATE)", [])? {
            true => Err(StudyError::LogInUse),
            false => Ok(name),
        }
    }

    /// Makes final the steps whose undoing would bring something of the person back.
    fn erase_from_journal(&self, annotator: u32, mentions: &Mentions) -> Result<(), StudyError> {
        let sql = "DELETE FROM old_row WHERE table_name = 'assignment'
                   AND row_key IN (SELECT id FROM assignment WHERE annotator_id = ?)";
        self.execute(sql, [annotator])?;
        let sql = "SELECT id, step_id, cells,
                          cells ->> 'annotator_id' IS ?1 OR table_name = 'annotator' AND row_key = ?1
                          OR table_name = 'judgment'
                             AND row_key IN (SELECT id FROM judgment WHERE annotator_id = ?1)
                   FROM old_row WHERE table_name NOT IN ('sentence', 'tuple', 'released')";
        let rows: Vec<(u32, u32, String, bool)> =
            self.rows(sql, [annotator], |row| row.try_into())?;
        for (row, step, cells, is_theirs) in rows {
            if is_theirs || mentions.are_in(&cells) {
                self.execute("DELETE FROM old_row WHERE id = ?", [row])?;
                self.execute(
                    "UPDATE step SET state = 'final' WHERE id = ? AND state = 'done'",
                    [step],
                )?;
            }
        }
        Ok(())
    }

    /// A file that was theirs alone may spell their name in any way.
    fn erase_file_names(
        &self,
        annotator: u32,
        name: &str,
        mentions: &Mentions,
    ) -> Result<(), StudyError> {
        let imports = self.rows(OWN_IMPORTS, [annotator], |row| row.get(0))?;
        let imports = columns::list(imports);
        for sql in [
            "UPDATE step SET command = 'import ' || ?2 WHERE id IN (
                 SELECT step_id FROM added_rows JOIN json_each(?1) ON value BETWEEN first_key AND last_key
                 WHERE table_name = 'import')",
            "UPDATE import SET file = ?2, named_as = iif(named_as NOT NULL, ?2, NULL)
             WHERE id IN (SELECT value FROM json_each(?1))",
        ] {
            self.execute(sql, (&imports, ERASED))?;
        }
        for (batch, _) in self.batches_of(annotator, mentions)? {
            let sql = "UPDATE batch SET name = ?2 || '-' || id, stem = ?2 WHERE id = ?1";
            self.execute(sql, (batch, name))?;
        }
        Ok(())
    }

    fn erase_judgments(&self, annotator: u32) -> Result<(), StudyError> {
        let same_answers = format!(
            "SELECT id FROM import WHERE state = 'withdrawn'
             AND fingerprint IN (SELECT fingerprint FROM import WHERE id IN ({OWN_IMPORTS}))"
        );
        let sql = format!(
            "DELETE FROM judgment WHERE id IN ({JUDGMENTS}) OR import_id IN ({same_answers})"
        );
        self.execute(&sql, [annotator]).map(drop)
    }

    fn erase_rows(
        &self,
        annotator: u32,
        keep_answers: bool,
        tables: &[Table],
    ) -> Result<(), StudyError> {
        // These say which of the answers count.
        let stays = |table: &str| match table {
            "assignment" | "erased_file" => true,
            "judgment" | "exclusion" | "rejection" => keep_answers,
            _ => false,
        };
        let mut emptied = vec!["judgment"];
        for table in tables.iter().filter(|table| !stays(&table.name)) {
            for reference in table
                .references
                .iter()
                .filter(|one| one.parent == "annotator")
            {
                let (name, column, added) = (&table.name, &reference.column, table.added());
                // Their keys may be given again, and would then seem to be those steps' work.
                let finish = format!(
                    "UPDATE step SET state = 'final' WHERE state = 'done'
                     AND id IN (SELECT journal.step_id FROM {added} WHERE x.{column} = ?)"
                );
                self.execute(&finish, [annotator])?;
                self.execute(
                    &format!("DELETE FROM {name} WHERE {column} = ?"),
                    [annotator],
                )?;
                emptied.push(name);
            }
        }
        for table in tables {
            for one in table
                .references
                .iter()
                .filter(|one| emptied.contains(&&*one.parent))
            {
                let (name, column, key, parent) =
                    (&table.name, &one.column, &one.parent_column, &one.parent);
                let is_left_hanging =
                    format!("{column} NOT NULL AND {column} NOT IN (SELECT {key} FROM {parent})");
                self.execute(
                    &format!("UPDATE OR IGNORE {name} SET {column} = NULL WHERE {is_left_hanging}"),
                    [],
                )?;
                self.execute(&format!("DELETE FROM {name} WHERE {is_left_hanging}"), [])?;
            }
        }
        self.execute(
            "UPDATE exclusion SET reason = ? WHERE annotator_id = ?",
            (ERASED, annotator),
        )?;
        let sql = "UPDATE assignment SET withdrawn = 1, held_until = 0 WHERE annotator_id = ?";
        self.execute(sql, [annotator]).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_as_whole_words_however_it_is_typed() {
        let mentions = Mentions::of(&["Zoé O'Neil".to_owned(), "7".to_owned()]);
        let removed = |text| mentions.removed_from(text);
        assert_eq!(
            removed("in/ZOE\u{301}_o_neil-2.csv").unwrap(),
            "in/[erased]-2.csv"
        );
        assert_eq!(removed("Zoé O'Neil,zoéoneil").unwrap(), "[erased],[erased]");
        assert_eq!(removed("Zoé O'Neill 7"), None);
    }
}
