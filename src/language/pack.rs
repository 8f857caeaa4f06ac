//! The pack file: its keys, and finding the one for a code.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use include_dir::{Dir, include_dir};
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;
use unicode_script::Script;

use super::{LanguageError, script};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/languages");

/// The keys are described in `docs/languages.md`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Pack {
    pub name: Option<String>,
    pub native_name: Option<String>,
    pub tag: Option<String>,
    pub aliases: Vec<String>,
    pub scripts: Vec<ScriptName>,
    pub direction: Option<Direction>,
    pub stemmer: Option<rust_stemmers::Algorithm>,
    pub model_written: Vec<String>,
    pub sentence_ends: String,
    pub abbreviations: String,
    pub abbreviations_before_numbers: String,
    pub after_ordinal: String,
    pub after_quote: String,
    pub after_apostrophe: String,
    pub stop_words: String,
    pub offensive: String,
    pub titles: String,
    pub boilerplate: Vec<String>,
    pub instructions: Option<String>,
    pub words: BTreeMap<String, String>,
    pub folding: Folding,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(super) enum Direction {
    Ltr,
    Rtl,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct ScriptName(pub Script);

impl TryFrom<String> for ScriptName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        script::by_name(&name).map(Self).ok_or_else(|| {
            format!(
                "{name:?} is not a Unicode script; use a name such as Latin, Arabic or Ethiopic"
            )
        })
    }
}

/// What each character that the pack folds becomes.
#[derive(Default, Deserialize)]
#[serde(try_from = "FoldingKeys")]
pub(super) struct Folding(pub BTreeMap<char, String>);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct FoldingKeys {
    drop: String,
    replace: BTreeMap<String, String>,
}

impl TryFrom<FoldingKeys> for Folding {
    type Error = String;

    fn try_from(keys: FoldingKeys) -> Result<Self, String> {
        let dropped = keys.drop.chars().filter(|c| !c.is_whitespace());
        let mut replacements: BTreeMap<_, _> = dropped.map(|c| (c, String::new())).collect();
        for (from, to) in keys.replace {
            match from.nfc().collect::<Vec<_>>()[..] {
                [letter] => replacements.extend([(letter, to)]),
                ref row if row.len() == to.nfc().count() => {
                    replacements.extend(row.iter().copied().zip(to.nfc().map(String::from)));
                }
                _ => {
                    return Err(format!(
                        "cannot replace {from:?} by {to:?}; give one letter on the left, \
                         or as many on the left as on the right"
                    ));
                }
            }
        }
        Ok(Self(replacements))
    }
}

/// A pack's text, built in or from a study.
struct Source {
    code: String,
    path: PathBuf,
    text: String,
}

impl Source {
    fn new(path: &Path, text: &str) -> Option<Self> {
        Some(Self {
            code: pack_code(path)?,
            path: path.to_owned(),
            text: text.to_owned(),
        })
    }

    fn parse<T: serde::de::DeserializeOwned>(&self) -> Result<T, LanguageError> {
        toml::from_str(&self.text).map_err(|problem| self.invalid(&problem))
    }

    fn invalid(&self, problem: &toml::de::Error) -> LanguageError {
        LanguageError::InvalidPack {
            path: self.path.clone(),
            problem: problem.to_string().trim_end().to_owned(),
        }
    }

    /// Its name is an alias too. Searches the text first, which spares parsing nearly every pack.
    fn has_alias(&self, code: &str) -> Result<bool, LanguageError> {
        let text = self.text.to_ascii_lowercase();
        if !text.contains(&format!("\"{code}\"")) && !text.contains(&format!("'{code}'")) {
            return Ok(false);
        }
        let Pack { aliases, name, .. } = self.parse()?;
        Ok(aliases
            .iter()
            .chain(&name)
            .any(|alias| alias.eq_ignore_ascii_case(code)))
    }

    /// Lays this pack over `base`, key by key.
    fn over(&self, base: &Source) -> Result<Pack, LanguageError> {
        // Parsed alone first, so that an error can point at its line.
        let declared = self.parse::<Pack>()?.model_written;
        let own: toml::Table = self.parse()?;
        let mut model_written = base.parse::<Pack>()?.model_written;
        model_written.retain(|key| !own.contains_key(key));
        model_written.extend(declared);
        let mut keys: toml::Table = base.parse()?;
        keys.extend(own);
        let pack: Pack = keys.try_into().map_err(|problem| self.invalid(&problem))?;
        Ok(Pack {
            model_written,
            ..pack
        })
    }
}

/// All packs at hand, none of them parsed yet.
pub(super) struct AvailablePacks {
    study: Vec<Source>,
    built_in: Vec<Source>,
}

impl AvailablePacks {
    pub(crate) fn open(study_packs: Option<&Path>) -> Result<Self, LanguageError> {
        let files = BUILT_IN.files();
        Ok(Self {
            study: study_packs.map_or(Ok(Vec::new()), read_folder)?,
            built_in: files
                .filter_map(|file| Source::new(file.path(), file.contents_utf8()?))
                .collect(),
        })
    }

    /// The canonical code and the pack for a lower-case code or alias.
    pub(crate) fn find(&self, code: &str) -> Result<Option<(String, Pack)>, LanguageError> {
        let Some(code) = self.resolve(code)? else {
            return Ok(None);
        };
        let [own, built_in] = [&self.study, &self.built_in]
            .map(|sources| sources.iter().find(|source| source.code == code));
        let pack = match (own, built_in) {
            (Some(own), Some(built_in)) => Some(own.over(built_in)?),
            _ => own.or(built_in).map(Source::parse).transpose()?,
        };
        Ok(pack.map(|pack| (code.to_owned(), pack)))
    }

    /// A study's `es.toml` is a pack of its own, even though `es` is an alias of a built-in one.
    fn resolve(&self, code: &str) -> Result<Option<&str>, LanguageError> {
        for sources in [&self.study, &self.built_in] {
            if let Some(source) = sources.iter().find(|source| source.code == code) {
                return Ok(Some(&source.code));
            }
            for source in sources {
                if source.has_alias(code)? {
                    return Ok(Some(&source.code));
                }
            }
        }
        Ok(None)
    }
}

/// The code that a file is the pack of. Editors' hidden and backup files are not packs.
fn pack_code(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_str()?.to_ascii_lowercase();
    let code = name.strip_suffix(".toml")?;
    super::is_safe_code(code).then(|| code.to_owned())
}

fn read_folder(folder: &Path) -> Result<Vec<Source>, LanguageError> {
    let unreadable = |path: &Path, cause| LanguageError::UnreadablePack {
        path: path.to_owned(),
        cause,
    };
    let list =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = match list {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
        list => list.map_err(|cause| unreadable(folder, cause))?,
    };
    paths.retain(|path| pack_code(path).is_some());
    paths.sort();
    let mut sources = Vec::new();
    for path in paths {
        let text = fs::read_to_string(&path).map_err(|cause| unreadable(&path, cause))?;
        sources.extend(Source::new(&path, &text));
    }
    Ok(sources)
}
