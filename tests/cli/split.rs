//! `relata split`, on files and on a study.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::common::{Folder, Record, assert_mentions, records};

const SIDES: [&str; 3] = ["train", "dev", "test"];

/// A dataset in SemRel's format, whose ids and order both follow the scores.
fn dataset(pairs: impl IntoIterator<Item = (usize, usize)>) -> String {
    let row = |(n, (a, b))| format!("old{n:03},\"वाक्य {a}।\nỌ̀rọ̀ {b}\",{}\n", n as f64 / 1000.0);
    let rows: String = pairs.into_iter().enumerate().map(row).collect();
    format!("PairID,Text,Score\n{rows}")
}

/// 200 pairs, every two of which share their first sentence.
fn scored_folder() -> Folder {
    let folder = Folder::new();
    folder.write("in.csv", dataset((0..200).map(|n| (n / 2, n))));
    folder
}

fn released(folder: &Folder, lang: &str) -> [Vec<Record>; 3] {
    SIDES.map(|side| records(&folder.read(&format!("out/{lang}/{lang}_{side}.csv"))))
}

fn listing(folder: &Folder, name: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(name)).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

fn leaks(parts: &[Vec<Record>; 3]) -> bool {
    let mut sides = BTreeMap::new();
    parts.iter().enumerate().any(|(side, rows)| {
        let mut sentences = rows.iter().flat_map(|row| row["Text"].lines());
        sentences.any(|sentence| *sides.entry(sentence).or_insert(side) != side)
    })
}

#[test]
fn a_file_splits_cleanly_under_the_code_as_typed() {
    let folder = scored_folder();
    let run = folder.ok("split in.csv --lang esp -o out");
    assert_mentions(&run.stderr, &["200 pairs", "70.0%", "esp_train.csv"]);
    let parts = released(&folder, "esp");
    assert_eq!(parts.each_ref().map(Vec::len), [140, 20, 40]);
    assert!(!leaks(&parts));

    let content = |rows: Vec<Record>| -> BTreeSet<(String, u64)> {
        let bits = |row: &Record| row["Score"].parse::<f64>().unwrap().to_bits();
        rows.iter()
            .map(|row| (row["Text"].clone(), bits(row)))
            .collect()
    };
    assert_eq!(
        content(parts.concat()),
        content(records(&folder.read("in.csv")))
    );
}

#[test]
fn ids_reveal_nothing_and_the_key_leads_back() {
    let folder = scored_folder();
    folder.ok("split in.csv --lang hin -o out --key key.csv");
    let parts = released(&folder, "hin");
    assert_eq!(parts[0][0]["PairID"], "hin-train-0001");
    let rises = parts[0]
        .windows(2)
        .filter(|two| two[0]["Score"] < two[1]["Score"]);
    assert!((55..85).contains(&rises.count()));

    let texts = |rows: Vec<Record>| -> BTreeMap<String, String> {
        rows.iter()
            .map(|row| (row["PairID"].clone(), row["Text"].clone()))
            .collect()
    };
    let (old, new) = (
        texts(records(&folder.read("in.csv"))),
        texts(parts.concat()),
    );
    let key = records(&folder.read("key.csv"));
    assert_eq!(key.len(), 200);
    assert!(
        key.iter()
            .all(|row| old[&row["item"]] == new[&row["PairID"]])
    );
}

#[test]
fn the_seed_alone_decides() {
    let folder = scored_folder();
    let with = |flags: &str| {
        folder.ok(&format!("split in.csv --lang hin -o out --force {flags}"));
        released(&folder, "hin")
    };
    assert_eq!(with(""), with(""));
    assert_ne!(with(""), with("--seed 2"));
}

#[test]
fn repeats_self_pairs_and_unscored_rows_are_listed() {
    let folder = Folder::new();
    folder.write(
        "in.csv",
        "item,score,sentence1,sentence2\n\
         a,0.25,Ya zo.,Ta tafi.\nb,0.75,Ta tafi.,Ya zo.\nc,1,Sannu.,Sannu.\nd,,Ina kwana?,Lafiya.\n",
    );
    let run = folder.ok("split in.csv --lang hau --ratios 0,0,100 -o out");
    assert_mentions(
        &run.stderr,
        &["b  merged into a", "c  pairs a sentence", "d  has no score"],
    );
    let expected = "PairID,Text,Score\nhau-test-0001,\"Ya zo.\nTa tafi.\",0.5\n";
    assert_eq!(folder.read("out/hau/hau_test.csv"), expected);
}

#[test]
fn single_texts_split_too() {
    let folder = Folder::new();
    let rows: String = (0..30)
        .map(|n| format!("word{n},0.{n:02},1,1,8\n"))
        .collect();
    folder.write("in.csv", format!("item,score,best,worst,shown\n{rows}"));
    folder.ok("split in.csv --lang eng -o out");
    let parts = released(&folder, "eng");
    assert_eq!(parts.each_ref().map(Vec::len), [21, 3, 6]);
    assert!(
        parts
            .concat()
            .iter()
            .all(|row| row["Text"].starts_with("word"))
    );
}

#[test]
fn a_lang_column_gives_each_language_its_own_folder() {
    let folder = Folder::new();
    let row = |n: usize| format!("{},p{n},0.5,one {n},two {n}\n", ["hau", "spa"][n % 2]);
    let rows: String = (0..40).map(row).collect();
    folder.write(
        "in.csv",
        format!("lang,item,score,sentence1,sentence2\n{rows}"),
    );
    folder.ok("split in.csv -o all");
    assert_eq!(listing(&folder, "all"), ["README.md", "hau", "spa"]);
    folder.ok("split in.csv --lang esp -o out");
    assert_eq!(released(&folder, "esp").concat().len(), 20);
    assert_mentions(
        &folder.fails("split in.csv --lang yor -o out"),
        &["hau, spa"],
    );
}

#[test]
fn an_earlier_train_set_does_not_stay_beside_a_new_test_set() {
    let folder = scored_folder();
    folder.write("out/hin/notes.txt", "mine");
    folder.ok("split in.csv --lang hin -o out");
    folder.ok("split in.csv --lang hin -o out --ratios 0,30,70 --force");
    assert_eq!(
        listing(&folder, "out/hin"),
        [
            "brought",
            "hin_about.json",
            "hin_dev.csv",
            "hin_dev.parquet",
            "hin_test.csv",
            "hin_test.parquet",
            "notes.txt"
        ]
    );
}

#[test]
fn inputs_and_other_files_are_never_replaced() {
    let folder = scored_folder();
    folder.ok("split in.csv --lang hin -o out --key key.csv");
    let before = released(&folder, "hin");
    for flags in ["", "--ratios 0,50,50"] {
        let message = folder.fails(&format!(
            "split out/hin/hin_train.csv --lang hin -o ./out {flags}"
        ));
        assert_mentions(&message, &["is an input"]);
    }
    folder.write("answers.csv", "best,worst\n1,2\n");
    folder.fails("split in.csv --lang hin -o out --seed 2 --key answers.csv");
    assert_eq!(folder.read("answers.csv"), "best,worst\n1,2\n");
    assert_eq!(released(&folder, "hin"), before);
    folder.ok("split in.csv --lang hin -o out --key key.csv");
}

#[test]
fn one_chain_is_refused_until_its_bridges_may_be_dropped() {
    let folder = Folder::new();
    folder.write(
        "in.csv",
        dataset((0..200usize).map(|n| (n / 2, n.div_ceil(2)))),
    );
    let message = folder.fails("split in.csv --lang hin -o out");
    assert_mentions(
        &message,
        &[
            "no usable clean split",
            "--drop-bridges",
            "2 bridging pairs",
        ],
    );
    assert!(!folder.path("out").exists());

    let run = folder.ok("split in.csv --lang hin -o out --drop-bridges");
    assert_eq!(run.stderr.matches("bridges two splits").count(), 2);
    let parts = released(&folder, "hin");
    assert_eq!((parts.concat().len(), leaks(&parts)), (198, false));
}

#[test]
fn bad_requests_say_what_to_do() {
    let folder = scored_folder();
    let usage = |arguments| folder.run(arguments).exits(2).stderr;
    assert_mentions(&usage("split in.csv -o out"), &["--lang"]);
    assert_mentions(
        &usage("split in.csv --lang hin --ratios 70,30"),
        &["70,10,20"],
    );
    folder.write("unlabelled.csv", "PairID,Text\na,\"x\ny\"\n");
    assert_mentions(
        &folder.fails("split unlabelled.csv --lang hin"),
        &["no scores"],
    );
    folder.write("two.csv", dataset([(1, 1), (2, 2)]));
    assert_mentions(&folder.fails("split two.csv --lang hin"), &["too few"]);
    assert_mentions(
        &folder.fails("split in.csv --lang hin --group document"),
        &["relata add"],
    );
}

/// Imports scripted answers to tab-separated tuples: the first item best, and the last worst.
fn judge(folder: &Folder, tuples: &str, annotator: &str) {
    let answer = |line: &str| {
        let items: Vec<&str> = line.split('\t').collect();
        format!("{line}\t{}\t{}\t{annotator}\n", items[0], items[3])
    };
    let rows: String = tuples.lines().map(answer).collect();
    let header = "Item1\tItem2\tItem3\tItem4\tBestItem\tWorstItem\tannotator";
    folder.write("answers.tsv", format!("{header}\n{rows}"));
    folder.ok("import answers.tsv");
}

#[test]
fn a_study_waits_for_half_its_judgments() {
    let folder = Folder::study_of_pairs(50);
    folder.ok("tuples");
    assert_mentions(
        &folder.fails("split -o out --partial"),
        &["nothing has been judged"],
    );

    let tuples = folder.ok("export tsv").stdout;
    judge(&folder, &tuples, "first");
    assert_mentions(
        &folder.fails("split -o out"),
        &["50 of 50", "8 of 32", "--partial"],
    );
    assert!(!folder.path("out").exists());
    assert_mentions(
        &folder.ok("split -o early --partial").stderr,
        &["under half"],
    );

    judge(&folder, &tuples, "second");
    folder.ok("split -o out");
    assert_eq!(
        released(&folder, "eng").each_ref().map(Vec::len),
        [35, 5, 10]
    );
}

#[test]
fn an_imported_round_owes_nothing_but_every_item_needs_a_judgment() {
    let folder = Folder::study_of_pairs(12);
    judge(&folder, "p0\tp1\tp2\tp3\np4\tp5\tp6\tp7\n", "first");
    assert_mentions(&folder.fails("split -o out"), &["4 of 12", "p8 has none"]);
    assert_mentions(
        &folder.ok("split -o out --partial").stderr,
        &["8 pairs", "p11  has no score"],
    );
    judge(&folder, "p8\tp9\tp10\tp11\n", "first");
    folder.ok("split -o out");
    assert_eq!(released(&folder, "eng").concat().len(), 12);
}

#[test]
fn scores_by_id_take_their_sentences_from_the_file_of_pairs() {
    let folder = Folder::new();
    let id = |n: usize| format!("eng-abcdef{n:04}");
    let pair = |n| format!("{},Boat {} left.,Market {n} opened.\n", id(n), n / 2);
    let score = |n| format!("{},0.{n:02}\n", id(n));
    let pairs: String = (0..60).map(pair).collect();
    let scores: String = (0..60).map(score).collect();
    folder.write("pairs.csv", format!("id,sentence1,sentence2\n{pairs}"));
    folder.write("scores.csv", format!("item,score\n{scores}"));
    let refusal = folder.fails("split scores.csv --lang eng -o out");
    assert_mentions(&refusal, &["eng-abcdef0000", "pairs.csv"]);

    folder.ok("split scores.csv pairs.csv --lang eng -o out");
    let rows = released(&folder, "eng").concat();
    assert_eq!(rows.len(), 60);
    let seventh = rows.iter().find(|row| row["Score"] == "0.07").unwrap();
    assert_eq!(seventh["Text"], "Boat 3 left.\nMarket 7 opened.");
}

#[test]
fn ratings_that_name_no_rater_all_count() {
    let folder = Folder::new();
    let row = |n: usize| {
        format!(
            "p{0},The boat {0} left.,The market {0} opened.,,{1}\n",
            n / 3,
            n % 3
        )
    };
    let rows: String = (0..30).map(row).collect();
    folder.write(
        "ratings.csv",
        format!("id,sentence1,sentence2,annotator,score\n{rows}"),
    );
    folder.ok("split ratings.csv --lang English --ratios 100,0,0 -o out");
    let rows = crate::common::records(&folder.read("out/English/English_train.csv"));
    assert!(rows.len() == 10 && rows.iter().all(|row| row["Score"].parse() == Ok(1.0)));
}
