//! Adding rounds to a study. Items are numbered by their rows throughout.

use foldhash::HashSet;
use relata_tuples::design::{self, Design, DesignError, DesignOptions, RoundItems};
use relata_tuples::{ItemId, Tuple};

use crate::domain::{Progress, RoundKind};
use crate::rounds::{DEFAULT_PER_TUPLE, TupleOptions, TuplesError};
use crate::study::{Event, NewRound, Round, RoundEvent, StoredTuple, Study, StudyError};

/// What happened to one language.
#[derive(Clone, Debug)]
pub(crate) struct RoundsAdded {
    /// The items that are not dropped.
    pub items: usize,
    /// Tuples that `replace` took away.
    pub removed: usize,
    /// Tuples that had been handed out or judged before.
    pub handed_out: usize,
    /// Empty where there was nothing to do.
    pub rounds: Vec<AddedRound>,
}

#[derive(Clone, Debug)]
pub(crate) struct AddedRound {
    pub kind: RoundKind,
    /// The items that the round is for, without the earlier ones mixed in.
    pub items: usize,
    /// Whether earlier tuples show all of them, so that this round need not.
    pub is_further: bool,
    pub options: DesignOptions,
    pub per_tuple: u32,
    pub design: Design,
}

/// Adds a round for the items that are in no tuple yet. With no such items, adds one for all items
/// if a factor is given. Stores all of its changes or none.
pub(crate) fn add_rounds(
    study: &Study,
    lang: &str,
    options: &TupleOptions,
    progress: &dyn Progress,
) -> Result<RoundsAdded, TuplesError> {
    let per_tuple = options.per_tuple.or(study.settings().tuples.per_tuple);
    if per_tuple == Some(0) {
        return Err(TuplesError::NoJudgmentsWanted);
    }
    let current = study.snapshot(|| CurrentRounds::load(study, lang, options.replace))?;
    progress.start("Laying out tuples", None);
    let mut planner = Planner {
        earlier: current.kept().map(|tuple| tuple.items.clone()).collect(),
        options: options.design(study.settings()),
        per_tuple: per_tuple.unwrap_or(DEFAULT_PER_TUPLE),
        rounds: Vec::new(),
    };
    for round in &current.rounds {
        planner.complete(round, &current, options.factor)?;
    }
    let shown: HashSet<ItemId> = planner.earlier.iter().flatten().copied().collect();
    let (old, new): (Vec<_>, Vec<_>) = current.items.iter().partition(|item| shown.contains(item));
    let wants_further_round = options.factor.is_some() || !current.replaced.is_empty();
    if !new.is_empty() {
        planner.add(&new, &old, planner.options)?;
    } else if wants_further_round && !old.is_empty() && !current.has_round_to_complete() {
        planner.add(&old, &[], planner.options)?;
    }

    progress.start("Storing tuples", None);
    Ok(RoundsAdded {
        items: current.items.len(),
        removed: study.write(|| store(study, lang, &current.replaced, &planner.rounds))?,
        handed_out: current.handed_out,
        rounds: planner.rounds,
    })
}

/// A language as it stands, without dropped items and practice rounds.
pub(crate) struct CurrentRounds {
    pub items: Vec<ItemId>,
    /// With the dropped ones, in the order of the evidence.
    pub all_items: Vec<ItemId>,
    rounds: Vec<Round>,
    tuples: Vec<StoredTuple>,
    /// The rows of the tuples to redo.
    replaced: HashSet<u32>,
    pub handed_out: usize,
}

impl CurrentRounds {
    pub(crate) fn load(study: &Study, lang: &str, replace: bool) -> Result<Self, StudyError> {
        let mut rounds = study.rounds(lang)?;
        rounds.retain(|round| round.kind != RoundKind::Practice);
        let kind = |tuple: &StoredTuple| {
            rounds
                .iter()
                .find(|round| round.row == tuple.round)
                .map(|round| round.kind)
        };
        let (mut tuples, unused) = (study.tuples(lang)?, study.unused_tuples(lang)?);
        let handed_out = tuples.len() - unused.len();
        tuples.retain(|tuple| kind(tuple).is_some());
        let is_redone = |tuple: &&StoredTuple| {
            let is_designed = matches!(kind(tuple), Some(RoundKind::Balanced | RoundKind::Linking));
            replace && is_designed && tuple.known_answer.is_none()
        };
        let replaced = unused
            .iter()
            .filter(is_redone)
            .map(|tuple| tuple.row)
            .collect();
        let all = study.items(lang)?;
        let items = all.iter().filter(|stored| stored.item.dropped.is_none());
        Ok(Self {
            items: items.map(|stored| stored.row).collect(),
            all_items: all.iter().map(|stored| stored.row).collect(),
            rounds,
            tuples,
            replaced,
            handed_out,
        })
    }

    pub(crate) fn kept(&self) -> impl Iterator<Item = &StoredTuple> {
        self.tuples
            .iter()
            .filter(|tuple| !self.replaced.contains(&tuple.row))
    }

    /// Whether a round keeps some of its tuples and loses others.
    fn is_cut_short(&self, round: &Round) -> bool {
        let kept = self.kept().filter(|tuple| tuple.round == round.row).count();
        0 < kept && kept < round.tuple_count
    }

    fn has_round_to_complete(&self) -> bool {
        self.rounds.iter().any(|round| self.is_cut_short(round))
    }

    /// The items that occur in the tuples of the chosen rounds.
    fn items_in(&self, chosen: impl Fn(u32) -> bool) -> Vec<ItemId> {
        let tuples = self.tuples.iter().filter(|tuple| chosen(tuple.round));
        let shown: HashSet<&ItemId> = tuples.flat_map(|tuple| &tuple.items).collect();
        self.items
            .iter()
            .copied()
            .filter(|item| shown.contains(item))
            .collect()
    }
}

struct Planner {
    earlier: Vec<Tuple>,
    options: DesignOptions,
    per_tuple: u32,
    rounds: Vec<AddedRound>,
}

impl Planner {
    fn add(
        &mut self,
        items: &[ItemId],
        anchors: &[ItemId],
        options: DesignOptions,
    ) -> Result<(), DesignError> {
        let design = design::round(
            RoundItems {
                items,
                anchors,
                earlier: &self.earlier,
            },
            &options,
        )?;
        let shown: HashSet<&ItemId> = self.earlier.iter().flatten().collect();
        let is_further = items.iter().all(|item| shown.contains(item));
        self.earlier.extend_from_slice(&design.tuples);
        self.rounds.push(AddedRound {
            kind: if anchors.is_empty() {
                RoundKind::Balanced
            } else {
                RoundKind::Linking
            },
            items: items.len(),
            is_further,
            options,
            per_tuple: self.per_tuple,
            design,
        });
        Ok(())
    }

    /// Brings a round that was cut short back to its length, or to the length that `factor` gives.
    fn complete(
        &mut self,
        round: &Round,
        current: &CurrentRounds,
        factor: Option<f64>,
    ) -> Result<(), DesignError> {
        if !current.is_cut_short(round) {
            return Ok(());
        }
        let anchors = current.items_in(|row| round.kind == RoundKind::Linking && row < round.row);
        let mut items = current.items_in(|row| row == round.row);
        items.retain(|item| anchors.binary_search(item).is_err());
        let factor_of = |tuples: &mut dyn Iterator<Item = &StoredTuple>| {
            let shown = tuples
                .filter(|tuple| tuple.round == round.row)
                .flat_map(|tuple| &tuple.items);
            let showings = shown
                .filter(|item| items.binary_search(item).is_ok())
                .count();
            showings as f64 / (items.len() * self.options.size) as f64
        };
        let whole = factor.unwrap_or_else(|| factor_of(&mut current.tuples.iter()));
        let factor = whole - factor_of(&mut current.kept());
        if factor * items.len() as f64 >= 0.5 {
            self.add(
                &items,
                &anchors,
                DesignOptions {
                    factor,
                    ..self.options
                },
            )?;
        }
        Ok(())
    }
}

/// Gives the number of tuples removed.
pub(crate) fn store(
    study: &Study,
    lang: &str,
    replaced: &HashSet<u32>,
    rounds: &[AddedRound],
) -> Result<usize, StudyError> {
    let removed = match replaced.len() {
        0 => 0,
        _ => study.remove_unused_tuples(lang, |tuple| replaced.contains(&tuple.row))?,
    };
    for round in rounds {
        let DesignOptions { size, factor, seed } = round.options;
        let passes = round.design.passes().map(<[Tuple]>::to_vec).collect();
        let (kind, wanted) = (round.kind, round.per_tuple);
        study.add_round(
            lang,
            &NewRound {
                kind,
                size,
                seed: Some(seed),
                wanted,
                passes,
            },
        )?;
        let event = RoundEvent {
            kind,
            size,
            factor,
            seed,
            per_tuple: wanted,
        };
        study.record(lang, &Event::Tuples(event))?;
    }
    Ok(removed)
}
