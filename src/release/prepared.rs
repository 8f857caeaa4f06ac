//! One language's dataset, split and ready to write.

use itertools::Itertools;

use super::about::{About, Edition, SideFile, Statements};
use super::error::ReleaseError;
use super::layout::ReleaseFile;
use super::split::{Candidate, Grouping, Part, Ratios, Split, SplitOptions, split};
use crate::domain::markup::Table;
use crate::domain::{Argument, Progress, ScoredItem};
use crate::language::Language;
use crate::report::{
    Analysis, History, methods_from_judging_on, methods_of_split, methods_paragraph,
};
use crate::review::{Audit, EditedItems, StillStanding, still_standing};
use crate::study::SplitEvent;

/// What became of the study's earlier split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EarlierSplit {
    None,
    /// `kept` of its items have their side and id from an earlier split.
    Kept {
        kept: usize,
    },
    /// Every item has a new side and id.
    Forgotten,
}

/// One language's dataset, ready to write.
#[derive(Clone, Debug)]
pub(crate) struct Release {
    /// The code in file names and ids: as the user typed it, so `esp` stays `esp`.
    pub code: String,
    pub language: Language,
    pub split: Split,
    pub options: SplitOptions,
    /// How the scores came about; unknown where they were read from files.
    pub analysis: Option<Analysis>,
    pub statements: Statements,
    pub edited: EditedItems,
    /// How many released items have under half their judgments.
    pub short_of_judgments: usize,
    /// The judgments that the study's rounds or its plan still want.
    pub still_wanted: usize,
    pub earlier_split: EarlierSplit,
}

impl Release {
    /// Splits `candidates`, of which nothing more is known.
    pub(crate) fn new(
        code: &str,
        language: &Language,
        candidates: Vec<Candidate>,
        options: &SplitOptions,
        progress: &dyn Progress,
    ) -> Result<Self, ReleaseError> {
        progress.start("Splitting", None);
        let code = code.trim().to_owned();
        match split(candidates, language, options) {
            Ok(split) => Ok(Self {
                code,
                language: language.clone(),
                split,
                options: options.clone(),
                analysis: None,
                statements: Statements::default(),
                edited: EditedItems::default(),
                short_of_judgments: 0,
                still_wanted: 0,
                earlier_split: EarlierSplit::None,
            }),
            Err(problem) => Err(ReleaseError::Split { code, problem }),
        }
    }

    /// What the card of an edition says of it.
    pub(crate) fn about(&self, edition: Edition) -> About {
        let Release { code, language, .. } = self;
        let (analysis, settings) = (self.analysis.as_ref(), self.settings());
        let unrecorded = History::default();
        let history = analysis.map_or(&unrecorded, |analysis| &analysis.history);
        let is_public = edition == Edition::Public;
        let items = self.split.parts.iter().flat_map(with_sides).collect_vec();
        let side_file = |part: &Part| SideFile {
            side: part.side.to_string(),
            rows: part.items.len(),
            path: ReleaseFile::Parquet(part.side).path(code),
        };
        let is_pairs = items.iter().any(|scored| scored.item.text.pair().is_some());
        let edits = self.edited.sentence_on(&items);
        // The shortcuts would tell the participants of a shared task about the hidden scores.
        let audited = items
            .iter()
            .map(|one| (&one.item, (!is_public).then_some(one.score)));
        About {
            edition,
            code: code.clone(),
            name: language.name().to_owned(),
            tag: language.tag().to_owned(),
            is_pairs,
            question: analysis
                .and_then(|analysis| analysis.evidence.question.clone())
                .filter(|question| !question.is_relatedness()),
            sides: self.split.parts.iter().map(side_file).collect(),
            rescoring: self.method().filter(|_| !is_public).map(|method| {
                // The card gives a command line, whichever front end wrote it.
                let (file, flag) = (ReleaseFile::Judgments.path(code), Argument::Method.name());
                format!("relata score {file} --{flag} {method}")
            }),
            methods: match analysis {
                None => methods_of_split(&settings, edits),
                Some(analysis) if is_public => {
                    methods_from_judging_on(analysis, Some(&settings), edits)
                }
                Some(analysis) => methods_paragraph(analysis, Some(&settings), edits),
            },
            sources: history.source_table(&items),
            audit: Audit::by_side(audited, language).tables(if is_pairs { "pair" } else { "item" }),
            baselines: match is_public {
                true => Table::default(),
                false => history.baseline_table(&items, language),
            },
            has_details: false,
            has_brought: false,
            statements: self.statements.clone(),
        }
    }

    /// The sentences of dropped pairs that are released in other pairs.
    pub(crate) fn still_standing(&self) -> Vec<StillStanding> {
        let released = self.split.parts.iter().flat_map(|part| &part.items);
        let omitted = self.split.omitted.iter().map(|one| &one.item);
        let dropped = omitted.filter(|item| item.dropped.is_some());
        still_standing(dropped.chain(released.map(|one| &one.item)), &self.language)
    }

    /// The name of the way of scoring, where it is known.
    pub(crate) fn method(&self) -> Option<String> {
        (self.analysis.as_ref()).map(|analysis| analysis.scores.method.to_string())
    }

    /// How it was split, as a study records it.
    pub(crate) fn settings(&self) -> SplitEvent {
        let mut sizes = [0; 3];
        for part in &self.split.parts {
            sizes[part.side as usize] = part.items.len();
        }
        SplitEvent {
            code: Some(self.code.clone()),
            ratios: self.options.ratios.to_string(),
            group: self.split.grouping().to_string(),
            group_given: self.options.grouping.map(|grouping| grouping.to_string()),
            with_near_copy: self.split.with_near_copy,
            with_shared_document: self.split.with_shared_document.unwrap_or(0),
            drop_bridges: self.options.drop_bridges,
            seed: self.options.seed,
            method: self.method(),
            sizes,
        }
    }
}

fn with_sides(part: &Part) -> impl Iterator<Item = ScoredItem> {
    part.items.iter().cloned().map(|mut scored| {
        scored.item.side = Some(part.side);
        scored
    })
}

/// How the user asked to split. What is left open follows the study's last split, or the defaults.
#[derive(Clone, Debug, Default)]
pub(crate) struct SplitRequest {
    pub ratios: Option<Ratios>,
    pub grouping: Option<Grouping>,
    pub drop_bridges: bool,
    pub seed: Option<u64>,
    /// Names to mask in files. A study has a list of its own.
    pub masked_names: Vec<String>,
}

impl SplitRequest {
    pub(super) fn over(&self, usual: &SplitOptions) -> SplitOptions {
        SplitOptions {
            ratios: self.ratios.unwrap_or(usual.ratios),
            grouping: self.grouping.or(usual.grouping),
            drop_bridges: self.drop_bridges,
            seed: self.seed.unwrap_or(usual.seed),
        }
    }
}
