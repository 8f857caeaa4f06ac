//! What a study has recorded of how one language was built.

use itertools::Itertools;

use crate::domain::markup::{NO_FIGURE, Table, figure, thousands};
use crate::domain::{Origins, ScoredItem, Side, Source};
use crate::evaluation::{BaselineRow, baseline_rows};
use crate::language::Language;
use crate::measures::MeasureKind;
use crate::review::TextEdits;
use crate::study::{Event, PairingEvent, RecordedEvent, Round, SourceUse, SplitEvent};

/// What a study has recorded of one language. Plain files have none of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    pub events: Vec<RecordedEvent>,
    /// Those that still have pairs in the study.
    pub pairings: Vec<PairingEvent>,
    /// Those with judgments that count, each with the number of its tuples that have one.
    pub rounds: Vec<(Round, usize)>,
    pub sources: Vec<SourceUse>,
    pub origins: Origins,
    pub edits: TextEdits,
    pub chosen_by: Vec<MeasureKind>,
}

impl History {
    /// What was done, oldest first.
    pub(crate) fn events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().map(|recorded| &recorded.event)
    }

    /// The same, without the additions of text that a later one replaced.
    pub(crate) fn standing_events(&self) -> impl Iterator<Item = &Event> {
        let mut standing: Vec<&Event> = Vec::new();
        for event in self.events() {
            if let Event::AddText(again) = event
                && again.replaces
            {
                standing.retain(
                    |one| !matches!(one, Event::AddText(old) if old.source == again.source),
                );
            }
            standing.push(event);
        }
        standing.into_iter()
    }

    pub(crate) fn last_split(&self) -> Option<&SplitEvent> {
        let splits = self.events().filter_map(|event| match event {
            Event::Split(split) => Some(split),
            _ => None,
        });
        splits.last()
    }

    /// The sources of `items`, each with its number of their different texts.
    pub(crate) fn source_table(&self, items: &[ScoredItem]) -> Table {
        let credited = items.iter().flat_map(|ScoredItem { item, .. }| {
            let origins = self.origins.get(&item.id).into_iter().flatten();
            origins.map(|origin| &origin.source).zip(item.text.parts())
        });
        let texts = credited.unique().counts_by(|(source, _)| source.as_ref());
        let row = |source: &Source| {
            Some(vec![
                source.name.clone(),
                thousands(*texts.get(&Some(source))?),
                source.licence.as_deref().unwrap_or("not stated").to_owned(),
                source.link.as_deref().unwrap_or(NO_FIGURE).to_owned(),
            ])
        };
        let sources = self.sources.iter().map(|used| &used.source).unique();
        let header = ["Source", "Texts", "Licence", "Link"];
        Table::new(header, sources.filter_map(row)).without_empty_columns()
    }

    /// The untrained measures on all `items`, and on those of them that are in the test set.
    pub(crate) fn baseline_table(&self, items: &[ScoredItem], language: &Language) -> Table {
        let on = |items: &[ScoredItem]| baseline_rows(items, language, &self.chosen_by);
        let is_test = |scored: &&ScoredItem| scored.item.side == Some(Side::Test);
        let on_test = on(&items.iter().filter(is_test).cloned().collect_vec());
        let row = |all: BaselineRow| {
            let test = on_test.iter().find(|test| test.measure == all.measure);
            let test = figure(test.and_then(|test| test.spearman));
            let note = if all.favoured { "favoured" } else { NO_FIGURE };
            let name = match &*all.measure {
                "best" => "best (a blend)".to_owned(),
                _ => all.measure,
            };
            vec![name, figure(all.spearman), test, note.to_owned()]
        };
        let header = ["Measure", "Spearman, all", "Spearman, test", "Note"];
        Table::new(header, on(items).into_iter().map(row)).without_empty_columns()
    }
}
