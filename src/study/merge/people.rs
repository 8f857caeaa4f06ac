//! Merging annotators, and what was decided about them.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::rows::{Merge, Rule, Unmatched};
use crate::domain::person_key;
use crate::study::{Study, StudyError};

/// A longer id has a code, and so is the same in no two copies by chance.
const LONGEST_PLAIN_ID: usize = 18;

/// Row, source and name: the present names, then the former.
fn names(study: &Study) -> Result<Vec<(u32, String, String)>, StudyError> {
    let sql = "SELECT id, source, name FROM annotator
               UNION ALL SELECT annotator_id, source, name FROM former_name";
    study.rows(sql, [], |row| row.try_into())
}

/// The people of `whole` whom `other` has erased: their rows in each, and their names. No name is
/// left in `other`, so they are known by the sheets that they were sent and the files that they gave.
fn erased_from(other: &Study, whole: &Study) -> Result<Vec<(u32, u32, String)>, StudyError> {
    let traces = |study: &Study, sql: &str| -> Result<Vec<(String, u32)>, StudyError> {
        study.rows(sql, [], |row| row.try_into())
    };
    let sent = |erased: bool| {
        format!(
            "SELECT iif(length(label) > {LONGEST_PLAIN_ID}, label,
                        coalesce(label, study.id || '-' || assignment.id) || ' to ' || annotator_id),
                    annotator_id
             FROM assignment JOIN study JOIN annotator ON annotator.id = annotator_id
             WHERE erased = {erased}"
        )
    };
    let mut gone = traces(other, &sent(true))?;
    let mut kept = traces(whole, &sent(false))?;
    // Both copies have read such a file, so whoever in it `other` knows by no name was erased.
    let sql = "SELECT CAST(fingerprint AS TEXT), annotator_id FROM erased_file";
    gone.extend(traces(other, sql)?);
    let sql = "SELECT DISTINCT CAST(fingerprint AS TEXT), annotator_id
               FROM judgment JOIN import ON import.id = import_id
               JOIN annotator ON annotator.id = annotator_id WHERE NOT erased AND state != 'withdrawn'";
    let key = |(_, source, name): &(u32, String, String)| (source.clone(), person_key(name));
    let known: HashSet<_> = names(other)?.iter().map(key).collect();
    let people = names(whole)?.into_iter();
    let known: HashSet<u32> = people
        .filter(|one| known.contains(&key(one)))
        .map(|(row, ..)| row)
        .collect();
    kept.extend(
        traces(whole, sql)?
            .into_iter()
            .filter(|(_, row)| !known.contains(row)),
    );

    let gone = gone.into_iter().into_group_map();
    let pairs = kept.iter().flat_map(|(trace, row)| {
        let erased = gone.get(trace).into_iter().flatten();
        erased.map(|gone| (*gone, *row))
    });
    let name = |row| whole.value("SELECT name FROM annotator WHERE id = ?", [row]);
    pairs
        .sorted()
        .dedup()
        .map(|(gone, kept)| Ok((gone, kept, name(kept)?)))
        .collect()
}

impl Merge<'_> {
    /// The other copy's rows of people who were erased in one copy only. Nothing of theirs is taken.
    fn erased_in_one_copy(&mut self) -> Result<HashSet<u32>, StudyError> {
        let mut rows = HashSet::default();
        for (_, theirs, name) in erased_from(self.ours, self.theirs)? {
            rows.insert(theirs);
            let conflict = format!("{name} was erased here and stays out; erase them there too");
            self.report.conflicts.push(conflict);
        }
        for (theirs, _, name) in erased_from(self.theirs, self.ours)? {
            rows.insert(theirs);
            let conflict = format!("{name} was erased there; `relata erase` does the same here");
            self.report.conflicts.push(conflict);
        }
        // Several people who were erased from one file each match all the others.
        self.report.conflicts = self.report.conflicts.drain(..).unique().collect();
        Ok(rows)
    }

    pub(super) fn people(&mut self) -> Result<(), StudyError> {
        let (ours, mut theirs) = (names(self.ours)?, names(self.theirs)?);
        let erased = self.erased_in_one_copy()?;
        theirs.retain(|(row, ..)| !erased.contains(row));
        // The exact spelling goes first, as a study of format 1 may hold two people under one key.
        let forms = [str::to_owned, person_key].map(|form| {
            let people = ours.iter().rev();
            let people = people.map(|(row, source, name)| ((source, form(name)), *row));
            (form, people.collect::<HashMap<_, _>>())
        });
        for (their_row, source, name) in &theirs {
            let mut rows =
                (forms.iter()).filter_map(|(form, ours)| ours.get(&(source, form(name))));
            let Some(&row) = rows.next() else {
                continue;
            };
            let first = *self
                .counterparts("annotator")
                .entry(*their_row)
                .or_insert(row);
            if first != row {
                let name = |row: u32| {
                    self.ours
                        .value("SELECT name FROM annotator WHERE id = ?", [row])
                };
                let (old, new) = (name(row)?, name(first)?);
                return Err(StudyError::JoinedThere { old, new });
            }
        }
        let only = format!("id NOT IN ({})", erased.iter().join(", "));
        self.carry(Rule {
            only: &only,
            ..Rule::new("annotator", &[])
        })?;
        // A name that only the other copy knows must lead to its person here too.
        self.counterparts("former_name");
        for (their_row, source, name) in &theirs {
            let sql = "INSERT INTO former_name (annotator_id, source, name) SELECT ?1, ?2, ?3
                       WHERE NOT EXISTS (SELECT 1 FROM annotator WHERE source = ?2 AND name = ?3)
                         AND NOT EXISTS (SELECT 1 FROM former_name WHERE source = ?2 AND name = ?3)";
            if let Some(row) = self.our_row("annotator", *their_row) {
                self.write(sql, (row, source, name))?;
            }
        }
        self.exclusions()?;
        self.carry(Rule::new("rejection", &[]))?;
        self.carry(Rule::new("link", &["secret_hash"]))?;
        self.take_decisions("link", "revoked", |_| Ok("a link is revoked".to_owned()))
    }

    /// The later decision about a person holds.
    fn exclusions(&mut self) -> Result<(), StudyError> {
        self.counterparts("exclusion");
        let ours = self.ours.records("exclusion", "1")?;
        let mut ours = Unmatched::new(ours.iter().map(|entry| (entry.key(&[]), ())));
        for mut entry in self.theirs.records("exclusion", "1")? {
            if !self.translate("exclusion", &mut entry)? || ours.take(&entry.key(&[])).is_some() {
                continue;
            }
            let (person, at): (u32, String) = (entry.get("annotator_id")?, entry.get("at")?);
            let is_excluded: bool = entry.get("excluded")?;
            let name: String = self
                .ours
                .value("SELECT name FROM annotator WHERE id = ?", [person])?;
            let decision = match is_excluded {
                true => format!("{name} is excluded: {}", entry.get::<String>("reason")?),
                false => format!("{name} is included again"),
            };
            let sql =
                "SELECT excluded FROM exclusion WHERE annotator_id = ? AND at > ? ORDER BY id";
            match self
                .ours
                .rows(sql, (person, at), |row| row.get::<_, bool>(0))?
                .pop()
            {
                None => {
                    self.add("exclusion", entry)?;
                    self.report.decisions.push(decision);
                }
                Some(later) if later == is_excluded => {}
                Some(_) => (self.report.conflicts).push(format!(
                    "there, {decision}; this copy's later decision stands"
                )),
            }
        }
        Ok(())
    }
}
