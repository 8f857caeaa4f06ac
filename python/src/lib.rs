//! The module `relata_bws._native`: the public API of `relata`, with options and results as JSON.
//! `relata_bws/_native.pyi` gives its types.

#![cfg(feature = "bindings")]

mod arguments;
mod job;
mod steps;

use pyo3::prelude::*;

pyo3::create_exception!(
    relata_bws,
    RelataError,
    pyo3::exceptions::PyValueError,
    "Why a step stopped, with the table, the row and the remedy where there are any."
);

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::RelataError;
    #[pymodule_export]
    use super::job::Job;
    #[pymodule_export]
    use super::steps::{
        evaluate, judgments, pair, read_dataset, reliability, report, review, score, split,
        study_annotators, study_items, study_outline, tuples,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn run_command_line(python: Python<'_>, arguments: Vec<OsString>) -> u8 {
        let status = python.detach(|| relata::run_command_line(arguments));
        // Python's exit knows nothing of Rust's buffer.
        let _ = std::io::stdout().flush();
        status
    }

    #[pyfunction]
    fn hub_model(model: &str) -> Option<(String, String)> {
        relata::HubModel::named(model).map(|model| (model.name, model.revision))
    }
}
