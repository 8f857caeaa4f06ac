//! Bad input, failing writes, and files that must survive.

#[path = "../common/mod.rs"]
mod common;
mod first_format;
mod fuzz;
mod mutation;
mod overwrite;
mod readers;
#[cfg(unix)]
mod writes;

use std::path::{Path, PathBuf};

fn seed_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/robustness/seeds")
        .join(name)
}
