//! The model that weighs each annotator, and the plan that a study saves.

use itertools::Itertools;
use relata_tuples::correlation::spearman;
use relata_tuples::random::generator;
use relata_tuples::simulate::{Behaviour, true_values};

use crate::common::{Folder, assert_mentions};

/// Of the item `wN`.
fn values() -> Vec<f64> {
    true_values(100, 2.0, &mut generator(1, 0))
}

fn number(name: &str) -> usize {
    name[1..].parse().unwrap()
}

fn study() -> Folder {
    let folder = Folder::study("eng");
    folder.write("items.txt", (0..100).map(|n| format!("w{n}\n")).join(""));
    folder.ok("add --items items.txt");
    folder
}

/// Five simulated annotators take turns at the newest round. The last answers at random.
fn judge(folder: &Folder, times: usize, file: &str) {
    let (values, mut random) = (values(), generator(2, file.len() as u64));
    let mut rows = vec!["annotator,Item1,Item2,Item3,Item4,BestItem,WorstItem".to_owned()];
    for line in folder.ok("export tsv").stdout.lines() {
        let names = line.split('\t').collect_vec();
        let items = names.iter().map(|name| number(name) as u32).collect_vec();
        for _ in 0..times {
            let person = rows.len() % 5;
            let behaviour = [Behaviour::HONEST, Behaviour::Random][person / 4];
            let choice = behaviour.judge(&items, &values, &mut random);
            let [best, worst] = [choice.best(), choice.worst()].map(|at| names[at.unwrap()]);
            rows.push(format!("sim{person},{},{best},{worst}", names.join(",")));
        }
    }
    folder.write(file, rows.join("\n"));
    folder.ok(&format!("import {file}"));
}

fn accuracy(folder: &Folder, method: &str) -> f64 {
    let (rows, values) = (
        folder.ok(&format!("score --method {method}")).records(),
        values(),
    );
    let scores = rows.iter().map(|row| row["score"].parse().unwrap());
    let truth = rows.iter().map(|row| values[number(&row["item"])]);
    spearman(&scores.collect_vec(), &truth.collect_vec()).unwrap()
}

#[test]
fn a_random_annotator_loses_their_weight() {
    let folder = study();
    folder.ok("tuples");
    judge(&folder, 2, "answers.csv");
    assert!(accuracy(&folder, "weighted") > accuracy(&folder, "model") + 0.01);

    let review = folder.ok("review --json").json();
    for person in review["annotators"].as_array().unwrap() {
        let weight = person["weight"].as_f64().unwrap();
        assert_eq!(weight < 0.3, person["id"] == "sim4", "{person}");
    }
    folder.ok("report");
    assert_mentions(&folder.read("report.html"), &["Weight</th>"]);

    let figure = |method: &str| {
        let json = folder
            .ok(&format!("reliability --json --method {method}"))
            .json();
        json["model"]["reliability"].as_f64().unwrap()
    };
    assert!(figure("weighted") > figure("model"));
    let run = folder.ok("score answers.csv --method weighted");
    assert!(run.records()[0].contains_key("low"));
}

#[test]
fn relata_picks_the_weights_by_itself_but_not_in_a_study_of_format_1() {
    let folder = study();
    for file in ["first.csv", "second.csv"] {
        folder.ok("tuples --adaptive --factor 1");
        judge(&folder, 1, file);
    }
    let run = folder.ok("score");
    assert_mentions(&run.stderr, &["by the weighted model"]);
    assert_eq!(run.stdout, folder.ok("score --method weighted").stdout);

    let as_migrated = "UPDATE study SET weighs_annotators = 0";
    folder.database().execute(as_migrated, []).unwrap();
    let kept = folder.ok("score").stdout;
    assert_eq!(kept, folder.ok("score --method model").stdout);
    assert_ne!(kept, run.stdout);
}

#[test]
fn a_saved_plan_is_followed_with_no_flags_and_gives_a_split_half_figure() {
    let folder = study();
    let plan = folder
        .ok("plan --pairs 100 --quality high --accuracy 0.96 --save --json")
        .json();
    assert_eq!(plan["recommended"], "adaptive");
    let budget = plan["recipes"][3]["cost"]["judgments"].as_u64().unwrap();

    assert_mentions(&folder.ok("tuples").stderr, &["100 tuples", "At 2 a tuple"]);
    assert_mentions(&folder.ok("tuples").stderr, &["none has come in yet"]);
    let mut file = "round.csv".to_owned();
    judge(&folder, 2, &file);
    while folder.ok("status --json").json()["next"] == "tuples" {
        assert_mentions(&folder.ok("tuples").stderr, &["by the answers so far"]);
        file.insert(0, 'x');
        judge(&folder, 1, &file);
    }
    let judgments = folder.ok("status --json").json()["judgments"]
        .as_u64()
        .unwrap();
    assert!(judgments.abs_diff(budget) <= 4, "{judgments} of {budget}");
    assert_mentions(
        &folder.ok("tuples").stderr,
        &["the plan has all its rounds"],
    );
    assert!(folder.ok("reliability --json").json()["split_half"]["spearman"].is_f64());
    assert_mentions(&folder.ok("score").stderr, &["by the weighted model"]);
}

const ADAPTIVE_PLAN: &str = "plan --quality high --accuracy 0.96 --save";

#[test]
fn a_plan_after_a_pilot_still_has_a_round_judged_twice_and_is_not_released_early() {
    let folder = study();
    folder.ok("tuples --adaptive");
    judge(&folder, 1, "pilot.csv");
    folder.ok(ADAPTIVE_PLAN);
    assert_mentions(&folder.fails("split -o out"), &["100 of the plan's"]);
    assert_mentions(&folder.ok("tuples").stderr, &["75 tuples", "At 2 a tuple"]);
}

#[test]
fn status_leads_a_plan_past_earlier_tuples_and_late_items() {
    let folder = study();
    let next = || folder.ok("status --json").json()["next"].clone();
    folder.ok("tuples");
    folder.ok(ADAPTIVE_PLAN);
    assert_eq!(next(), "retuple");
    folder.ok("tuples --replace");
    assert_eq!(next(), "export");
    folder.write("more.txt", "late1\nlate2\nlate3\n");
    folder.ok("add --items more.txt");
    assert_eq!(next(), "tuples");
    assert_mentions(
        &folder.ok("tuples").stderr,
        &["3 new items", "At 2 a tuple"],
    );
    assert_eq!(next(), "export");
}

#[test]
fn agreement_on_adaptive_tuples_alone_is_marked() {
    let folder = study();
    folder.ok("tuples --adaptive");
    judge(&folder, 2, "first.csv");
    folder.ok("tuples --adaptive");
    judge(&folder, 1, "second.csv");
    folder.ok("undo");
    folder.write(
        "late.csv",
        folder.read("second.csv").replace("sim0", "late"),
    );
    folder.ok("import late.csv");
    let screen = folder.ok("review").stdout;
    let marked = screen
        .lines()
        .filter(|line| line.contains("%*"))
        .collect_vec();
    assert!(marked.len() == 1 && marked[0].contains("late"), "{screen}");
    folder.ok("report");
    assert_mentions(&folder.read("report.html"), &["On adaptive tuples alone"]);
}
