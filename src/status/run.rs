//! Loading what a status is made of.

use super::progress::{Status, summarise};
use super::work::{AnnotatorWork, by_annotator};
use crate::rounds::PlanProgress;
use crate::site::shortage;
use crate::study::{Study, StudyError};

pub(crate) fn status(study: &Study, lang: &str) -> Result<Status, StudyError> {
    let mut status = study.snapshot(|| {
        let (items, pool) = (study.items(lang)?, study.pool(lang)?);
        let plan = (study.plan(lang)?).map(|plan| PlanProgress::new(plan, &items, &pool));
        let (sentences, team) = (study.sentence_count(lang)?, study.evidence(lang)?.team());
        let is_unused =
            study.unused_tuples(lang)?.len() >= pool.iter().filter(|of| of.is_scored()).count();
        Ok::<_, StudyError>(summarise(sentences, &items, &pool, team, plan, is_unused))
    })?;
    if !study.current_links()?.is_empty() {
        status.site_shortage = shortage(study, lang)?;
    }
    Ok(status)
}

pub(crate) fn work_by_annotator(
    study: &Study,
    lang: &str,
) -> Result<Vec<AnnotatorWork>, StudyError> {
    study.snapshot(|| {
        Ok(by_annotator(
            study.annotators_in(Some(lang))?,
            &study.workloads(lang)?,
        ))
    })
}
