//! Each annotator's figures, and their flags in plain words.

use std::fmt;

use relata_tuples::annotators::{
    self, Agreement, Copied, Finding, Half, Likeness, PlaceHabit, Profile, Proportion, Role,
    Setting,
};
use serde::Serialize;

use crate::domain::markup::percent;
use crate::domain::{Annotator, Evidence, JudgmentContext, Purpose, RoundKind};
use crate::scoring::annotator_weights;

/// What is known of one annotator's work. A figure that cannot be measured is `None`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct AnnotatorReview {
    pub id: String,
    pub source: String,
    /// The reason, for someone whose judgments are left out.
    pub excluded: Option<String>,
    /// Whether the researcher lets them count although they are flagged.
    pub kept: bool,
    /// All that this person gave, scored or not.
    pub judgments: usize,
    pub flagged: bool,
    pub flags: Vec<Flag>,
    pub agreement: Option<Agreement>,
    /// How much their answers count in the weighted model, where that was worked out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    pub place: Option<PlaceHabit>,
    /// The median time for a judgment.
    pub seconds: Option<f64>,
    pub repeats: Option<Proportion>,
    pub tests: Option<Proportion>,
}

/// What the star of [`AnnotatorReview::agreement_mark`] means, if any of these people has it.
pub(crate) fn agreement_footnote(reviews: &[AnnotatorReview]) -> Option<&'static str> {
    let is_marked = |who: &AnnotatorReview| !who.agreement_mark().is_empty();
    reviews.iter().any(is_marked).then_some(
        "* On adaptive tuples alone. These are close calls, on which careful people too often \
         agree under 60% of the time.",
    )
}

/// A reason to look at someone's work. It displays as the summary with its evidence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Flag {
    /// A fixed word, for scripts.
    pub kind: &'static str,
    #[serde(rename = "reason")]
    summary: &'static str,
    evidence: String,
}

impl Flag {
    /// The reason in a few words, which name nobody.
    pub(crate) fn summary(&self) -> &'static str {
        self.summary
    }

    fn new(finding: Finding, profile: &Profile, everyone: &[Annotator]) -> Self {
        let agreement = percent(profile.agreement.map_or(0.5, |found| found.share));
        let agrees = format!("agrees with the others {agreement} of the time; chance gives 50%");
        let (kind, summary, evidence) = match finding {
            Finding::Random => ("random", "answers at random, or nearly", agrees),
            Finding::Reversed => ("reversed", "has best and worst reversed", agrees),
            Finding::SamePlace(PlaceHabit { side, place, share }) => {
                let side = if side == Half::Best { "best" } else { "worst" };
                let evidence = format!("place {place} is {side} in {} of answers", percent(share));
                ("same_place", "keeps picking the same place", evidence)
            }
            Finding::TooFast { limit } => {
                let median = profile.seconds.unwrap_or_default();
                let evidence =
                    format!("usually {median:.1} s a tuple; under {limit:.1} s is haste");
                ("too_fast", "answers too fast", evidence)
            }
            Finding::FailsTests => {
                let Proportion { hits, of } = profile.tests.unwrap_or_default();
                let evidence = format!("{hits} of {of} choices right");
                ("fails_tests", "fails the test questions", evidence)
            }
            Finding::Copies(likeness) => copying(likeness, everyone),
        };
        Self {
            kind,
            summary,
            evidence,
        }
    }
}

fn copying(likeness: Likeness, everyone: &[Annotator]) -> (&'static str, &'static str, String) {
    let other = &everyone[likeness.other as usize].id;
    let Proportion { hits, of } = likeness.same;
    let evidence = match likeness.copied {
        Copied::Items => format!("the same answer as {other} on {hits} of {of} tuples"),
        Copied::Places => {
            format!(
                "the same digits as {other} on {hits} of {of} rows that were laid out otherwise"
            )
        }
    };
    let summary = if likeness.mutual {
        "copies another annotator, or is copied"
    } else {
        "copies another annotator"
    };
    ("copies", summary, evidence)
}

impl fmt::Display for Flag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} ({})", self.summary, self.evidence)
    }
}

fn setting(context: JudgmentContext) -> Setting {
    let role = match (context.purpose, context.round_kind) {
        (Purpose::Test, _) => Role::Test(context.known_answer),
        (_, RoundKind::Practice) => Role::Practice,
        (Purpose::Repeat, _) => Role::Repeat,
        (Purpose::Normal, RoundKind::Adaptive) => Role::Adaptive,
        (Purpose::Normal, _) => Role::Normal,
    };
    Setting {
        role,
        seconds: context.seconds,
    }
}

/// One review for each of the evidence's annotators, in the same order.
pub(crate) fn review_annotators(evidence: &Evidence) -> Vec<AnnotatorReview> {
    let everyone = &evidence.annotators;
    let left_out: Vec<bool> = everyone.iter().map(|who| who.excluded.is_some()).collect();
    let setting = |index: usize| setting(evidence.contexts[index]);
    let profiles = annotators::examine(&evidence.judgments, &setting, &left_out);
    let review = |(annotator, profile, has_places): (&Annotator, Profile, bool)| {
        // Excluding one of two who are alike settles the matter for the other.
        let is_settled = |finding: &Finding| {
            matches!(finding, Finding::Copies(likeness) if likeness.mutual
                && annotator.excluded.is_none()
                && left_out[likeness.other as usize])
        };
        let flags: Vec<Flag> = (profile.findings.iter())
            .filter(|finding| !is_settled(finding))
            .map(|&finding| Flag::new(finding, &profile, everyone))
            .collect();
        let keeps_to_one = |finding: &Finding| matches!(finding, Finding::SamePlace(_));
        let has_places = has_places || profile.findings.iter().any(keeps_to_one);
        AnnotatorReview {
            id: annotator.id.clone(),
            source: annotator.source.clone(),
            excluded: annotator.excluded.clone(),
            kept: annotator.is_kept,
            judgments: profile.judgments,
            flagged: !flags.is_empty(),
            flags,
            agreement: profile.agreement,
            weight: None,
            place: profile.place.filter(|_| has_places),
            seconds: profile.seconds,
            repeats: profile.repeats,
            tests: profile.tests,
        }
    };
    let all = itertools::izip!(everyone, profiles, have_places(evidence));
    all.map(review).collect()
}

/// For each annotator, whether their rows keep the order in which the items were shown. Files that
/// have lost it list every row's items in alphabetical order.
fn have_places(evidence: &Evidence) -> Vec<bool> {
    let mut has_places = vec![false; evidence.annotators.len()];
    for judgment in evidence.judgments.iter() {
        if let Some(who) = judgment.annotator.filter(|&who| !has_places[who as usize]) {
            let items = judgment.items.iter();
            let items = items.map(|&item| &evidence.items[item as usize]);
            let texts = items.clone().filter_map(|item| item.text.parts().next());
            has_places[who as usize] = !(items.map(|item| &item.id).is_sorted()
                || texts.clone().is_sorted()
                || texts.map(str::to_lowercase).is_sorted());
        }
    }
    has_places
}

/// As [`review_annotators`], with each one's weight, which takes a fit of the model.
pub(crate) fn review_and_weigh(evidence: &Evidence) -> Vec<AnnotatorReview> {
    let weighed = |(review, weight)| AnnotatorReview { weight, ..review };
    let reviews = review_annotators(evidence).into_iter();
    reviews
        .zip(annotator_weights(evidence))
        .map(weighed)
        .collect()
}

/// The evidence as it would be with the flagged people excluded. None if that changes nothing.
pub(crate) fn without_flagged(
    evidence: &Evidence,
    reviews: &[AnnotatorReview],
) -> Option<Evidence> {
    let counts_flagged = |review: &AnnotatorReview| review.flagged && review.excluded.is_none();
    reviews.iter().any(counts_flagged).then(|| {
        let mut rest = evidence.clone();
        for (annotator, review) in rest.annotators.iter_mut().zip(reviews) {
            if counts_flagged(review) {
                annotator.excluded = Some("flagged".to_owned());
            }
        }
        rest
    })
}

impl AnnotatorReview {
    /// The star for an agreement that was measured on adaptive tuples alone, or nothing.
    pub(crate) fn agreement_mark(&self) -> &'static str {
        match self.agreement.is_some_and(|found| found.adaptive) {
            true => "*",
            false => "",
        }
    }

    /// Whether this person still counts, though the flags say that the answers are no better than
    /// chance. Whoever keeps to one place or copies digits gets no flag for that besides.
    pub(crate) fn spoils_scores(&self) -> bool {
        let is_against = |flag: &Flag| matches!(flag.kind, "random" | "reversed");
        let is_near_chance = self.agreement.is_some_and(|found| found.share < 0.6);
        self.needs_a_look() && (is_near_chance || self.flags.iter().any(is_against))
    }

    /// Whether this person is flagged, and has been neither excluded nor kept.
    pub(crate) fn needs_a_look(&self) -> bool {
        self.flagged && self.excluded.is_none() && !self.kept
    }
}
