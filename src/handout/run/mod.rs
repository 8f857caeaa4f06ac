//! Handing tuples out in batches. Every export format starts here.

mod instructions;
mod list;
mod projects;
mod record;

use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

pub(crate) use instructions::{
    InstructionsError, have_model_written_part, instructions, name_no_question,
};
pub(crate) use list::NewestRound;
pub(crate) use projects::projects;

use super::allocation::{Allocation, PlannedTask, allocate};
use super::mix::Mixer;
use super::team::{self, Team};
use crate::answers::key_digest;
use crate::domain::markup::thousands;
use crate::domain::{Annotator, Batch, Channel, Item, Purpose, RoundKind, person_key};
use crate::language::Language;
use crate::rounds::UnprintableItem;
use crate::study::{FormerName, PooledTuple, Study, StudyError};
use crate::table::quote;
use crate::table::workbook_writer::{LONGEST_CELL, fits_in_a_cell};
use record::Recorder;

/// The size of a team that no round speaks of yet.
const FOR_PRACTICE: usize = 4;

#[derive(Debug, thiserror::Error)]
pub(crate) enum HandoutError {
    #[error(transparent)]
    Study(#[from] StudyError),
    #[error("{0} is excluded, so their answers would not count; name someone else")]
    Excluded(String),
    #[error("there are no tuples to print; run `relata tuples` first")]
    NothingToPrint,
    #[error(transparent)]
    Unprintable(#[from] UnprintableItem),
    #[error(
        "{} is longer than the {} characters that a cell of a workbook holds; leave it out with \
         `relata drop`, or use `relata export html`", quote(.id), thousands(LONGEST_CELL)
    )]
    TooLongForCell { id: String },
}

#[derive(Clone, Debug)]
pub(crate) struct HandoutOptions {
    pub channel: Channel,
    pub team: Team,
    /// Changes how many judgments the balanced rounds want for each tuple.
    pub per_tuple: Option<NonZeroU32>,
    /// The most tuples in one batch.
    pub batch: Option<NonZeroUsize>,
    pub seed: u64,
}

/// What one export gave out in one language.
#[derive(Clone, Debug, Default)]
pub(crate) struct Handout {
    pub batches: Vec<Batch>,
    /// Tasks that their annotator had been sent before.
    pub resent: usize,
    /// Unanswered tasks that now went to someone else, by the name of who had them.
    pub taken_over: Vec<(Option<String>, usize)>,
    /// People who have judged tuples of a sheet or project that is meant for anyone.
    pub to_keep_off: Vec<String>,
    /// Judgments that are wanted and still with nobody.
    pub left_open: usize,
    /// Judgments that are still awaited from people outside this export, on sheets that they
    /// have returned in part.
    pub left_unfinished: usize,
    /// Tasks that were mixed in, and will not be scored.
    pub practice: usize,
    pub tests: usize,
    pub repeats: usize,
    /// Tuples that go to nobody, as they hold a dropped item.
    pub withheld: usize,
}

/// Gives the team the tuples that lack judgments, and records who got what in which order.
/// Call it, and write the files, within [`Study::all_or_nothing`].
pub(crate) fn hand_out(
    study: &Study,
    lang: &str,
    options: &HandoutOptions,
) -> Result<Handout, HandoutError> {
    if let Some(wanted) = options.per_tuple {
        set_per_tuple(study, lang, wanted.get())?;
    }
    allocate_and_record(study, lang, options)
}

/// Changes what the unfinished balanced rounds want. A finished round keeps what it asked for,
/// unless all are finished and more is asked.
fn set_per_tuple(study: &Study, lang: &str, wanted: u32) -> Result<(), StudyError> {
    let pool = study.pool(lang)?;
    let lacking = pool.iter().filter(|pooled| pooled.lacking() > 0);
    let unfinished: HashSet<u32> = lacking.map(|pooled| pooled.tuple.round).collect();
    let mut rounds = study.rounds(lang)?;
    rounds.retain(|round| {
        matches!(round.kind, RoundKind::Balanced | RoundKind::Linking) && round.wanted > 0
    });
    match rounds.iter().any(|round| unfinished.contains(&round.row)) {
        true => rounds.retain(|round| unfinished.contains(&round.row)),
        false => rounds.retain(|round| round.wanted < wanted),
    }
    study.write(|| (rounds.iter()).try_for_each(|round| study.set_wanted(round.row, wanted)))
}

/// Why an export gave out nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoWork {
    NoTuples,
    AllJudged,
    /// The judgments that are lacking cannot come from this team.
    NeedsOthers {
        lacking: usize,
    },
}

pub(crate) fn why_no_work(study: &Study, languages: &[Language]) -> Result<NoWork, StudyError> {
    let (mut has_rounds, mut lacking) = (false, 0);
    for language in languages {
        has_rounds |= !study.rounds(language.code())?.is_empty();
        let pool = study.pool(language.code())?;
        lacking += scored(&pool).map(PooledTuple::lacking).sum::<usize>();
    }
    Ok(match lacking {
        _ if !has_rounds => NoWork::NoTuples,
        0 => NoWork::AllJudged,
        _ => NoWork::NeedsOthers { lacking },
    })
}

/// Refuses an item that a workbook cannot show. Call it before anything is recorded as handed out.
pub(crate) fn check_cell_lengths(study: &Study, lang: &str) -> Result<(), HandoutError> {
    let mut items = study.items(lang)?.into_iter().map(|stored| stored.item);
    match items.find(|item| item.dropped.is_none() && !item.text.parts().all(fits_in_a_cell)) {
        Some(item) => Err(HandoutError::TooLongForCell { id: item.id }),
        None => Ok(()),
    }
}

fn allocate_and_record(
    study: &Study,
    lang: &str,
    options: &HandoutOptions,
) -> Result<Handout, HandoutError> {
    let plan = study.snapshot(|| HandoutPlan::make(study, lang, options))?;
    study.write(|| {
        // The site may have handed out some of the same tuples meanwhile.
        let plan = match study.newest_assignment()? == plan.newest_assignment {
            true => plan,
            false => HandoutPlan::make(study, lang, options)?,
        };
        Ok(Handout {
            batches: plan.record(study, lang, options)?,
            ..summary(
                &plan.allocation,
                &plan.pool,
                &plan.annotators,
                options.team == Team::Anyone,
            )
        })
    })
}

/// Who is to get what, worked out on one view of the study.
struct HandoutPlan {
    newest_assignment: Option<u32>,
    pool: Vec<PooledTuple>,
    annotators: Vec<(u32, Annotator)>,
    items: HashMap<u32, Arc<Item>>,
    /// Goes before the names of batches and of numbered people, where there are several languages.
    prefix: String,
    names: Vec<Option<String>>,
    allocation: Allocation,
}

impl HandoutPlan {
    fn make(study: &Study, lang: &str, options: &HandoutOptions) -> Result<Self, HandoutError> {
        let (pool, annotators) = (study.pool(lang)?, study.annotators_in(Some(lang))?);
        let prefix = match study.languages()?.len() {
            1 => String::new(),
            _ => format!("{lang}-"),
        };
        let (names, mut allocation) = choose_team(
            &pool,
            &by_key(&annotators, &study.former_names()?),
            &prefix,
            options,
        )?;
        mix_in(&mut allocation, &pool, study, options);
        if options.team == Team::Anyone && options.channel.is_platform() {
            // The platform gives each tuple to as many people as it needs.
            allocation.left_open = 0;
        }
        let items = study.items(lang)?.into_iter();
        Ok(Self {
            newest_assignment: study.newest_assignment()?,
            items: items
                .map(|stored| (stored.row, Arc::new(stored.item)))
                .collect(),
            pool,
            annotators,
            prefix,
            names,
            allocation,
        })
    }

    fn record(
        &self,
        study: &Study,
        lang: &str,
        options: &HandoutOptions,
    ) -> Result<Vec<Batch>, StudyError> {
        for assignment in &self.allocation.taken_over {
            study.release_assignment(assignment.row)?;
        }
        let recorder = Recorder {
            study,
            lang,
            pool: &self.pool,
            items: &self.items,
            digests: (self.items.iter())
                .map(|(&row, item)| (row, key_digest(&item.text.key())))
                .collect(),
            channel: options.channel,
        };
        let mut batches = Vec::new();
        for (name, queue) in self.names.iter().zip(&self.allocation.queues) {
            let mut stem = team::file_stem(name.as_deref().unwrap_or("sheet"));
            if !stem.starts_with(&self.prefix) {
                stem.insert_str(0, &self.prefix);
            }
            for tasks in queue.chunks(options.batch.map_or(usize::MAX, NonZeroUsize::get)) {
                batches.push(recorder.record(&stem, name.as_deref(), tasks)?);
            }
        }
        Ok(batches)
    }
}

fn summary(
    allocation: &Allocation,
    pool: &[PooledTuple],
    annotators: &[(u32, Annotator)],
    is_for_anyone: bool,
) -> Handout {
    let count = |is_wanted: &dyn Fn(&PlannedTask) -> bool| {
        let tasks = allocation.queues.iter().flatten();
        tasks.filter(|task| is_wanted(task)).count()
    };
    let name_of = |row| {
        annotators
            .iter()
            .find(|(known, _)| Some(*known) == row)
            .map(|(_, who)| who.id.clone())
    };
    let taken_over = allocation
        .taken_over
        .iter()
        .map(|assignment| assignment.given.annotator)
        .sorted();
    let judges = (allocation.queues.iter().flatten())
        .filter(|task| task.purpose == Purpose::Normal && pool[task.tuple].is_scored())
        .flat_map(|task| &pool[task.tuple].judged_by);
    let judges = judges.filter(|_| is_for_anyone).sorted().dedup();
    Handout {
        to_keep_off: judges.filter_map(|&row| name_of(Some(row))).collect(),
        batches: Vec::new(),
        resent: count(&|task| task.resent.is_some()),
        taken_over: taken_over
            .dedup_with_count()
            .map(|(count, row)| (name_of(row), count))
            .collect(),
        left_open: allocation.left_open,
        left_unfinished: left_unfinished(allocation, pool),
        practice: count(&|task| pool[task.tuple].is_practice()),
        tests: count(&|task| task.purpose == Purpose::Test),
        repeats: count(&|task| task.purpose == Purpose::Repeat),
        withheld: pool.iter().filter(|pooled| pooled.is_withheld).count(),
    }
}

fn left_unfinished(allocation: &Allocation, pool: &[PooledTuple]) -> usize {
    let assignments = scored(pool).flat_map(|pooled| &pooled.assignments);
    let answered = assignments.filter(|out| out.answered);
    let begun: HashSet<u32> = answered.filter_map(|out| out.given.batch).collect();
    let moved: HashSet<u32> = allocation.taken_over.iter().map(|out| out.row).collect();
    scored(pool)
        .filter(|pooled| pooled.lacking() > 0)
        .flat_map(PooledTuple::awaited)
        .filter(|out| out.given.batch.is_some_and(|batch| begun.contains(&batch)))
        .filter(|out| {
            !moved.contains(&out.row) && !allocation.people.contains(&out.given.annotator)
        })
        .count()
}

/// The people whom a team may name, by the keys of the names that they have or had.
fn by_key<'a>(
    annotators: &'a [(u32, Annotator)],
    former: &[FormerName],
) -> HashMap<String, &'a (u32, Annotator)> {
    let former = former.iter().filter_map(|one| {
        let person = annotators.iter().find(|(row, _)| *row == one.annotator)?;
        Some((&one.source, &one.name, person))
    });
    let present = (annotators.iter()).map(|person| (&person.1.source, &person.1.id, person));
    let own = (present.chain(former)).filter(|(source, ..)| *source == Annotator::OWN_SOURCE);
    // The first to have a key keeps it.
    (own.rev()
        .map(|(_, name, person)| (person_key(name), person)))
    .collect()
}

/// The team's names and its allocation. A number means the people numbered so far, unless new
/// people could take more of the work, as after a drop-out.
fn choose_team(
    pool: &[PooledTuple],
    by_key: &HashMap<String, &(u32, Annotator)>,
    prefix: &str,
    options: &HandoutOptions,
) -> Result<(Vec<Option<String>>, Allocation), HandoutError> {
    let known = |name: &str| by_key.get(&person_key(name)).copied();
    let is_excluded = |name: &str| known(name).is_some_and(|(_, who)| who.excluded.is_some());
    let allocate_to = |names: Vec<String>| {
        let people = names
            .iter()
            .map(|name| known(name).map(|(row, _)| *row))
            .collect_vec();
        let spelt_as_before =
            |name: String| Some(known(&name).map_or(name, |(_, who)| who.id.clone()));
        (
            names.into_iter().map(spelt_as_before).collect_vec(),
            allocate(pool, &people, options.seed),
        )
    };
    let allocate_to_numbered = |count: usize| {
        let numbered = || (1..).map(|number: usize| format!("{prefix}annotator{number}"));
        let same = numbered().filter(|name| !is_excluded(name));
        let new = numbered().filter(|name| known(name).is_none());
        let same = allocate_to(same.take(count).collect());
        let new = allocate_to(new.take(count).collect());
        if new.1.size() > same.1.size() {
            new
        } else {
            same
        }
    };
    Ok(match &options.team {
        Team::Anyone => (vec![None], allocate(pool, &[None], options.seed)),
        Team::Named(names) => match names.iter().find(|name| is_excluded(name)) {
            Some(name) => return Err(HandoutError::Excluded(name.clone())),
            None => allocate_to(names.clone()),
        },
        Team::Numbered(count) => allocate_to_numbered(*count),
        Team::Enough => {
            let most = scored(pool).map(PooledTuple::lacking).max();
            allocate_to_numbered(most.unwrap_or(FOR_PRACTICE).clamp(1, team::MOST_PEOPLE))
        }
    })
}

fn scored(pool: &[PooledTuple]) -> impl Iterator<Item = &PooledTuple> {
    pool.iter().filter(|pooled| pooled.is_scored())
}

/// Puts practice before each queue, and checks within it.
fn mix_in(
    allocation: &mut Allocation,
    pool: &[PooledTuple],
    study: &Study,
    options: &HandoutOptions,
) {
    let mut mixer = Mixer::new(pool, &study.settings().checks, options.seed);
    // Practice goes out alone to people who were asked for by name, or while there is no other
    // work.
    let may_go_alone = matches!(options.team, Team::Named(_)) || scored(pool).next().is_none();
    for (queue, &person) in allocation.queues.iter_mut().zip(&allocation.people) {
        if may_go_alone || !queue.is_empty() {
            let work = std::mem::replace(queue, mixer.practice(person));
            queue.extend(mixer.with_checks(person, work));
        }
    }
}
