//! Random sequences of commands on two copies of a study, against a plain model of what should
//! count. `RELATA_SEQUENCES=200` runs more of them.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::common::{Folder, Record, Run, assert_mentions, records, set, to_csv};

const COMMANDS: usize = 36;
/// Who gets their sheets from each copy. Either copy may import them.
const TEAMS: [[&str; 2]; 2] = [["ada", "bo"], ["cy", "di"]];

/// A person, and the items that they saw in the order shown.
type Question = (&'static str, Vec<String>);
/// The places of best and worst, from 0.
type Answer = [usize; 2];

#[derive(Clone, Debug)]
enum Effect {
    Answers(Vec<(Question, Answer)>),
    Excludes(&'static str, bool),
    Nothing,
}

/// One copy, with the steps that stand in it by their numbers.
struct Modelled {
    folder: Folder,
    steps: BTreeMap<u32, Effect>,
    /// The answers of the steps that were undone.
    taken_back: Vec<(Question, Answer)>,
}

impl Modelled {
    /// Every answer to each question, oldest first. The last one counts.
    fn answers(&self) -> BTreeMap<Question, Vec<Answer>> {
        let mut all: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for effect in self.steps.values() {
            if let Effect::Answers(answers) = effect {
                for (question, answer) in answers {
                    all.entry(question.clone()).or_default().push(*answer);
                }
            }
        }
        all
    }

    /// How often each item was best, was worst and was shown.
    fn expected_counts(&self) -> String {
        let mut excluded = BTreeSet::new();
        for effect in self.steps.values() {
            match effect {
                Effect::Excludes(person, true) => excluded.insert(person),
                Effect::Excludes(person, false) => excluded.remove(person),
                _ => false,
            };
        }
        let mut tallies: BTreeMap<String, [usize; 3]> = BTreeMap::new();
        for ((person, shown), answers) in self.answers() {
            let [best, worst] = answers[answers.len() - 1];
            for (place, item) in shown
                .into_iter()
                .enumerate()
                .filter(|_| !excluded.contains(&person))
            {
                let tally = tallies.entry(item).or_default();
                tally[0] += usize::from(place == best);
                tally[1] += usize::from(place == worst);
                tally[2] += 1;
            }
        }
        let line = |(item, [best, worst, shown]): (String, [usize; 3])| {
            format!("{item}:{best}/{worst}/{shown}")
        };
        tallies.into_iter().map(line).sorted().join(" ")
    }

    fn actual_counts(&self) -> String {
        let run = self.folder.run("score");
        if run.code != Some(0) {
            assert_mentions(&run.stderr, &["judgment"]);
            return String::new();
        }
        let line = |row: &Record| {
            let [item, best, worst, shown] =
                ["sentence1", "best", "worst", "shown"].map(|name| &row[name]);
            (shown != "0").then(|| format!("{item}:{best}/{worst}/{shown}"))
        };
        run.records().iter().filter_map(line).sorted().join(" ")
    }

    fn last_step(&self) -> u32 {
        self.folder.query("SELECT max(id) FROM step")[0]
    }

    /// Runs a command, which has `effect` if it succeeds and none if it fails.
    fn run(&mut self, command: &str, effect: Effect) -> Run {
        println!("{}: {command}", self.folder.path("").display());
        let before = self.last_step();
        let run = self.folder.run(command);
        let after = self.last_step();
        match run.code {
            Some(0) if after > before => drop(self.steps.insert(after, effect)),
            Some(0) => assert!(
                !matches!(effect, Effect::Answers(new) if !new.is_empty()),
                "no step"
            ),
            code => assert_eq!((code, after), (Some(1), before), "{}", run.stderr),
        }
        run
    }

    /// The last step can always be undone, and another unless later ones are named.
    fn undo(&mut self, step: u32) {
        let run = self.run(&format!("undo {step}"), Effect::Nothing);
        if run.code == Some(0) {
            if let Some(Effect::Answers(answers)) = self.steps.remove(&step) {
                self.taken_back.extend(answers);
            }
        } else {
            let is_named = |later: &u32| run.stderr.contains(&format!("step {later}:"));
            assert!(
                self.steps
                    .keys()
                    .any(|later| *later > step && is_named(later)),
                "{}",
                run.stderr
            );
        }
    }
}

/// A person's newest sheet, and how often they have changed their mind.
struct Sheet {
    rows: Vec<Record>,
    version: usize,
}

impl Sheet {
    /// The sheet with its first `count` rows filled in, and their answers.
    fn fill(&self, person: &'static str, count: usize) -> (String, Vec<(Question, Answer)>) {
        let best = self.version % 4;
        let answer = [best, (best + 1 + self.version / 4) % 4];
        let (mut rows, mut answers) = (self.rows.clone(), Vec::new());
        for row in rows.iter_mut().take(count) {
            set(row, "best", &(answer[0] + 1).to_string());
            set(row, "worst", &(answer[1] + 1).to_string());
            let shown = (1..=4).map(|place| row[&format!("pair{place}a")].clone());
            answers.push(((person, shown.collect()), answer));
        }
        (to_csv(&rows), answers)
    }
}

fn two_copies() -> [Modelled; 2] {
    let (first, second) = (Folder::study_of_pairs(8), Folder::new());
    first.ok("tuples --factor 0.5 --per-tuple 9");
    first.ok(&format!("backup {}", second.path("").display()));
    [first, second].map(|folder| {
        folder.write("junk.csv", "not,a\nsheet,at all\n");
        Modelled {
            folder,
            steps: BTreeMap::new(),
            taken_back: Vec::new(),
        }
    })
}

fn run_sequence(seed: u64) {
    let mut chance = ChaCha8Rng::seed_from_u64(seed);
    let mut copies = two_copies();
    let mut sheets: BTreeMap<&str, Sheet> = BTreeMap::new();
    for _ in 0..COMMANDS {
        let home = chance.random_range(0..2);
        let person = *TEAMS[home].choose(&mut chance).unwrap();
        let mut at = chance.random_range(0..2);
        let kind = chance.random_range(0..12);
        match (kind, sheets.get_mut(person)) {
            (0, _) => {
                at = home;
                let export = format!("export csv --annotators {person} -o junk.csv/sheet.csv");
                copies[at].run(&export, Effect::Nothing).exits(1);
            }
            (1, _) | (2..=6, None) => {
                at = home;
                let run = copies[at].run(
                    &format!("export csv --annotators {person} -o -"),
                    Effect::Nothing,
                );
                if run.code == Some(0) {
                    let (rows, version) = (
                        records(&run.stdout),
                        sheets.get(person).map_or(0, |old| old.version),
                    );
                    sheets.insert(person, Sheet { rows, version });
                }
            }
            (2..=6, Some(sheet)) => {
                sheet.version = (sheet.version + chance.random_range(0..2)).min(11);
                let (text, mut answers) = sheet.fill(person, chance.random_range(1..=4));
                let (copy, file) = (&mut copies[at], format!("{person}.csv"));
                let known = copy.answers();
                answers.retain(|(question, answer)| {
                    known.get(question).and_then(|all| all.last()) != Some(answer)
                });
                copy.folder.write(&file, text);
                match kind {
                    2 => copy
                        .run(&format!("import {file} junk.csv"), Effect::Nothing)
                        .exits(1),
                    _ => copy
                        .run(
                            &format!("import {file} --replace"),
                            Effect::Answers(answers),
                        )
                        .exits(0),
                };
            }
            (7, _) => {
                at = 0;
                let (command, is_out) = *[("exclude", true), ("include", false)]
                    .choose(&mut chance)
                    .unwrap();
                copies[at].run(
                    &format!("{command} {person} --reason test"),
                    Effect::Excludes(person, is_out),
                );
            }
            (8 | 9, _) => {
                at = 0;
                let (ours, theirs) = (copies[0].answers(), copies[1].answers());
                // Theirs wins, unless ours is the same or a correction that they have never seen.
                let new = theirs.into_iter().filter_map(|(question, there)| {
                    let answer = there[there.len() - 1];
                    let stays = ours.get(&question).is_some_and(|here| {
                        let standing = here[here.len() - 1];
                        let is_seen = there.contains(&standing)
                            || copies[1].taken_back.contains(&(question.clone(), standing));
                        standing == answer || here.contains(&answer) && !is_seen
                    });
                    (!stays).then_some((question, answer))
                });
                let merge = format!("import {} --replace", copies[1].folder.path("").display());
                copies[at]
                    .run(&merge, Effect::Answers(new.collect()))
                    .exits(0);
            }
            _ => {
                let steps = copies[at].steps.keys().copied().collect_vec();
                if let Some(&step) = steps.choose(&mut chance) {
                    copies[at].undo(step);
                }
            }
        }
        assert_eq!(
            copies[at].actual_counts(),
            copies[at].expected_counts(),
            "seed {seed}"
        );
    }

    for mut copy in copies {
        let stored = || copy.folder.query::<u32>("SELECT count(*) FROM judgment");
        let before = stored();
        while copy.steps.pop_last().is_some() {
            copy.folder.ok("undo");
        }
        let status = copy.folder.ok("status --json").json();
        assert_eq!(
            [&status["judgments"], &status["awaited"], &status["tuples"]],
            [0, 0, 4]
        );
        assert_eq!(stored(), before, "undo deletes no judgment");
        assert!(
            copy.folder
                .query::<String>("PRAGMA foreign_key_check")
                .is_empty()
        );
    }
}

#[test]
fn what_counts_follows_the_model_through_undo_failures_and_merges() {
    let sequences = std::env::var("RELATA_SEQUENCES").map_or(3, |count| count.parse().unwrap());
    (0..sequences).for_each(run_sequence);
}
