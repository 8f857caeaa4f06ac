//! What a name such as `hau_train.csv` says, as `split` and SemRel name their files.

use std::path::Path;

use super::Language;
use crate::domain::Side;

fn words(file: &str) -> Vec<String> {
    let name = Path::new(file).file_name().unwrap_or_default();
    let name = name.to_string_lossy().to_lowercase();
    name.split(['_', '-', '.', ' '])
        .map(str::to_owned)
        .collect()
}

pub(crate) fn side_in_name(file: &str) -> Option<Side> {
    words(file).iter().find_map(|word| word.parse().ok())
}

/// Only a language with a pack is taken, since most short words are the code of some language.
pub(crate) fn language_in_name(file: &str) -> Option<Language> {
    let words = words(file);
    words.get(1)?.parse::<Side>().ok()?;
    Language::load(&words[0], None)
        .ok()
        .filter(Language::has_pack)
}
