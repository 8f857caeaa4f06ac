//! Each person's choices against scores that were counted without them.
//!
//! The scores are (best − worst) / (shown + k), where k is the ratio of noise to signal in one
//! showing. So an item that few others judged stays near 0, and counts for little.

use serde::Serialize;
use smallvec::SmallVec;

use super::Role;
use super::chance::wilson;
use super::team::{Team, orderings};
use crate::{ItemId, Judgment};

/// The share of the orderings implied by a person's choices that the others' scores share, a tie
/// counting half. On 0..1, where 0.5 is chance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Agreement {
    /// The mean over the judgments.
    pub share: f64,
    /// The lower end of the 95% interval.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
    /// The judgments that could be compared.
    pub judgments: usize,
    /// Whether they are all of adaptive tuples, on which careful people too agree far less.
    pub adaptive: bool,
}

/// The scores of a tuple's items, by place.
pub(super) type Values = SmallVec<[f64; 8]>;

#[derive(Clone, Copy, Default)]
struct Count {
    lead: i32,
    shown: i32,
}

/// The scores that trusted and anonymous judgments give.
pub(super) struct Reference<'a> {
    team: &'a Team<'a>,
    trusted: &'a [bool],
    counts: Vec<Count>,
    shrinkage: f64,
}

impl<'a> Reference<'a> {
    pub fn new(team: &'a Team<'a>, trusted: &'a [bool]) -> Self {
        let mut reference = Self {
            team,
            trusted,
            counts: vec![Count::default(); team.judgments.item_count()],
            shrinkage: 0.0,
        };
        let mut choices = 0.0;
        for (index, judgment) in team.judgments.iter().enumerate() {
            let is_trusted = judgment.annotator.is_none_or(|who| trusted[who as usize]);
            if is_trusted && (team.setting)(index).role == team.yardstick {
                reference.add(&judgment, 1);
                choices += f64::from(halves(&judgment));
            }
        }
        reference.shrinkage = shrinkage(&reference.counts, choices);
        reference
    }

    fn add(&mut self, judgment: &Judgment<'_>, weight: i32) {
        for (place, &item) in judgment.items.iter().enumerate() {
            let count = &mut self.counts[item as usize];
            count.shown += weight;
            count.lead += weight * vote(judgment, place);
        }
    }

    pub fn values(&self, items: &[ItemId]) -> Values {
        let value = |&item: &ItemId| {
            let Count { lead, shown } = self.counts[item as usize];
            f64::from(lead) / (f64::from(shown) + self.shrinkage)
        };
        items.iter().map(value).collect()
    }

    /// Runs `look` while the person's own judgments are taken out.
    pub fn without<T>(&mut self, person: usize, look: impl FnOnce(&Self) -> T) -> T {
        self.add_person(person, -1);
        let seen = look(self);
        self.add_person(person, 1);
        seen
    }

    fn add_person(&mut self, person: usize, weight: i32) {
        if self.trusted[person] {
            let team = self.team;
            for (judgment, role) in team.scored(person) {
                if role == team.yardstick {
                    self.add(&judgment, weight);
                }
            }
        }
    }
}

/// Noise over signal, by the method of moments: two showings of one item share only the signal.
fn shrinkage(counts: &[Count], choices: f64) -> f64 {
    let sum = |term: fn(f64, f64) -> f64| -> f64 {
        (counts.iter())
            .map(|count| term(f64::from(count.lead), f64::from(count.shown)))
            .sum()
    };
    let variance = choices / sum(|_, shown| shown).max(1.0);
    let pairs = sum(|_, shown| shown * (shown - 1.0)).max(1.0);
    let signal = (sum(|lead, _| lead * lead) - choices) / pairs;
    (variance / signal.max(1e-9) - 1.0).clamp(1.0, 20.0)
}

/// 1 for the place chosen as best, −1 for the worst, else 0.
fn vote(judgment: &Judgment<'_>, place: usize) -> i32 {
    i32::from(judgment.choice.best() == Some(place))
        - i32::from(judgment.choice.worst() == Some(place))
}

fn halves(judgment: &Judgment<'_>) -> u8 {
    u8::from(judgment.choice.best().is_some()) + u8::from(judgment.choice.worst().is_some())
}

/// Σ(score of best − score of worst), and the variance that it has under blind choices. Their
/// ratio is the slope with which choices follow the scores.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lead {
    pub sum: f64,
    pub variance: f64,
}

/// How one person's choices follow the others' scores.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fit {
    /// On ordinary tuples, and on adaptive ones.
    pub leads: [Lead; 2],
    /// How many times the variance of independent judgments this person's have; 1 or more. A
    /// steady taste of one's own, over items that recur, is one opinion and not many.
    pub dependence: f64,
    shares: [Shares; 2],
}

/// Sums over judgments of the share of their orderings that the scores bear out.
#[derive(Clone, Copy, Debug, Default)]
struct Shares {
    count: usize,
    sum: f64,
    squares: f64,
}

impl Fit {
    pub fn judgments(&self) -> usize {
        self.shares[0].count + self.shares[1].count
    }

    pub fn lead(&self) -> Lead {
        Lead {
            sum: self.leads[0].sum + self.leads[1].sum,
            variance: self.leads[0].variance + self.leads[1].variance,
        }
    }

    /// Standard errors by which the choices are better than blind ones.
    pub fn z(&self) -> f64 {
        let Lead { sum, variance } = self.lead();
        sum / (variance * self.dependence).sqrt().max(f64::MIN_POSITIVE)
    }

    fn agreement(&self) -> Option<Agreement> {
        // Adaptive tuples are close calls for everyone, and would hide the differences.
        let shares = self.shares.iter().find(|shares| shares.count > 0)?;
        let count = shares.count as f64;
        let share = shares.sum / count;
        // A judgment holds several orderings, so it varies less than one toss of a coin. The
        // variance starts from two such tosses, so that a few equal judgments prove little.
        let scatter = (shares.squares - shares.sum * share).max(0.0);
        let toss = (share * (1.0 - share)).max(1e-9);
        let tosses_each = toss * (count + 1.0) / (scatter + 2.0 * toss);
        let (low, high) = wilson(share, count * tosses_each.min(4.0) / self.dependence);
        Some(Agreement {
            share,
            low,
            high,
            judgments: shares.count,
            adaptive: self.shares[0].count == 0,
        })
    }
}

/// Sums for each item that one person saw: their votes, and what a slope of 1 would predict.
struct Residuals {
    sums: Vec<[f64; 2]>,
    touched: Vec<ItemId>,
}

impl Residuals {
    /// Σ(votes − slope × predicted)² over the items. Leaves the sums empty.
    fn take_squares(&mut self, slope: f64) -> f64 {
        let square = |item: ItemId| {
            let [votes, predicted] = std::mem::take(&mut self.sums[item as usize]);
            (votes - slope * predicted) * (votes - slope * predicted)
        };
        self.touched.drain(..).map(square).sum()
    }
}

/// Everyone's fit to the scores of the trusted others.
pub(super) fn fits(team: &Team<'_>, trusted: &[bool]) -> Vec<Fit> {
    let mut reference = Reference::new(team, trusted);
    let mut residuals = Residuals {
        sums: vec![[0.0; 2]; team.judgments.item_count()],
        touched: Vec::new(),
    };
    (0..team.people())
        .map(|person| reference.without(person, |others| fit(others, person, &mut residuals)))
        .collect()
}

pub(super) fn agreements(team: &Team<'_>, trusted: &[bool]) -> Vec<Option<Agreement>> {
    fits(team, trusted).iter().map(Fit::agreement).collect()
}

fn fit(others: &Reference<'_>, person: usize, residuals: &mut Residuals) -> Fit {
    let mut fit = Fit::default();
    let mut independent_squares = 0.0;
    for (judgment, role) in others.team.scored(person) {
        let values = others.values(judgment.items);
        if values.iter().all(|&value| value == values[0]) {
            continue;
        }
        let size = values.len() as f64;
        let mean = values.iter().sum::<f64>() / size;
        let mean_vote = (0..values.len()).map(|at| vote(&judgment, at)).sum::<i32>();
        let mean_vote = f64::from(mean_vote) / size;
        let vote_squares = f64::from(halves(&judgment)) - size * mean_vote * mean_vote;
        let weight = vote_squares / (size - 1.0);

        let kind = usize::from(role == Role::Adaptive);
        let lead = &mut fit.leads[kind];
        for (place, &item) in judgment.items.iter().enumerate() {
            let vote = f64::from(vote(&judgment, place)) - mean_vote;
            let distance = values[place] - mean;
            lead.sum += vote * distance;
            lead.variance += weight * distance * distance;
            let sums = &mut residuals.sums[item as usize];
            if *sums == [0.0; 2] {
                residuals.touched.push(item);
            }
            *sums = [sums[0] + vote, sums[1] + weight * distance];
        }
        independent_squares += vote_squares;
        let share = share_in_order(&judgment, &values);
        let shares = &mut fit.shares[kind];
        shares.count += 1;
        shares.sum += share;
        shares.squares += share * share;
    }
    let Lead { sum, variance } = fit.lead();
    let squares = residuals.take_squares(sum / variance.max(f64::MIN_POSITIVE));
    fit.dependence = (squares / independent_squares.max(1.0)).max(1.0);
    fit
}

fn share_in_order(judgment: &Judgment<'_>, values: &[f64]) -> f64 {
    let (mut half_points, mut count) = (0, 0);
    orderings(judgment).for_each(|(higher, lower)| {
        half_points += u32::from(values[higher] > values[lower]);
        half_points += u32::from(values[higher] >= values[lower]);
        count += 2;
    });
    f64::from(half_points) / f64::from(count.max(1))
}
