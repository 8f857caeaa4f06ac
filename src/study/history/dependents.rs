//! Finding the later steps that build on a step.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::journal::Table;
use crate::study::{Study, StudyError, columns};

/// Whoever first needs such a row adds it, so that later steps owe nothing to that one.
const SHARED: [&str; 3] = ["annotator", "language", "source"];

/// Later steps than `?1` that stand.
const LATER: &str = "(SELECT id FROM step WHERE id > ?1 AND state != 'undone')";

impl Study {
    /// The steps that must be undone before `step`, and those that these wait for in turn.
    pub(super) fn dependents(
        &self,
        step: u32,
        tables: &[Table],
    ) -> Result<BTreeSet<u32>, StudyError> {
        let (mut found, mut unvisited) = (BTreeSet::new(), vec![step]);
        while let Some(step) = unvisited.pop() {
            let sql = format!("SELECT EXISTS {LATER}");
            if self.value(&sql, [step])? {
                for query in self.queries_for_dependents(step, tables)? {
                    let steps: Vec<u32> = self.rows(&query, [step], |row| row.get(0))?;
                    unvisited.extend(steps.into_iter().filter(|&later| found.insert(later)));
                }
            }
        }
        Ok(found)
    }

    fn queries_for_dependents(
        &self,
        step: u32,
        tables: &[Table],
    ) -> Result<Vec<String>, StudyError> {
        let mut queries = vec![
            changing_the_same_cells(),
            removing_items_of_removed_tuples(),
        ];
        for table in self.tables_added_to(step, tables)? {
            if SHARED.contains(&&*table.name) {
                continue;
            }
            queries.extend(taking_the_keys_of(&table.name));
            let added = table.is_added_by(step);
            queries.extend(referring_to(&table.name, &added, tables));
            queries.extend(match &*table.name {
                // Tuples that an import brought stay for the later imports that judge them.
                "tuple" => Some(judging(&format!(
                    "tuple_id IN (SELECT id FROM tuple WHERE {added}
                                  AND round_id IN (SELECT id FROM round WHERE wanted > 0))"
                ))),
                "assignment" => Some(judging(&format!(
                    "assignment_id IN (SELECT id FROM assignment WHERE {added})"
                ))),
                "import" => Some(judging(&format!(
                    "coalesce(supersedes, outdated_by) IN (
                         SELECT id FROM judgment WHERE import_id IN (SELECT id FROM import WHERE {added}))"
                ))),
                // Without the name that a file bore, its answers would come in again as another's.
                "former_name" => Some(judging(&format!(
                    "annotator_id IN (SELECT annotator_id FROM former_name WHERE {added})"
                ))),
                _ => None,
            });
        }
        let tuples = self.tuples_showing_work_of(step)?;
        if !tuples.is_empty() {
            let tuples = format!("(SELECT value FROM json_each('{}'))", columns::list(tuples));
            queries.extend(referring_to("tuple", &format!("id IN {tuples}"), tables));
            queries.push(judging(&format!("tuple_id IN {tuples}")));
            queries.push(format!(
                "SELECT step_id FROM added_rows WHERE step_id IN {LATER} AND table_name = 'tuple'
                 AND EXISTS (SELECT 1 FROM tuple WHERE id BETWEEN first_key AND last_key AND +id IN {tuples})"
            ));
        }
        Ok(queries)
    }

    pub(super) fn tables_added_to<'a>(
        &self,
        step: u32,
        tables: &'a [Table],
    ) -> Result<Vec<&'a Table>, StudyError> {
        let sql = "SELECT DISTINCT table_name FROM added_rows WHERE step_id = ?";
        let names: Vec<String> = self.rows(sql, [step], |row| row.get(0))?;
        Ok(tables
            .iter()
            .filter(|table| names.contains(&table.name))
            .collect())
    }

    /// The tuples with an item that the step added, or whose text it changed. No foreign key tells
    /// of these, as a tuple's items are packed in one cell.
    fn tuples_showing_work_of(&self, step: u32) -> Result<Vec<u32>, StudyError> {
        let sql = "
            WITH corrected AS (SELECT row_key FROM old_row
                               WHERE step_id = ?1 AND table_name = 'sentence' AND cells -> 'text' NOT NULL)
            SELECT id FROM item WHERE first_id IN corrected OR second_id IN corrected
            UNION ALL
            SELECT item.id FROM added_rows CROSS JOIN item ON item.id BETWEEN first_key AND last_key
            WHERE step_id = ?1 AND table_name = 'item'";
        let items: HashSet<u32> = self
            .rows(sql, [step], |row| row.get(0))?
            .into_iter()
            .collect();
        let mut rows = Vec::new();
        for lang in self.languages()?.iter().filter(|_| !items.is_empty()) {
            let tuples = self.tuples(lang)?.into_iter();
            let showing =
                tuples.filter(|tuple| tuple.items.iter().any(|item| items.contains(item)));
            rows.extend(showing.map(|tuple| tuple.row));
        }
        Ok(rows)
    }
}

// Each of these gives queries for the later steps than `?1` that are doing what its name says.

fn changing_the_same_cells() -> String {
    format!(
        "SELECT DISTINCT theirs.step_id FROM old_row AS ours CROSS JOIN old_row AS theirs
         ON theirs.step_id IN {LATER}
            AND theirs.table_name = ours.table_name AND theirs.row_key = ours.row_key
         WHERE ours.step_id = ?1 AND EXISTS (SELECT 1 FROM json_each(ours.cells) AS cell
                                             WHERE theirs.cells -> cell.key NOT NULL)
         UNION
         SELECT step.id FROM step WHERE step.id IN {LATER} AND EXISTS (
             SELECT 1 FROM old_row AS ours WHERE ours.step_id = ?1 AND is_removed
             AND (SELECT first_key <= row_key FROM added_rows AS theirs
                  WHERE theirs.step_id = step.id AND theirs.table_name = ours.table_name
                    AND last_key >= row_key ORDER BY last_key LIMIT 1))"
    )
}

fn removing_items_of_removed_tuples() -> String {
    format!(
        "SELECT DISTINCT step_id FROM old_row
         WHERE step_id IN {LATER} AND table_name = 'item' AND cells -> 'lang' NOT NULL
           AND EXISTS (SELECT 1 FROM old_row WHERE step_id = ?1 AND table_name = 'tuple' AND is_removed)"
    )
}

/// Changing or removing the rows that were added to `table`, or adding others under their keys.
fn taking_the_keys_of(table: &str) -> [String; 2] {
    [("old_row", "row_key"), ("added_rows", "last_key")].map(|(journal, key)| {
        format!(
            "SELECT DISTINCT theirs.step_id FROM added_rows AS ours CROSS JOIN {journal} AS theirs
             ON theirs.step_id IN {LATER} AND theirs.table_name = '{table}'
                AND theirs.{key} BETWEEN ours.first_key AND ours.last_key
             WHERE ours.step_id = ?1 AND ours.table_name = '{table}'"
        )
    })
}

/// Adding or changing rows that refer to the rows of `parent` that meet `condition`.
fn referring_to(parent: &str, condition: &str, tables: &[Table]) -> Vec<String> {
    let mut queries = Vec::new();
    for child in tables {
        for reference in child.references.iter().filter(|one| one.parent == parent) {
            let (name, added, has_key) =
                (&child.name, child.added(), child.has_key("x", "row_key"));
            let refers = format!(
                "journal.step_id IN {LATER}
                 AND +x.\"{}\" IN (SELECT \"{}\" FROM {parent} WHERE {condition})",
                reference.column, reference.parent_column
            );
            queries.push(format!(
                "SELECT journal.step_id FROM {added} WHERE {refers}
                 UNION
                 SELECT journal.step_id FROM old_row AS journal CROSS JOIN {name} AS x
                 ON table_name = '{name}' AND {has_key} WHERE {refers}"
            ));
        }
    }
    queries
}

/// Importing judgments that meet `condition`.
fn judging(condition: &str) -> String {
    format!(
        "SELECT DISTINCT step_id FROM added_rows JOIN import ON import.id BETWEEN first_key AND last_key
         WHERE step_id IN {LATER} AND table_name = 'import'
           AND import.id IN (SELECT import_id FROM judgment WHERE {condition})"
    )
}
