//! Adding rounds to a study.

mod adaptive;
mod balanced;
mod planned;
mod practice;

pub(crate) use adaptive::{RoundLimits, add_adaptive_round, add_limited_round};
pub(crate) use balanced::{RoundsAdded, add_rounds};
pub(crate) use planned::{PlanProgress, add_planned_rounds};
pub(crate) use practice::{MOST_PRACTICE, add_practice, sorted};
