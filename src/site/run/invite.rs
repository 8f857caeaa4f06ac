//! Making and revoking links.

use crate::domain::{Annotator, person_key};
use crate::site::error::SiteError;
use crate::site::participant::Participant;
use crate::site::request::{Outcome, Refusal};
use crate::site::secret::Secret;
use crate::study::{Link, LinkKind, NewLink, Study, Terms};

const PROLIFIC_SOURCE: &str = "prolific";

/// A new link for a person, who is the same as on any sheet of that name. It has the terms of
/// their last link, where no others are given, and a participant's leads to their newest submission.
/// Earlier links stay valid. Also tells whether the name is new.
pub(crate) fn invite(study: &Study, name: &str, terms: Terms) -> Result<(Secret, bool), SiteError> {
    study.write(|| {
        let people = named(study, name)?;
        let from = |source| people.iter().find(|(_, who)| who.source == source);
        let annotator = match from(Annotator::OWN_SOURCE).or(from(PROLIFIC_SOURCE)) {
            Some((_, who)) if who.excluded.is_some() => {
                return Err(SiteError::Excluded(who.id.clone()));
            }
            Some((row, _)) => *row,
            None => study.annotator_row(Annotator::OWN_SOURCE, name)?,
        };
        let mut link = NewLink {
            annotator: Some(annotator),
            ..new_link(LinkKind::Annotator, terms)
        };
        let is_submission =
            |link: &Link| link.annotator == Some(annotator) && link.submission.is_some();
        let is_alike = |old: &&Link| {
            old.annotator == Some(annotator)
                && (link.terms.lang.is_none() || link.terms.lang == old.terms.lang)
        };
        let links = study.current_links()?;
        let submission = links.iter().rfind(|link| is_submission(link));
        if let Some(lost) = submission.or_else(|| links.iter().rfind(is_alike)).cloned() {
            (link.opened_by, link.continues) = (lost.opened_by, lost.submission);
            link.terms = Terms {
                lang: link.terms.lang.or(lost.terms.lang),
                quota: link.terms.quota.or(lost.terms.quota),
                ..lost.terms
            };
        }
        Ok((store(study, &link)?, people.is_empty()))
    })
}

/// One link for up to `cap` participants.
pub(crate) fn invite_prolific(study: &Study, cap: u32, terms: Terms) -> Result<Secret, SiteError> {
    let link = NewLink {
        cap: Some(cap),
        ..new_link(LinkKind::Prolific, terms)
    };
    store(study, &link)
}

pub(crate) fn invite_to_progress(study: &Study) -> Result<Secret, SiteError> {
    store(study, &new_link(LinkKind::Progress, Terms::default()))
}

/// Revokes the links of a name or a participant id, and gives their number. Their answers stay.
pub(crate) fn revoke(study: &Study, name: &str) -> Result<usize, SiteError> {
    study.write(|| {
        let mut revoked = 0;
        for (row, _) in named(study, name)? {
            revoked += study.revoke_annotator(row)?;
        }
        match revoked {
            0 => Err(SiteError::NotInvited(name.to_owned())),
            _ => Ok(revoked),
        }
    })
}

/// Gives each submission a link of its own. A participant id is no secret, so coming back takes the
/// session id too, which Prolific tells only the participant and the researcher.
pub(super) fn admit(
    study: &Study,
    secret: &Secret,
    open: Link,
    who: &Participant,
) -> Result<Outcome, SiteError> {
    let own = match who.session {
        Some(_) => who.share_of(secret),
        None => Secret::random()?,
    };
    match study.link_even_if_revoked(LinkKind::Annotator, &own.hash())? {
        Some(link) if link.is_revoked => return Ok(Outcome::Refused(Refusal::AlreadyJoined)),
        Some(_) => return Ok(Outcome::Admitted(own)),
        None if open.is_revoked => return Ok(Outcome::Refused(Refusal::Closed)),
        None => {}
    }
    let mut people = named(study, &who.id)?.into_iter();
    let known = people.find(|(_, known)| known.source == PROLIFIC_SOURCE);
    // Without a session id, a second submission cannot be told from someone who knows the id.
    if let Some((row, _)) = known
        && who.session.is_none()
        && study.has_had_place(open.row, row)?
    {
        return Ok(Outcome::Refused(Refusal::AlreadyJoined));
    }
    let is_excluded = (known.as_ref()).is_some_and(|(_, known)| known.excluded.is_some());
    if is_excluded || Some(study.places_taken(open.row)?) >= open.cap {
        return Ok(Outcome::Refused(Refusal::NoPlace));
    }
    let annotator = match known {
        Some((row, _)) => row,
        None => study.annotator_row(PROLIFIC_SOURCE, &who.id)?,
    };
    let new = NewLink {
        annotator: Some(annotator),
        opened_by: Some(open.row),
        ..new_link(LinkKind::Annotator, open.terms)
    };
    study.add_link(&own.hash(), &new)?;
    Ok(Outcome::Admitted(own))
}

fn named(study: &Study, name: &str) -> Result<Vec<(u32, Annotator)>, SiteError> {
    let name = person_key(name);
    let mut annotators = study.annotators()?;
    let mut former = study.former_names()?;
    former.retain(|old| person_key(&old.name) == name);
    let bears_it = |(_, who): &(u32, Annotator)| person_key(&who.id) == name;
    match annotators.iter().any(bears_it) {
        true => annotators.retain(bears_it),
        false => annotators.retain(|(row, _)| former.iter().any(|old| old.annotator == *row)),
    }
    Ok(annotators)
}

fn new_link(kind: LinkKind, terms: Terms) -> NewLink {
    NewLink {
        kind,
        annotator: None,
        terms,
        cap: None,
        opened_by: None,
        continues: None,
    }
}

fn store(study: &Study, link: &NewLink) -> Result<Secret, SiteError> {
    let secret = Secret::random()?;
    study.add_link(&secret.hash(), link)?;
    Ok(secret)
}
