//! The instructions, consent text and words that a language's pages show.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use foldhash::HashMap;

use crate::domain::{Instructions, Progress};
use crate::handout::{DEFAULT_WORDS, PageTexts, Words, WrittenWords, instructions};
use crate::language::Language;
use crate::site::error::SiteError;
use crate::study::{Study, StudyError};
use crate::table::{Input, ReadError, ReadOptions};

const WORDS_FILE: &str = "words.toml";
/// How soon an edit to one of the files shows on the site.
const REREAD_AFTER: Duration = Duration::from_secs(2);

/// Writes the default consent text and words where the study lacks them. Names the new files.
pub(crate) fn offer_text_files(study: &Study) -> Result<Vec<&'static str>, StudyError> {
    let mut written = Vec::new();
    for (name, text) in [
        ("consent.md", Study::DEFAULT_CONSENT),
        (WORDS_FILE, DEFAULT_WORDS),
    ] {
        written.extend(study.offer_file(name, text)?.then_some(name));
    }
    Ok(written)
}

/// The texts for offline pages. The study keeps the consent text, which the answers will name.
pub(crate) fn offline_texts(study: &Study, language: &Language) -> Result<PageTexts, SiteError> {
    let texts = page_texts(study, language)?;
    study.keep_consent_text(&texts.consent_digest(), &texts.consent.0)?;
    Ok(texts)
}

/// The texts as the study's files give them now.
fn page_texts(study: &Study, language: &Language) -> Result<PageTexts, SiteError> {
    let consent = match study.file_for_language("consent", language.code(), "md") {
        Some(path) => read(&path)?,
        None => Study::DEFAULT_CONSENT.to_owned(),
    };
    Ok(PageTexts {
        language: language.into(),
        instructions: instructions(study, language)?,
        consent: Instructions(consent),
        words: words(study, Some(language))?,
    })
}

/// The words for someone whose language is not known. A study of one language uses that one's.
pub(super) fn general_words(study: &Study) -> Result<Words, SiteError> {
    match &study.languages()?[..] {
        [only] => words(study, Some(&study.load_language(only)?)),
        _ => words(study, None),
    }
}

/// Whether annotators would see words from the pack that no speaker has checked.
pub(crate) fn has_model_written_words(
    study: &Study,
    language: &Language,
) -> Result<bool, SiteError> {
    let (_, written) = written_words(study, Some(language))?;
    Ok(language.is_model_written("words") && written.left_to_pack(language).next().is_some())
}

pub(crate) fn words(study: &Study, language: Option<&Language>) -> Result<Words, SiteError> {
    let (path, mut written) = written_words(study, language)?;
    if let Some(question) = &study.settings().question {
        written.ask(question);
    }
    (written.complete(language)).map_err(|error| slip_in(path, &error))
}

fn written_words(
    study: &Study,
    language: Option<&Language>,
) -> Result<(PathBuf, WrittenWords), SiteError> {
    let general = study.root().join(WORDS_FILE);
    let own =
        language.and_then(|language| study.file_for_language("words", language.code(), "toml"));
    let path = own.unwrap_or_else(|| general.clone());
    let written = match () {
        () if path != general => WrittenWords::for_one_language(&read(&path)?),
        () if path.is_file() => WrittenWords::for_all_languages(&read(&path)?),
        () => Ok(WrittenWords::default()),
    };
    match written {
        Ok(written) => Ok((path, written)),
        Err(error) => Err(slip_in(path, &error)),
    }
}

fn slip_in(path: PathBuf, error: &toml::de::Error) -> SiteError {
    let problem = error.to_string().trim_end().to_owned();
    SiteError::Words { path, problem }
}

fn read(path: &Path) -> Result<String, ReadError> {
    Ok(Input::open(path, &ReadOptions::default())?
        .text()?
        .to_owned())
}

/// Each language's texts, read again now and then.
#[derive(Default)]
pub(super) struct TextCache(HashMap<String, CachedTexts>);

struct CachedTexts {
    language: Language,
    texts: Arc<PageTexts>,
    read_at: Instant,
    is_broken: bool,
}

impl TextCache {
    /// A slip in a file that is edited while annotators work leaves its last good text in use.
    pub(crate) fn texts(
        &mut self,
        study: &Study,
        lang: &str,
        log: &dyn Progress,
    ) -> Result<Arc<PageTexts>, SiteError> {
        let Some(cached) = self.0.get_mut(lang) else {
            let language = study.load_language(lang)?;
            let texts = Arc::new(page_texts(study, &language)?);
            let cached = CachedTexts {
                language,
                texts: Arc::clone(&texts),
                read_at: Instant::now(),
                is_broken: false,
            };
            self.0.insert(lang.to_owned(), cached);
            return Ok(texts);
        };
        if cached.read_at.elapsed() > REREAD_AFTER {
            let reread = page_texts(study, &cached.language);
            let was_broken = std::mem::replace(&mut cached.is_broken, reread.is_err());
            match reread {
                Ok(texts) => cached.texts = Arc::new(texts),
                Err(error) if !was_broken => {
                    log.warn(&format!("{error}. The earlier text stays in use"))
                }
                Err(_) => {}
            }
            cached.read_at = Instant::now();
        }
        Ok(Arc::clone(&cached.texts))
    }
}
