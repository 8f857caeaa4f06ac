//! Matching and copying the rows of any table, with their references turned into this copy's.

use std::collections::VecDeque;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use rusqlite::params_from_iter;
use rusqlite::types::{FromSql, Value};

use super::report::MergeReport;
use crate::study::{Study, StudyError};

/// The steps whose changes stand, for a query on the journal.
pub(super) const STANDING_STEPS: &str = "(SELECT id FROM step WHERE state != 'undone')";

/// A row of any table.
#[derive(Clone)]
pub(super) struct Record {
    columns: Rc<[String]>,
    cells: Vec<Value>,
}

impl Record {
    fn place(&self, column: &str) -> Option<usize> {
        self.columns.iter().position(|name| name == column)
    }

    pub(super) fn cell(&self, column: &str) -> &Value {
        (self.place(column)).map_or(&Value::Null, |place| &self.cells[place])
    }

    pub(super) fn get<T: FromSql>(&self, column: &str) -> Result<T, StudyError> {
        Ok(T::column_result(self.cell(column).into()).map_err(rusqlite::Error::from)?)
    }

    pub(super) fn set(&mut self, column: &str, value: impl Into<Value>) {
        let place = self.place(column).expect("the table has this column");
        self.cells[place] = value.into();
    }

    /// Every column but the row's own number.
    fn content(&self) -> impl Iterator<Item = (&String, &Value)> + Clone {
        (self.columns.iter().zip(&self.cells)).filter(|(name, _)| *name != "id")
    }

    /// Equal for rows that agree in these columns, or in all if none is named.
    pub(super) fn key(&self, columns: &[&str]) -> String {
        let is_in_key = |name: &str| columns.is_empty() || columns.contains(&name);
        let cells = self.content().filter(|(name, _)| is_in_key(name));
        format!("{:?}", cells.map(|(_, cell)| cell).format(","))
    }
}

impl Study {
    /// The rows of a table or view that meet a condition, in the order of its first column.
    pub(super) fn records(&self, table: &str, only: &str) -> Result<Vec<Record>, StudyError> {
        let sql = format!("SELECT * FROM {table} WHERE {only} ORDER BY 1");
        let mut statement = self.connection.prepare(&sql)?;
        let columns: Rc<[String]> = statement.column_names().map_into().collect();
        let records = statement.query_map([], |row| {
            Ok(Record {
                columns: Rc::clone(&columns),
                cells: (0..columns.len()).map(|at| row.get(at)).try_collect()?,
            })
        })?;
        Ok(records.try_collect()?)
    }

    /// The rows in which a step that stands changed this column.
    pub(super) fn rows_changed_in(
        &self,
        table: &str,
        column: &str,
    ) -> Result<HashSet<u32>, StudyError> {
        let sql = format!(
            "SELECT row_key FROM old_row WHERE step_id IN {STANDING_STEPS}
             AND table_name = ? AND NOT is_removed AND cells -> ? NOT NULL"
        );
        Ok(self
            .rows(&sql, (table, column), |row| row.get(0))?
            .into_iter()
            .collect())
    }
}

/// This copy's rows by key. Each can be the counterpart of only one of the other's.
pub(super) struct Unmatched<K, V>(HashMap<K, VecDeque<V>>);

impl<K: std::hash::Hash + Eq, V> Unmatched<K, V> {
    pub(super) fn new(rows: impl IntoIterator<Item = (K, V)>) -> Self {
        let mut by_key = HashMap::<K, VecDeque<V>>::default();
        for (key, row) in rows {
            by_key.entry(key).or_default().push_back(row);
        }
        Self(by_key)
    }

    pub(super) fn take(&mut self, key: &K) -> Option<V> {
        self.0.get_mut(key)?.pop_front()
    }
}

/// How one table is carried.
pub(super) struct Rule<'a> {
    pub table: &'a str,
    /// The columns by which a row is known.
    pub key: &'a [&'a str],
    /// Which of the other copy's rows matter.
    pub only: &'a str,
    /// A row is added only once another row needs it.
    pub on_demand: bool,
}

impl<'a> Rule<'a> {
    pub(super) fn new(table: &'a str, key: &'a [&'a str]) -> Self {
        Self {
            table,
            key,
            only: "1",
            on_demand: false,
        }
    }

    pub(super) fn on_demand(self) -> Self {
        Self {
            on_demand: true,
            ..self
        }
    }
}

pub(super) struct Merge<'a> {
    pub ours: &'a Study,
    pub theirs: &'a Study,
    pub report: MergeReport,
    /// By table: our row for each of theirs.
    rows: HashMap<String, HashMap<u32, u32>>,
    /// By table and their row: what is added on demand.
    waiting: HashMap<(String, u32), Record>,
    /// By table: its columns that hold the number of a row, each with that row's table.
    references: HashMap<String, Rc<[(String, String)]>>,
}

impl<'a> Merge<'a> {
    pub(super) fn new(ours: &'a Study, theirs: &'a Study) -> Result<Self, StudyError> {
        let references = ours.tables()?.into_iter().map(|table| {
            let by_number = (table.references.into_iter()).filter(|one| one.parent_column == "id");
            (
                table.name,
                by_number.map(|one| (one.column, one.parent)).collect(),
            )
        });
        Ok(Self {
            ours,
            theirs,
            report: MergeReport::default(),
            rows: HashMap::default(),
            waiting: HashMap::default(),
            references: references.collect(),
        })
    }

    pub(super) fn has_carried(&self, table: &str) -> bool {
        self.rows.contains_key(table)
    }

    /// Our rows of a table, by theirs. To ask is to take charge of the table.
    pub(super) fn counterparts(&mut self, table: &str) -> &mut HashMap<u32, u32> {
        self.rows.entry(table.to_owned()).or_default()
    }

    pub(super) fn our_row(&self, table: &str, theirs: u32) -> Option<u32> {
        self.rows.get(table)?.get(&theirs).copied()
    }

    /// As [`Self::our_row`], and adds a row that waits for this.
    pub(super) fn needed_row(
        &mut self,
        table: &str,
        theirs: u32,
    ) -> Result<Option<u32>, StudyError> {
        if let Some(row) = self.our_row(table, theirs) {
            return Ok(Some(row));
        }
        let record = self.waiting.remove(&(table.to_owned(), theirs));
        record.map(|record| self.add(table, record)).transpose()
    }

    /// Turns a row's references into ours. False if it refers to something that was left out.
    pub(super) fn translate(
        &mut self,
        table: &str,
        record: &mut Record,
    ) -> Result<bool, StudyError> {
        let references = Rc::clone(&self.references[table]);
        let mut needed = Vec::new();
        for (column, parent) in references.iter() {
            let Some(theirs) = record.get::<Option<u32>>(column)? else {
                continue;
            };
            let is_left_out = self.our_row(parent, theirs).is_none()
                && !self.waiting.contains_key(&(parent.clone(), theirs));
            if is_left_out && parent != table {
                return Ok(false);
            }
            needed.push((column, parent, theirs));
        }
        for (column, parent, theirs) in needed {
            record.set(column, self.needed_row(parent, theirs)?);
        }
        Ok(true)
    }

    /// Stores one of their rows, whose references are ours already, and gives its row here.
    pub(super) fn add(&mut self, table: &str, mut record: Record) -> Result<u32, StudyError> {
        if table == "batch" {
            let name = self.free_name(&record.get::<String>("name")?, "batch WHERE name")?;
            record.set("name", name);
        }
        let names = record
            .content()
            .map(|(name, _)| format!("\"{name}\""))
            .join(", ");
        let marks = record.content().map(|_| "?").join(", ");
        let sql = format!("INSERT INTO {table} ({names}) VALUES ({marks}) ON CONFLICT DO NOTHING");
        let cells = params_from_iter(record.content().map(|(_, cell)| cell));
        if self.write(&sql, cells)? == 0 {
            return Ok(0);
        }
        let row = self.ours.connection.last_insert_rowid() as u32;
        *self.report.added.entry(table.to_owned()).or_default() += 1;
        if let Some(theirs) = record.get("id")? {
            self.counterparts(table).insert(theirs, row);
        }
        Ok(row)
    }

    /// Runs a statement on this copy, and gives the number of rows that it changed.
    pub(super) fn write(
        &mut self,
        sql: &str,
        parameters: impl rusqlite::Params,
    ) -> Result<usize, StudyError> {
        let changed = self.ours.execute(sql, parameters)?;
        self.report.has_changes |= changed > 0;
        Ok(changed)
    }

    /// The first of `name`, `name-2` and so on that no row has. `column` follows the word FROM.
    pub(super) fn free_name(&self, name: &str, column: &str) -> Result<String, StudyError> {
        let sql = format!("SELECT EXISTS (SELECT 1 FROM {column} = ?)");
        let (mut free, mut number) = (name.to_owned(), 1);
        while self.ours.value(&sql, [&free])? {
            number += 1;
            free = format!("{name}-{number}");
        }
        Ok(free)
    }

    /// Matches or adds the rows of a table, but for those that have their counterpart already.
    pub(super) fn carry(&mut self, rule: Rule<'_>) -> Result<(), StudyError> {
        let Rule { table, key, .. } = rule;
        let taken: HashSet<u32> = self.counterparts(table).values().copied().collect();
        let mut ours = Vec::new();
        for record in self.ours.records(table, "1")? {
            let row: Option<u32> = record.get("id")?;
            if row.is_none_or(|row| !taken.contains(&row)) {
                ours.push((record.key(key), row));
            }
        }
        let mut ours = Unmatched::new(ours);
        for mut record in self.theirs.records(table, rule.only)? {
            let theirs: Option<u32> = record.get("id")?;
            let is_matched = theirs.is_some_and(|row| self.our_row(table, row).is_some());
            if is_matched || !self.translate(table, &mut record)? {
                continue;
            }
            match (ours.take(&record.key(key)), theirs) {
                (Some(ours), _) => self.counterparts(table).extend(theirs.zip(ours)),
                (None, Some(row)) if rule.on_demand => {
                    self.waiting.insert((table.to_owned(), row), record);
                }
                (None, _) => drop(self.add(table, record)?),
            }
        }
        Ok(())
    }

    /// Lets a table's rows be added as other rows need them, and matches none of them.
    pub(super) fn offer(&mut self, table: &str) -> Result<(), StudyError> {
        self.counterparts(table);
        for record in self.theirs.records(table, "1")? {
            self.waiting
                .insert((table.to_owned(), record.get("id")?), record);
        }
        Ok(())
    }

    /// Takes over the cells of a column that only the other copy has filled or changed. `describe`
    /// words one of their rows as it differs from ours, for the report.
    pub(super) fn take_decisions(
        &mut self,
        table: &str,
        column: &str,
        describe: impl Fn(&Record) -> Result<String, StudyError>,
    ) -> Result<(), StudyError> {
        let changed_here = self.ours.rows_changed_in(table, column)?;
        let changed_there = self.theirs.rows_changed_in(table, column)?;
        let sql = format!("SELECT id, {column} FROM {table}");
        let ours: Vec<(u32, Value)> = self.ours.rows(&sql, [], |row| row.try_into())?;
        let ours: HashMap<u32, Value> = ours.into_iter().collect();
        for record in self.theirs.records(table, "1")? {
            let (their_row, cell) = (record.get("id")?, record.cell(column));
            let Some(row) = self
                .our_row(table, their_row)
                .filter(|row| ours[row] != *cell)
            else {
                continue;
            };
            let is_decided = |changed: &HashSet<u32>, row, cell: &Value| {
                changed.contains(&row) || !matches!(cell, Value::Null | Value::Integer(0))
            };
            let is_news =
                changed_there.contains(&their_row) || !is_decided(&changed_here, row, &ours[&row]);
            if is_news && !changed_here.contains(&row) {
                self.write(
                    &format!("UPDATE {table} SET {column} = ? WHERE id = ?"),
                    (cell, row),
                )?;
                self.report.decisions.push(describe(&record)?);
            } else if is_decided(&changed_there, their_row, cell) {
                let there = describe(&record)?;
                (self.report.conflicts)
                    .push(format!("there, {there}; this copy's decision stands"));
            }
        }
        Ok(())
    }

    /// The events behind the methods paragraph join the step under way.
    pub(super) fn events(&mut self) -> Result<(), StudyError> {
        const KEY: &[&str] = &["lang", "kind", "settings"];
        let ours = self.ours.records("event", "1")?;
        let mut ours = Unmatched::new(ours.iter().map(|event| (event.key(KEY), ())));
        let step: u32 = self.ours.value("SELECT id FROM temp.current_step", [])?;
        for mut event in self.theirs.records("event", "1")? {
            if ours.take(&event.key(KEY)).is_none() {
                event.set("step_id", step);
                self.add("event", event)?;
            }
        }
        Ok(())
    }
}
