//! No longer waiting for the sheets of people who dropped out.

use itertools::Itertools;

use crate::domain::Channel;
use crate::review::names::{AnnotatorNames, ExclusionError};
use crate::study::{PooledTuple, Study, StudyError};

/// Frees the unanswered tuples that were exported for these people, or for anyone if none is named.
/// Gives their number.
pub(crate) fn recall(study: &Study, names: &[String]) -> Result<usize, ExclusionError> {
    let everyone = AnnotatorNames::new(study.annotators()?);
    let row = |name: &String| everyone.find(name).map(|at| Some(everyone.people[at].0));
    let people: Vec<_> = names.iter().map(row).try_collect()?;
    Ok(study.write(|| {
        let mut freed = 0;
        for lang in study.languages()? {
            for out in study.pool(&lang)?.iter().flat_map(PooledTuple::awaited) {
                let is_theirs = people.is_empty() || people.contains(&out.given.annotator);
                if is_theirs && out.given.channel != Channel::Site {
                    study.release_assignment(out.row)?;
                    freed += 1;
                }
            }
        }
        Ok::<_, StudyError>(freed)
    })?)
}
