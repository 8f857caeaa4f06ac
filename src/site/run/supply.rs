//! Loading what bears on whether the site has tuples to hand out.

use indexmap::IndexMap;

use crate::domain::Argument;
use crate::rounds::PlanProgress;
use crate::site::shortage::{Present, Rounds, explain, room_in_budget};
use crate::study::{PooledTuple, Study, StudyError};

/// Why the site has nothing to hand out in a language, and what would help. None if it has.
pub(crate) fn shortage(study: &Study, lang: &str) -> Result<Option<String>, StudyError> {
    study.snapshot(|| {
        let pool = scored_pool(study, lang)?;
        let rounds = match (study.goal()?, study.why_rounds_stopped(lang)?) {
            (None, _) => Rounds::ByHand,
            (Some(goal), _) if room_in_budget(budget(study, lang)?, &pool) == 0 => {
                Rounds::Stopped(match goal.budget {
                    Some(_) => format!(
                        "the budget is spent; for more, serve with a higher {}",
                        Argument::Budget
                    ),
                    None => "the plan has all its rounds".to_owned(),
                })
            }
            (Some(_), None) => Rounds::Opening,
            (Some(_), Some(reason)) => Rounds::Stopped(reason),
        };
        let people = people_present(study, lang)?;
        Ok(explain(&pool, &people, &rounds))
    })
}

/// The judgments up to which rounds open by themselves.
pub(super) fn budget(study: &Study, lang: &str) -> Result<Option<usize>, StudyError> {
    let plan = PlanProgress::load(study, lang)?.filter(PlanProgress::is_adaptive);
    Ok((study.goal()?).and_then(|goal| goal.budget_or(plan.map(|plan| plan.budget))))
}

pub(super) fn scored_pool(study: &Study, lang: &str) -> Result<Vec<PooledTuple>, StudyError> {
    let mut pool = study.pool(lang)?;
    pool.retain(PooledTuple::is_scored);
    Ok(pool)
}

pub(super) fn people_present(study: &Study, lang: &str) -> Result<Vec<Present>, StudyError> {
    let mut people: IndexMap<u32, Present> = IndexMap::new();
    for link in study.current_links()? {
        let is_for_lang = link.terms.lang.as_ref().is_none_or(|only| only == lang);
        if let Some(annotator) = link.annotator
            && is_for_lang
            && !link.is_revoked
            && study.has_consented(annotator, lang)?
            && !study.is_excluded(annotator, lang)?
        {
            let person = people.entry(annotator).or_insert(Present {
                annotator,
                is_done: true,
                reported: study.reported_by(annotator)?,
            });
            person.is_done &= link.is_complete(study.answers_towards_quota(&link)?);
        }
    }
    Ok(people.into_values().collect())
}
