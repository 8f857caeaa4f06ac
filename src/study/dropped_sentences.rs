//! Sentences that must not be released in any pair.

use foldhash::HashMap;

use super::{StoredCorpus, Study, StudyError};
use crate::language::SentenceSet;

impl Study {
    /// Each dropped sentence with the reason, oldest first.
    pub(crate) fn dropped_sentences(
        &self,
        lang: &str,
    ) -> Result<Vec<(String, String)>, StudyError> {
        let sql = "SELECT text, reason FROM dropped_sentence WHERE lang = ? ORDER BY id";
        self.rows(sql, [lang], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    /// Lists a sentence as dropped for a reason, or with `None` takes it off the list. Its items
    /// stay as they are until [`Study::drop_items_of_dropped_sentences`].
    pub(crate) fn set_sentence_dropped(
        &self,
        lang: &str,
        text: &str,
        reason: Option<&str>,
    ) -> Result<(), StudyError> {
        match reason {
            Some(reason) => self.execute(
                "INSERT OR IGNORE INTO dropped_sentence (lang, text, reason) VALUES (?, ?, ?)",
                (lang, text, reason),
            ),
            None => self.execute(
                "DELETE FROM dropped_sentence WHERE lang = ? AND text = ?",
                (lang, text),
            ),
        }
        .map(drop)
    }

    /// Drops the items that hold a dropped sentence, either being taken as judged or as corrected.
    pub(crate) fn drop_items_of_dropped_sentences(&self, lang: &str) -> Result<(), StudyError> {
        self.write(|| {
            let mut dropped = self.dropped_sentences(lang)?;
            if dropped.is_empty() {
                return Ok(());
            }
            let corrections: HashMap<String, String> =
                self.corrections(lang)?.into_iter().collect();
            for (text, reason) in dropped.clone() {
                dropped.extend(
                    corrections
                        .get(&text)
                        .map(|corrected| (corrected.clone(), reason)),
                );
            }
            let language = self.load_language(lang)?;
            let sentences = SentenceSet::new(dropped.iter().map(|(text, _)| &**text), &language);
            let mut items = self.items(lang)?;
            items.retain(|stored| stored.item.dropped.is_none());
            for stored in &items {
                let judged = || stored.item.text.parts();
                let corrected = judged().filter_map(|text| Some(corrections.get(text)?.as_str()));
                let mut texts = judged().chain(corrected);
                if let Some(place) = texts.find_map(|text| sentences.find_in(text)) {
                    self.set_dropped(stored.row, Some(&dropped[place].1))?;
                }
            }
            Ok(())
        })
    }

    /// The corpus without the dropped sentences and those of dropped pairs. Whatever was wrong
    /// with a pair may lie in either sentence, and there are others to choose from.
    pub(crate) fn corpus_to_pair(&self, lang: &str) -> Result<StoredCorpus, StudyError> {
        let sql = "SELECT text FROM dropped_sentence WHERE lang = ?1
                   UNION SELECT text FROM item JOIN sentence ON sentence.id IN (first_id, second_id)
                   WHERE item.lang = ?1 AND dropped IS NOT NULL";
        let (mut stored, barred): (_, Vec<String>) = self.snapshot(|| {
            let barred = self.rows(sql, [lang], |row| row.get(0))?;
            Ok::<_, StudyError>((self.corpus(lang)?, barred))
        })?;
        if !barred.is_empty() {
            let language = self.load_language(lang)?;
            let barred = SentenceSet::new(barred.iter().map(String::as_str), &language);
            let sentences = std::mem::take(&mut stored.corpus.sentences);
            (stored.rows, stored.corpus.sentences) = std::iter::zip(stored.rows, sentences)
                .filter(|(_, sentence)| !barred.contains(&sentence.text))
                .unzip();
        }
        Ok(stored)
    }
}
