//! A step that runs on threads of its own, so that Python stays free to draw its progress and to
//! hear Ctrl-C.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use relata::{Argument, Observer, Progress};
use serde_json::{Value, json};

use crate::RelataError;
use crate::arguments::spell;

/// What the command has on its main thread.
const STACK_BYTES: usize = 8 << 20;

pub(crate) type Failure = Box<dyn std::error::Error + Send + Sync>;

#[pyclass(frozen)]
pub(crate) struct Job {
    shared: Arc<SharedState>,
    outcome: Mutex<Receiver<Result<Value, Failure>>>,
}

#[derive(Default)]
struct SharedState(Mutex<State>);

#[derive(Default)]
struct State {
    step: String,
    done: u64,
    total: Option<u64>,
    notes: Vec<String>,
    warnings: Vec<String>,
    is_cancelled: bool,
}

impl Job {
    pub(crate) fn start(
        work: impl FnOnce(Observer) -> Result<Value, Failure> + Send + 'static,
    ) -> Self {
        Argument::spell_with(spell);
        let (shared, (sender, receiver)) = (Arc::<SharedState>::default(), mpsc::channel());
        let observer = Observer::new(shared.clone());
        thread::spawn(move || {
            // Rayon's global pool would hang in a forked process, and wait behind cancelled work.
            let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES);
            let pool = pool.build().map_err(Failure::from);
            let _ = sender.send(pool.and_then(|pool| pool.install(|| work(observer))));
        });
        Self {
            shared,
            outcome: Mutex::new(receiver),
        }
    }
}

#[pymethods]
impl Job {
    /// The result with its notes and warnings as JSON, or `None` if it takes longer than this.
    fn wait(&self, python: Python<'_>, seconds: f64) -> PyResult<Option<String>> {
        let outcome = python.detach(|| {
            let outcome = self.outcome.lock().unwrap_or_else(PoisonError::into_inner);
            outcome.recv_timeout(Duration::from_secs_f64(seconds))
        });
        match outcome {
            Ok(Ok(value)) => {
                let state = self.shared.lock();
                let mut reply = json!({ "notes": state.notes, "warnings": state.warnings });
                reply["value"] = value;
                Ok(Some(reply.to_string()))
            }
            Ok(Err(failure)) => Err(RelataError::new_err(failure.to_string())),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(PyRuntimeError::new_err(
                "relata met a fault of its own; standard error says where",
            )),
        }
    }

    /// The current step, its finished units, and all of them where that is known.
    fn progress(&self) -> (String, u64, Option<u64>) {
        let state = self.shared.lock();
        (state.step.clone(), state.done, state.total)
    }

    /// Ends the work when it next reports progress.
    fn cancel(&self) {
        self.shared.lock().is_cancelled = true;
    }
}

impl SharedState {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn unless_cancelled(&self) -> MutexGuard<'_, State> {
        let state = self.lock();
        if state.is_cancelled {
            panic::resume_unwind(Box::new("cancelled"));
        }
        state
    }
}

impl Progress for SharedState {
    fn start(&self, step: &str, total: Option<u64>) {
        let mut state = self.unless_cancelled();
        (state.step, state.done, state.total) = (step.to_owned(), 0, total);
    }

    fn advance(&self, units: u64) {
        self.unless_cancelled().done += units;
    }

    fn note(&self, message: &str) {
        self.lock().notes.push(message.to_owned());
    }

    fn warn(&self, message: &str) {
        self.lock().warnings.push(message.to_owned());
    }
}
