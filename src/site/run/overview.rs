//! What the progress page shows.

use foldhash::{HashMap, HashSet};

use super::supply::{budget, scored_pool, shortage};
use crate::domain::Silent;
use crate::handout::PageLanguage;
use crate::review::{AnnotatorReview, review_annotators};
use crate::scoring::{ReliabilityReport, Trials, reliability};
use crate::site::error::SiteError;
use crate::site::secret::Secret;
use crate::study::{Ending, Goal, Link, LinkKind, PairReport, PooledTuple, Study};

#[derive(Clone, Debug)]
pub(crate) struct Overview {
    pub goal: Option<Goal>,
    pub languages: Vec<LanguageOverview>,
    /// Each open link for Prolific, with the places taken.
    pub open_links: Vec<(Link, u32)>,
    pub people: Vec<PersonOverview>,
}

/// The counts are of judgments, as `status` gives them.
#[derive(Clone, Debug)]
pub(crate) struct LanguageOverview {
    /// The judgments up to which rounds open by themselves.
    pub budget: Option<usize>,
    pub page_language: PageLanguage,
    pub judgments: usize,
    pub lacking: usize,
    pub awaited: usize,
    pub shortage: Option<String>,
    /// Each figure with its name, and `None` while there is too little to go on.
    pub reliability: Vec<(&'static str, Option<f64>)>,
    pub reports: Vec<PairReport>,
    annotators: Vec<AnnotatorReview>,
}

impl LanguageOverview {
    /// The judgments that there will be in the end.
    pub(crate) fn total(&self) -> usize {
        (self.judgments + self.lacking).max(self.budget.unwrap_or(0))
    }
}

/// An invited person, a submission on Prolific, or someone whose answers all came in files.
#[derive(Clone, Debug)]
pub(crate) struct PersonOverview {
    pub name: String,
    /// The answers that count towards the quota, and the quota. None for someone without a link.
    pub counted: Option<(u32, Option<u32>)>,
    /// All of the person's answers, by any link or file.
    pub answers: usize,
    /// The median, in the language of most of them.
    pub seconds: Option<f64>,
    pub states: Vec<&'static str>,
    pub flags: Vec<String>,
}

/// A connection of its own, so that the page's sums do not hold up the annotators.
pub(crate) struct OverviewReader(pub Study);

impl OverviewReader {
    /// The study's progress, or `None` unless `secret` is that of a progress link.
    pub(crate) fn overview(&self, secret: &Secret) -> Result<Option<Overview>, SiteError> {
        let study = &self.0;
        if study.link(LinkKind::Progress, &secret.hash())?.is_none() {
            return Ok(None);
        }
        study.snapshot(|| {
            let codes = study.languages()?;
            let languages = codes.iter().map(|lang| language_overview(study, lang));
            let languages: Vec<_> = languages.collect::<Result<_, _>>()?;
            let with_places = |link: Link| study.places_taken(link.row).map(|taken| (link, taken));
            let open_links = study.links(LinkKind::Prolific)?.into_iter();
            Ok(Some(Overview {
                goal: study.goal()?,
                open_links: open_links.map(with_places).collect::<Result<_, _>>()?,
                people: people(study, &languages)?,
                languages,
            }))
        })
    }
}

fn language_overview(study: &Study, lang: &str) -> Result<LanguageOverview, SiteError> {
    let pool = scored_pool(study, lang)?;
    let sum = |count: fn(&PooledTuple) -> usize| pool.iter().map(count).sum();
    let evidence = study.evidence(lang)?;
    let trials = Trials {
        seed: study.settings().seed_or(None),
        ..Trials::default()
    };
    let report = reliability(&evidence, &trials, &Silent);
    Ok(LanguageOverview {
        budget: budget(study, lang)?,
        page_language: (&study.load_language(lang)?).into(),
        judgments: sum(|pooled| pooled.judgments as usize),
        lacking: sum(PooledTuple::lacking),
        awaited: sum(|pooled| pooled.lacking() - pooled.unclaimed()),
        shortage: shortage(study, lang)?,
        reliability: figures(&report),
        annotators: review_annotators(&evidence),
        reports: study.pair_reports(lang)?,
    })
}

fn people(study: &Study, languages: &[LanguageOverview]) -> Result<Vec<PersonOverview>, SiteError> {
    let mut reviews: HashMap<(&str, &str), Vec<&AnnotatorReview>> = HashMap::default();
    for review in languages.iter().flat_map(|language| &language.annotators) {
        let person = (review.source.as_str(), review.id.as_str());
        reviews.entry(person).or_default().push(review);
    }
    let links = study.current_links()?;
    let linked: HashSet<u32> = links.iter().filter_map(|link| link.annotator).collect();
    let mut people = Vec::new();
    for (row, who) in study.annotators()? {
        let found = reviews.get(&(who.source.as_str(), who.id.as_str()));
        let reviews = found.map_or(&[][..], Vec::as_slice);
        let busiest = reviews.iter().max_by_key(|review| review.judgments);
        let flags = reviews.iter().flat_map(|review| &review.flags);
        let person = PersonOverview {
            name: who.id.clone(),
            counted: None,
            answers: reviews.iter().map(|review| review.judgments).sum(),
            seconds: busiest.and_then(|review| review.seconds),
            states: Vec::from_iter(who.excluded.is_some().then_some("excluded")),
            flags: flags.map(ToString::to_string).collect(),
        };
        for link in links.iter().filter(|link| link.annotator == Some(row)) {
            let done = study.answers_towards_quota(link)?;
            let states = [
                Some(state(link, done)),
                link.is_revoked.then_some("revoked"),
            ];
            people.push(PersonOverview {
                counted: Some((done, link.terms.quota)),
                states: (states.into_iter().flatten().chain(person.states.clone())).collect(),
                ..person.clone()
            });
        }
        if !linked.contains(&row) && person.answers > 0 {
            people.push(person);
        }
    }
    Ok(people)
}

fn state(link: &Link, done: u32) -> &'static str {
    let is_quota_met = link.terms.quota.is_some_and(|quota| done >= quota);
    match link.ending {
        _ if is_quota_met && link.submission.is_some() => "finished, got the code",
        _ if is_quota_met => "finished",
        Some(Ending::Completed) => "ran out of work, got the code",
        Some(Ending::TurnedAway) if link.terms.second_code.is_some() => "got the second code",
        Some(Ending::TurnedAway) => "asked to return the submission",
        Some(Ending::RanOut) => "finished all that there was",
        None if done == 0 => "no answer here yet",
        None => "begun",
    }
}

fn figures(report: &ReliabilityReport) -> Vec<(&'static str, Option<f64>)> {
    let names = match report.adaptive_judgments {
        0 => ["Split-half reliability", "Tuple-split reliability"],
        _ => [
            "Split-half, balanced rounds",
            "Tuple-split, balanced rounds",
        ],
    };
    let halved = [report.split_half, report.tuple_split].map(|found| Some(found?.spearman.mean));
    let by_model = report
        .model
        .map(|model| ("Model-based reliability", Some(model.reliability)));
    names.into_iter().zip(halved).chain(by_model).collect()
}
