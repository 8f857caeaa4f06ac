//! Loading a language's standing judgments.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;
use relata_tuples::Judgments;
use relata_tuples::simulate::recipes::Recipe;

use super::{Study, StudyError, columns};
use crate::domain::{Evidence, JudgmentContext, Places, Purpose};

/// The place of each row in an ascending list of rows. Rows have few gaps, so this is an array.
struct Numbers(Vec<u32>);

impl Numbers {
    const ABSENT: u32 = u32::MAX;

    fn of(rows: impl Iterator<Item = u32>) -> Self {
        let mut numbers = Vec::new();
        for (row, number) in rows.zip(0..) {
            numbers.resize(row as usize, Self::ABSENT);
            numbers.push(number);
        }
        Self(numbers)
    }

    fn get(&self, row: u32) -> Option<u32> {
        let number = self.0.get(row as usize).copied();
        number.filter(|&number| number != Self::ABSENT)
    }
}

impl Study {
    /// A language's items, in the order of [`Study::items`], with every standing judgment on them
    /// and the annotators who made these.
    pub(crate) fn evidence(&self, lang: &str) -> Result<Evidence, StudyError> {
        self.snapshot(|| {
            let items = self.items(lang)?;
            let mut tuples = self.tuples(lang)?;
            let kinds = self.scoring_kinds(lang, &tuples)?;
            let item_numbers = Numbers::of(items.iter().map(|item| item.row));
            for item in tuples.iter_mut().flat_map(|tuple| &mut tuple.items) {
                *item = (item_numbers.get(*item)).ok_or(rusqlite::Error::QueryReturnedNoRows)?;
            }
            let tuple_numbers = Numbers::of(tuples.iter().map(|tuple| tuple.row));

            let mut judgments = Judgments::default();
            let mut contexts = Vec::new();
            let mut annotator_rows = IndexSet::<u32, RandomState>::default();
            let sql =
                "SELECT judgment.tuple_id, judgment.places, best, worst, judgment.annotator_id,
                              seconds, purpose
                       FROM standing_judgment AS judgment
                       LEFT JOIN assignment ON assignment.id = assignment_id
                       ORDER BY judgment.id";
            self.rows(sql, [], |row| {
                let Some(number) = tuple_numbers.get(row.get(0)?) else {
                    return Ok(());
                };
                let tuple = &tuples[number as usize];
                let places: Places = row.get(1)?;
                let shown = places.show(&tuple.items);
                let choice =
                    columns::choice(row, 2, shown.len())?.ok_or(rusqlite::Error::InvalidQuery)?;
                let annotator: Option<u32> = row.get(4)?;
                let annotator = annotator.map(|known| annotator_rows.insert_full(known).0 as u32);
                judgments.push(&shown, choice, annotator);

                let purpose = row.get::<_, Option<Purpose>>(6)?.unwrap_or_default();
                let known_answer = tuple.known_answer.filter(|_| purpose == Purpose::Test);
                contexts.push(JudgmentContext {
                    round_kind: kinds[&tuple.round],
                    purpose,
                    seconds: row.get(5)?,
                    known_answer: known_answer.and_then(|answer| places.show_choice(answer)),
                });
                Ok(())
            })?;

            let everyone: HashMap<u32, _> = self.annotators_in(Some(lang))?.into_iter().collect();
            Ok(Evidence {
                lang: Some(lang.to_owned()),
                comments: self.comments(lang)?,
                question: self.question(lang)?,
                judgments: judgments.with_item_count(items.len()),
                items: items.into_iter().map(|stored| stored.item).collect(),
                annotators: annotator_rows
                    .iter()
                    .map(|row| everyone[row].clone())
                    .collect(),
                contexts,
                released_by: self.released_by(lang)?,
                is_planned_for_model: self
                    .plan(lang)?
                    .is_some_and(|plan| plan.recipe != Recipe::Standard),
                keeps_equal_weights: self.value("SELECT NOT weighs_annotators FROM study", [])?,
            })
        })
    }
}
