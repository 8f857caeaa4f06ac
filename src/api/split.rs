//! Scored items to train, dev and test sets.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::options::named;
use super::{Error, Observer, Reading};
use crate::domain::markup::count;
use crate::domain::{Argument, Item, Side};
use crate::release::{self, Destination, Release, SplitRequest};
use crate::table::Data;

/// How items are split.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SplitOptions {
    /// Keeps only this language. It is also the language of rows that name none.
    pub lang: Option<String>,
    /// The sizes of train, dev and test, in percent. 70, 10 and 20 if not given.
    pub ratios: Option<[f64; 3]>,
    /// Drops the pairs that tie too many others together, if the sizes cannot be met otherwise.
    pub drop_bridges: bool,
    /// 1234 if not given.
    pub seed: Option<u64>,
    /// The name of what no two sets may share. Documents where they allow it, if not given.
    pub group: Option<String>,
    /// The folder to write the release to. Without one, nothing is written.
    pub output: Option<PathBuf>,
    /// Writes `public`, which gives away no dev or test score, and `organisers`.
    pub shared_task: bool,
    /// Names of people to replace by `[NAME]`.
    pub mask: Vec<String>,
    /// Also writes each item's band, heuristic and estimate beside the sets.
    pub details: bool,
    /// Replaces the release in `output` although it was edited, or split otherwise.
    pub force: bool,
    /// How a file is read.
    pub reading: Reading,
    /// Who is told how it goes.
    #[serde(skip)]
    pub observer: Observer,
}

/// The split of one language.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Split {
    /// The language's code.
    pub lang: String,
    /// The widest thing that no two sets share: `document`, or else `sentence`.
    pub group: String,
    /// Train first, then dev, then test, each in random order.
    pub items: Vec<SplitItem>,
    /// The items that are on no side, each with the reason.
    pub omitted: Vec<(Item, String)>,
}

/// An item on its side.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SplitItem {
    /// The id to publish, such as `hau-dev-0007`, which hints at neither band nor score.
    pub released_id: String,
    /// Train, dev or test.
    pub side: Side,
    /// The item, under the id that it came with.
    pub item: Item,
    /// Its score.
    pub score: f64,
}

/// Splits scored items so that no sentence stands on two sides, as `relata split` does.
pub fn split(scores: &[Data], options: &SplitOptions) -> Result<Vec<Split>, Error> {
    let ratios = |[train, dev, test]: [f64; 3]| format!("{train},{dev},{test}").parse();
    let request = SplitRequest {
        ratios: options.ratios.map(ratios).transpose().map_err(Error::new)?,
        drop_bridges: options.drop_bridges,
        grouping: named(Argument::Group, options.group.as_deref())?,
        seed: options.seed,
        masked_names: options.mask.clone(),
    };
    let (lang, reading) = (options.lang.as_deref(), options.reading.options()?);
    let progress = options.observer.progress();
    let releases = release::from_files(scores, lang, &reading, &request, progress);
    let releases = releases.map_err(Error::new)?;
    if let Some(folder) = &options.output {
        let inputs = scores.iter().filter_map(Data::path);
        let destination = Destination {
            folder: folder.clone(),
            is_shared_task: options.shared_task,
            inputs: inputs.map(Path::to_owned).collect(),
            with_details: options.details,
            force: options.force,
            key: None,
        };
        for card in release::write(&releases, &destination, progress).map_err(Error::new)? {
            if let Some(edited) = card.edited {
                let (edited, new) = (edited.display(), card.path.display());
                progress.warn(&format!(
                    "{edited} was edited, and is kept; the new card is {new}"
                ));
            }
        }
    }
    for release in releases.iter().filter(|one| !one.split.omitted.is_empty()) {
        let (code, items) = (&release.code, count(release.split.omitted.len(), "item"));
        progress.warn(&format!(
            "{code}: left out {items}; `omitted` has the reasons"
        ));
    }
    Ok(releases.iter().map(plain).collect())
}

fn plain(release: &Release) -> Split {
    let items = release.split.parts.iter().flat_map(|part| {
        (part.items.iter().enumerate()).map(|(index, scored)| SplitItem {
            released_id: part.released_id(&release.code, index),
            side: part.side,
            item: scored.item.clone(),
            score: scored.score,
        })
    });
    let omitted = release.split.omitted.iter();
    Split {
        lang: release.code.clone(),
        group: release.split.grouping().to_string(),
        items: items.collect(),
        omitted: (omitted.map(|one| (one.item.clone(), one.to_string()))).collect(),
    }
}
