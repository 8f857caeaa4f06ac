//! Keeps vectors between runs: for each model, one file of equal records that only grows.
//!
//! A record is the text's hash, its letter counts, the vector and a checksum. Writers take the
//! file's lock and write over any half record that a killed one left. Readers need no lock,
//! since they pass over a record that fails its checksum.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use sha2::{Digest, Sha256};

use super::lock::open_locked;
use super::recipe::Recipe;
use super::tokens::Letters;
use super::{EmbeddingError, at};

/// Raise this when the records or the arithmetic change.
const VERSION: &str = "3";
const HASH_BYTES: usize = 16;

/// What is known of one text.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub vector: Vec<f32>,
    pub letters: Letters,
}

pub(super) struct Cache {
    path: PathBuf,
    record_bytes: usize,
}

impl Cache {
    /// The file is named by the places, sizes and times of the model's files, so that a model
    /// which is trained further starts afresh.
    pub(crate) fn new(folder: &Path, recipe: &Recipe) -> Self {
        let mut identity = VERSION.as_bytes().to_vec();
        for path in &recipe.files {
            let path = path.canonicalize().unwrap_or_else(|_| path.clone());
            identity.extend(path.as_os_str().as_encoded_bytes());
            if let Ok(file) = path.metadata() {
                let age = file.modified().ok();
                let age = age.and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
                identity.extend(file.len().to_le_bytes());
                identity.extend(age.unwrap_or_default().as_nanos().to_le_bytes());
            }
        }
        Self {
            path: folder.join("vectors").join(hex::encode(hash(&identity))),
            record_bytes: 2 * HASH_BYTES + 4 * (2 + recipe.dimensions()),
        }
    }

    /// The entry of each of these distinct texts that has one.
    pub(crate) fn look_up(&self, texts: &[&str]) -> Vec<Option<Entry>> {
        let mut entries = vec![None; texts.len()];
        let keys = texts.iter().map(|text| hash(text.as_bytes()));
        let mut wanted: HashMap<_, usize> = keys.zip(0..).collect();
        let Ok(mut file) = File::open(&self.path).map(BufReader::new) else {
            return entries;
        };
        let mut record = vec![0; self.record_bytes];
        while !wanted.is_empty() && file.read_exact(&mut record).is_ok() {
            let key = &record[..HASH_BYTES];
            if let Some(&place) = wanted.get(key)
                && let Some(entry) = decode(&record)
            {
                entries[place] = Some(entry);
                wanted.remove(key);
            }
        }
        entries
    }

    pub(crate) fn add<'a>(
        &self,
        entries: impl Iterator<Item = (&'a str, &'a Entry)>,
    ) -> Result<(), EmbeddingError> {
        let records: Vec<u8> = entries
            .flat_map(|(text, entry)| encode(text, entry))
            .collect();
        self.append(&records).map_err(at(&self.path))
    }

    fn append(&self, records: &[u8]) -> io::Result<()> {
        let mut file = open_locked(&self.path)?;
        let length = file.metadata()?.len();
        file.seek(SeekFrom::Start(length - length % self.record_bytes as u64))?;
        file.write_all(records)
    }
}

fn hash(bytes: &[u8]) -> [u8; HASH_BYTES] {
    let digest = Sha256::digest(bytes);
    std::array::from_fn(|place| digest[place])
}

fn encode(text: &str, entry: &Entry) -> Vec<u8> {
    let mut record = hash(text.as_bytes()).to_vec();
    record.extend(entry.letters.all.to_le_bytes());
    record.extend(entry.letters.unknown.to_le_bytes());
    record.extend(entry.vector.iter().flat_map(|value| value.to_le_bytes()));
    record.extend(hash(&record));
    record
}

fn decode(record: &[u8]) -> Option<Entry> {
    let (content, checksum) = record.split_last_chunk()?;
    let ([all, unknown, vector @ ..], _) = content[HASH_BYTES..].as_chunks() else {
        return None;
    };
    (hash(content) == *checksum).then(|| Entry {
        vector: vector.iter().copied().map(f32::from_le_bytes).collect(),
        letters: Letters {
            all: u32::from_le_bytes(*all),
            unknown: u32::from_le_bytes(*unknown),
        },
    })
}
