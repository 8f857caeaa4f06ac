//! Merging rounds, tuples and assignments.

use foldhash::{HashMap, HashSet};
use relata_tuples::Tuple;

use super::rows::{Merge, Record, Rule, STANDING_STEPS, Unmatched};
use crate::domain::{AssignmentId, Places};
use crate::study::columns::Packed;
use crate::study::{Study, StudyError};

/// What matters of a tuple's round.
#[derive(Clone, Copy)]
struct RoundState {
    is_practice: bool,
    /// Whether it is a round of the study's own, and not just a holder of judged tuples.
    is_planned: bool,
}

fn round_states(study: &Study) -> Result<HashMap<u32, RoundState>, StudyError> {
    let sql =
        "SELECT id, kind = 'practice', seed IS NOT NULL AND NOT withdrawn OR wanted > 0 FROM round";
    let states = study.rows(sql, [], |row| {
        let (round, is_practice, is_planned) = row.try_into()?;
        Ok((
            round,
            RoundState {
                is_practice,
                is_planned,
            },
        ))
    })?;
    Ok(states.into_iter().collect())
}

fn sorted(items: &Tuple) -> Tuple {
    let mut items = items.clone();
    items.sort_unstable();
    items
}

impl Merge<'_> {
    pub(super) fn work(&mut self) -> Result<(), StudyError> {
        // New tuples never join a round of ours, since `undo` withdraws them by their round.
        self.offer("round")?;
        self.tuples()?;
        self.carry(Rule::new("batch", &["stem", "created_at"]).on_demand())?;
        self.assignments()?;
        self.carry(Rule {
            only: "state != 'open'",
            ..Rule::new("turn", &["assignment_id"])
        })?;
        self.carry(Rule::new(
            "sheet_row",
            &["sentence_id", "label", "first", "second"],
        ))
    }

    /// The items of one of their tuples as ours, in their order.
    fn our_items(&self, their_tuple: u32) -> Result<Option<Tuple>, StudyError> {
        let Packed(items) = self
            .theirs
            .value("SELECT items FROM tuple WHERE id = ?", [their_tuple])?;
        Ok(items
            .iter()
            .map(|&item| self.our_row("item", item))
            .collect())
    }

    /// An order of one of their tuples, as an order of ours, which may list the items otherwise.
    pub(super) fn our_places(
        &self,
        their_tuple: u32,
        places: &Places,
    ) -> Result<Option<Places>, StudyError> {
        let Some((row, theirs)) = self
            .our_row("tuple", their_tuple)
            .zip(self.our_items(their_tuple)?)
        else {
            return Ok(None);
        };
        let Packed(ours) = self
            .ours
            .value("SELECT items FROM tuple WHERE id = ?", [row])?;
        Ok(match ours == theirs {
            true => Some(places.clone()),
            false => Places::between(&ours, &places.show(&theirs)),
        })
    }

    fn tuples(&mut self) -> Result<(), StudyError> {
        let (our_rounds, their_rounds) = (round_states(self.ours)?, round_states(self.theirs)?);
        let sql = "SELECT id, round_id, items FROM tuple ORDER BY id";
        let mut ours = Unmatched::new(self.ours.rows(sql, [], |row| {
            let (row, round, Packed(items)): (u32, u32, _) = row.try_into()?;
            let round = our_rounds[&round];
            Ok(((sorted(&items), round.is_practice), (row, round, items)))
        })?);
        let sql = format!(
            "SELECT unhex(cells ->> 'items') FROM old_row
             WHERE step_id IN {STANDING_STEPS} AND table_name = 'tuple' AND is_removed"
        );
        let replaced = self
            .ours
            .rows(&sql, [], |row| row.get(0).map(|Packed(items)| items))?;
        let replaced: HashSet<Tuple> = replaced.into_iter().collect();
        let handed_out = self
            .theirs
            .rows("SELECT * FROM handed_out_tuple", [], |row| row.get(0))?;
        let handed_out: HashSet<u32> = handed_out.into_iter().collect();
        let decided_here = self.ours.rows_changed_in("tuple", "known_best")?;

        self.counterparts("tuple");
        let standing =
            "round_id IN (SELECT id FROM round WHERE NOT withdrawn) OR id IN handed_out_tuple";
        for mut tuple in self.theirs.records("tuple", standing)? {
            let (theirs, their_round): (u32, u32) = (tuple.get("id")?, tuple.get("round_id")?);
            let Some(items) = self.our_items(theirs)? else {
                continue;
            };
            let state = their_rounds[&their_round];
            let Some((row, our_state, our_items)) = ours.take(&(sorted(&items), state.is_practice))
            else {
                if handed_out.contains(&theirs) || !replaced.contains(&items) {
                    self.translate("tuple", &mut tuple)?;
                    let bytes = items.iter().flat_map(|item| item.to_le_bytes());
                    tuple.set("items", bytes.collect::<Vec<u8>>());
                    self.add("tuple", tuple)?;
                }
                continue;
            };
            self.counterparts("tuple").insert(theirs, row);
            // Its sheet came here before its round did.
            if state.is_planned && !our_state.is_planned && handed_out.contains(&theirs) {
                let round = self.needed_row("round", their_round)?;
                let sql = "UPDATE tuple SET round_id = ?, pass = ? WHERE id = ?";
                self.write(sql, (round, tuple.cell("pass"), row))?;
            }
            if tuple.get("printed")? {
                self.write(
                    "UPDATE tuple SET printed = 1 WHERE id = ? AND NOT printed",
                    [row],
                )?;
            }
            let known: [Option<usize>; 2] = [tuple.get("known_best")?, tuple.get("known_worst")?];
            if known != [None; 2] && !decided_here.contains(&row) {
                let place = |at: usize| {
                    our_items
                        .iter()
                        .position(|item| Some(item) == items.get(at))
                };
                let [best, worst] = known.map(|at| at.and_then(place));
                let sql = "UPDATE tuple SET known_best = ?, known_worst = ?
                           WHERE id = ? AND coalesce(known_best, known_worst) IS NULL";
                self.write(sql, (best, worst, row))?;
            }
        }
        Ok(())
    }

    /// Every assignment gets its id as a label, since its row here is another.
    fn assignments(&mut self) -> Result<(), StudyError> {
        let study = self.ours;
        let labelled = |mut assignment: Record| -> Result<_, StudyError> {
            let label: Option<String> = assignment.get("label")?;
            let id = label.as_deref().and_then(AssignmentId::parse);
            let id = id.unwrap_or(study.plain_id(assignment.get("id")?));
            assignment.set("label", id.to_string());
            Ok((id, assignment))
        };
        // Two copies may give an id without a code to different people or tuples.
        let key = |id: AssignmentId, assignment: &Record| match id.has_code() {
            true => assignment.key(&["label"]),
            false => assignment.key(&["label", "tuple_id", "places", "annotator_id"]),
        };
        let mut ours = Vec::new();
        for assignment in study.records("assignment", "1")? {
            let (id, assignment) = labelled(assignment)?;
            ours.push((key(id, &assignment), assignment));
        }
        let mut ours = Unmatched::new(ours);

        self.counterparts("assignment");
        let matter = "NOT withdrawn OR id IN (SELECT assignment_id FROM judgment)";
        for assignment in self.theirs.records("assignment", matter)? {
            let (id, mut assignment) = labelled(assignment)?;
            let places =
                self.our_places(assignment.get("tuple_id")?, &assignment.get("places")?)?;
            let Some(places) = places else {
                continue;
            };
            if !self.translate("assignment", &mut assignment)? {
                continue;
            }
            assignment.set("places", places.as_bytes().to_vec());
            let found = ours.take(&key(id, &assignment)).or_else(|| {
                let mut as_adopted = assignment.clone();
                as_adopted.set("annotator_id", None::<u32>);
                ours.take(&key(id, &as_adopted))
            });
            let Some(known) = found else {
                self.add("assignment", assignment)?;
                continue;
            };
            let row: u32 = known.get("id")?;
            self.counterparts("assignment")
                .insert(assignment.get("id")?, row);
            // One that came with a sheet learns to whom it was sent.
            let is_adopted =
                known.get("withdrawn")? && known.get::<Option<u32>>("batch_id")?.is_none();
            if is_adopted && !assignment.get::<bool>("withdrawn")? {
                let sql = "UPDATE assignment SET annotator_id = ?, batch_id = ?, channel = ?,
                           held_until = ?, withdrawn = 0 WHERE id = ?";
                let [who, batch, channel, held] =
                    ["annotator_id", "batch_id", "channel", "held_until"]
                        .map(|name| assignment.cell(name));
                self.write(sql, (who, batch, channel, held, row))?;
            }
        }
        Ok(())
    }
}
