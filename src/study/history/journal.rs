//! Noting what a step changes, by temporary triggers that are made from the schema.
//!
//! New rows are noted as ranges of keys, so a large step takes next to no room. Changed and removed
//! rows are noted with their old cells.

use itertools::Itertools;

use crate::study::{Study, StudyError};

/// Tables whose new rows stand and fall with their import.
const OF_AN_IMPORT: [&str; 2] = ["judgment", "set_aside"];

/// An id on an old sheet must never come to mean another pair.
const NEVER_GOES_BACK: (&str, &str) = ("language", "last_pair_number");

#[derive(Clone, Debug)]
struct Column {
    name: String,
    kind: String,
}

impl Column {
    fn of(&self, row: &str) -> String {
        format!("{row}.\"{}\"", self.name)
    }

    /// JSON has no bytes, and may round a number.
    fn encoded(&self, row: &str) -> String {
        let cell = self.of(row);
        match &*self.kind {
            "BLOB" => format!("iif({cell} IS NULL, NULL, hex({cell}))"),
            "REAL" => format!("iif({cell} IS NULL, NULL, quote({cell}))"),
            _ => cell,
        }
    }

    fn decoded(&self, value: &str) -> String {
        match &*self.kind {
            "BLOB" => format!("unhex({value})"),
            "REAL" => format!("CAST({value} AS REAL)"),
            _ => value.to_owned(),
        }
    }

    /// Its cell among the old cells in parameter `?1`.
    fn old(&self) -> String {
        self.decoded(&format!("?1 ->> '{}'", self.name))
    }
}

/// A journalled table. Its methods give pieces of SQL.
#[derive(Clone, Debug)]
pub(in crate::study) struct Table {
    pub name: String,
    columns: Vec<Column>,
    key: Vec<Column>,
    pub references: Vec<Reference>,
}

/// A foreign key.
#[derive(Clone, Debug)]
pub(in crate::study) struct Reference {
    pub column: String,
    pub parent: String,
    pub parent_column: String,
}

impl Table {
    fn number(&self) -> Option<&Column> {
        let only = self.key.iter().exactly_one().ok();
        only.filter(|column| column.kind == "INTEGER")
    }

    pub(super) fn key_of(&self, row: &str) -> String {
        let mut parts = self.key.iter().map(|column| column.encoded(row));
        match self.number() {
            Some(number) => number.of(row),
            None => format!("json_array({})", parts.join(", ")),
        }
    }

    /// Whether `row` has the key `key`.
    pub(super) fn has_key(&self, row: &str, key: &str) -> String {
        let part = |(at, column): (usize, &Column)| {
            let value = column.decoded(&format!("{key} ->> {at}"));
            format!("{} = {value}", column.of(row))
        };
        match self.number() {
            Some(number) => format!("{} = {key}", number.of(row)),
            None => self.key.iter().enumerate().map(part).join(" AND "),
        }
    }

    /// For a FROM clause: the rows that steps added, as `x`, each beside its `step_id`.
    pub(in crate::study) fn added(&self) -> String {
        let is_in_range = match self.number() {
            Some(number) => format!("{} BETWEEN first_key AND last_key", number.of("x")),
            None => self.has_key("x", "first_key"),
        };
        let name = &self.name;
        format!(
            "added_rows AS journal CROSS JOIN {name} AS x ON table_name = '{name}' AND {is_in_range}"
        )
    }

    /// Whether `step` added the row of this table that a statement is at.
    pub(super) fn is_added_by(&self, step: u32) -> String {
        let key = |row| self.key.iter().map(|column| column.of(row)).join(", ");
        let (own, theirs, added) = (key(&self.name), key("x"), self.added());
        format!("({own}) IN (SELECT {theirs} FROM {added} WHERE journal.step_id = {step})")
    }

    /// Puts back the removed row whose cells are `?1`.
    pub(super) fn reinsertion(&self) -> String {
        let mut names = self.columns.iter().map(|one| format!("\"{}\"", one.name));
        let (names, cells) = (
            names.join(", "),
            self.columns.iter().map(Column::old).join(", "),
        );
        format!("INSERT INTO {} ({names}) VALUES ({cells})", self.name)
    }

    /// Puts the cells `?1` back in the row whose key is `?2`.
    pub(super) fn restoration(&self) -> String {
        let set = |column: &Column| {
            let (name, old) = (&column.name, column.old());
            format!("\"{name}\" = iif(?1 -> '{name}' IS NULL, \"{name}\", {old})")
        };
        let (name, cells) = (&self.name, self.columns.iter().map(set).join(", "));
        format!(
            "UPDATE {name} SET {cells} WHERE {}",
            self.has_key(name, "?2")
        )
    }

    fn triggers(&self, step: u32) -> String {
        let name = &self.name;
        let (old_key, new_key) = (self.key_of("old"), self.key_of("new"));
        let of_step = format!("step_id = {step} AND table_name = '{name}'");
        let is_older = format!(
            "NOT coalesce((SELECT first_key <= {old_key} FROM added_rows
                           WHERE {of_step} AND last_key >= {old_key} ORDER BY last_key LIMIT 1), 0)"
        );
        let cell = |column: &Column| format!("'{}', {}", column.name, column.encoded("old"));
        let cells = format!("json_object({})", self.columns.iter().map(cell).join(", "));
        let is_changed = |column: &Column| match (&**name, &*column.name) == NEVER_GOES_BACK {
            true => "0".to_owned(),
            false => format!("{} IS NOT {}", column.of("old"), column.of("new")),
        };
        let any_changed = self.columns.iter().map(is_changed).join(" OR ");
        let unless_changed =
            |column: &Column| format!("iif({}, '$._', '$.{}')", is_changed(column), column.name);
        let unchanged = self.columns.iter().map(unless_changed).join(", ");
        let note = format!(
            "INSERT INTO old_row (step_id, table_name, row_key, is_removed, cells)
             SELECT {step}, '{name}'"
        );
        let mut triggers = format!(
            "CREATE TEMP TRIGGER {name}_changed AFTER UPDATE ON main.{name}
             WHEN ({any_changed}) AND {is_older}
             BEGIN {note}, {new_key}, 0, json_remove({cells}, {unchanged}); END;
             CREATE TEMP TRIGGER {name}_removed AFTER DELETE ON main.{name} WHEN {is_older}
             BEGIN {note}, {old_key}, 1, {cells}; END;"
        );
        if !OF_AN_IMPORT.contains(&&**name) {
            let is_next = match self.number() {
                Some(_) => format!("last_key = {new_key} - 1"),
                None => "0".to_owned(),
            };
            let is_noted_singly = match &**name {
                "tuple" => "(SELECT lang FROM round WHERE id = new.round_id) NOT NULL",
                _ => "1",
            };
            triggers += &format!(
                "CREATE TEMP TRIGGER {name}_added AFTER INSERT ON main.{name}
                 WHEN {is_noted_singly} BEGIN
                     UPDATE added_rows SET last_key = {new_key} WHERE {of_step} AND {is_next};
                     INSERT INTO added_rows
                     SELECT {step}, '{name}', {new_key}, {new_key} WHERE changes() = 0;
                 END;"
            );
        }
        triggers
    }
}

/// An import may stage millions of tuples. They are noted in one go as their rounds go live.
fn staged_tuples_trigger(step: u32) -> String {
    format!(
        "CREATE TEMP TRIGGER round_placed BEFORE UPDATE OF lang ON main.round WHEN old.lang IS NULL
         BEGIN
             INSERT INTO added_rows SELECT {step}, 'tuple', min(id), max(id) FROM tuple
             WHERE round_id IN (SELECT id FROM round WHERE lang IS NULL)
               AND id > (SELECT coalesce(max(last_key), 0) FROM added_rows
                         WHERE step_id = {step} AND table_name = 'tuple')
             HAVING count(*) > 0;
         END;"
    )
}

impl Study {
    /// Every table but those of the log itself.
    pub(in crate::study) fn tables(&self) -> Result<Vec<Table>, StudyError> {
        let sql = "SELECT name FROM main.sqlite_schema
                   WHERE type = 'table' AND name NOT LIKE 'sqlite%'
                     AND name NOT IN ('step', 'added_rows', 'old_row') ORDER BY name";
        let names: Vec<String> = self.rows(sql, [], |row| row.get(0))?;
        names.into_iter().map(|name| self.table(name)).collect()
    }

    fn table(&self, name: String) -> Result<Table, StudyError> {
        let column = |row: &rusqlite::Row<'_>| {
            let (name, kind) = (row.get(0)?, row.get(1)?);
            Ok(Column { name, kind })
        };
        let sql = "SELECT name, type FROM pragma_table_info(?) WHERE pk >= ? ORDER BY pk, cid";
        let mut columns = self.rows(sql, (&name, 0), column)?;
        let mut key = self.rows(sql, (&name, 1), column)?;
        if key.is_empty() {
            let (name, kind) = ("rowid".to_owned(), "INTEGER".to_owned());
            key.push(Column { name, kind });
            columns.extend_from_slice(&key);
        }
        let sql = r#"SELECT "from", "table",
                            coalesce("to", (SELECT name FROM pragma_table_info(one."table") WHERE pk = one.seq + 1))
                     FROM pragma_foreign_key_list(?) AS one"#;
        let references = self.rows(sql, [&name], |row| {
            Ok(Reference {
                column: row.get(0)?,
                parent: row.get(1)?,
                parent_column: row.get(2)?,
            })
        })?;
        Ok(Table {
            name,
            columns,
            key,
            references,
        })
    }

    /// From now on, what this connection writes belongs to a new step. The step enters the log
    /// with its first change.
    pub(super) fn start_journal(&self, command: &str) -> Result<(), StudyError> {
        let step: u32 = self.value("SELECT coalesce(max(id), 0) + 1 FROM step", [])?;
        let mut sql = "CREATE TEMP TABLE current_step (id, command, state, version);".to_owned();
        for journal in ["added_rows", "old_row"] {
            sql += &format!(
                "CREATE TEMP TRIGGER {journal}_begin AFTER INSERT ON main.{journal}
                 WHEN NOT EXISTS (SELECT 1 FROM step WHERE id = {step})
                 BEGIN INSERT INTO step (id, command, state, version) SELECT * FROM current_step; END;"
            );
        }
        sql.extend(self.tables()?.iter().map(|table| table.triggers(step)));
        sql += &staged_tuples_trigger(step);
        self.snapshot(|| {
            self.connection.execute_batch(&sql)?;
            let sql = "INSERT INTO temp.current_step VALUES (?, ?, 'done', ?)";
            self.execute(sql, (step, command, env!("CARGO_PKG_VERSION")))?;
            Ok(())
        })
    }

    pub(in crate::study) fn stop_journal(&self) -> Result<(), StudyError> {
        let sql = "SELECT format('DROP %s temp.%s;', type, name) FROM temp.sqlite_schema
                   WHERE type = 'trigger' OR name = 'current_step'";
        let drops: Vec<String> = self.rows(sql, [], |row| row.get(0))?;
        Ok(self.connection.execute_batch(&drops.concat())?)
    }
}
