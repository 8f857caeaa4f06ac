//! `erase`.

use crate::common::{Folder, assert_mentions, set};
use crate::history::{fill, status};
use crate::returned::{filled, save, study_and_sheet};
use crate::site::client::Site;

/// Zainab and bo have judged eight tuples each, and each has a row set aside.
fn judged() -> Folder {
    let study = Folder::study_of_pairs(8);
    study.ok("tuples --factor 1 --per-tuple 3");
    study.ok("export csv --annotators Zainab,bo");
    for (name, file) in [("Zainab", "fromZainab.csv"), ("bo", "bo.csv")] {
        fill(&study, name, 1, if name == "bo" { 2 } else { 3 });
        let sheet = study.read(&format!("{name}.csv"));
        let spoilt = sheet.lines().nth(1).unwrap().replace(",1,", ",9,");
        study.write(file, format!("{sheet}{spoilt}\n"));
        study.ok(&format!("import {file}"));
    }
    study.ok("exclude ZAINAB --reason zainab-was-ill");
    study.ok("include zainab");
    study.ok("drop p1 --reason Zainab's-address");
    study.ok("restore p1");
    study
}

#[track_caller]
fn assert_gone(study: &Folder) {
    for name in ["study.db", "study.db-wal", "study.db-journal"] {
        let bytes = std::fs::read(study.path(name)).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes).to_lowercase();
        assert!(!text.contains("zainab"), "{name}");
    }
    assert!(study.query::<String>("PRAGMA foreign_key_check").is_empty());
}

#[test]
fn a_person_leaves_the_file_itself_and_what_still_holds_them_is_listed() {
    let study = judged();
    let elsewhere = Folder::new();
    let backup = elsewhere.path("monday").display().to_string();
    study.ok(&format!("backup {backup}"));
    study.ok("split --partial --ratios 100,0,0 -o out");
    let refusal = study.fails("erase zainab");
    assert_mentions(&refusal, &["8 judgments", "1 set-aside row", "--yes"]);
    assert_eq!(status(&study)["judgments"], 16);

    let said = study.ok("erase zainab --yes").stderr;
    assert_mentions(&said, &["Zainab.csv", "fromZainab.csv", "monday", "  out"]);
    assert_gone(&study);
    let now = status(&study);
    assert_eq!(
        [&now["judgments"], &now["awaited"], &now["annotators"]],
        [8, 0, 1]
    );
    assert_eq!(study.query::<u32>("SELECT count(*) FROM judgment"), [8]);
    assert_eq!(study.ok("import --set-aside").records().len(), 1);
    assert_mentions(&study.fails("undo"), &["final"]);

    assert_mentions(&study.fails("import fromZainab.csv"), &["has been erased"]);
    assert_gone(&study);

    study.ok("undo 5");
    assert_eq!(
        status(&study)["judgments"],
        0,
        "bo's import can still be undone"
    );
}

#[test]
fn answers_can_be_kept_without_the_name() {
    let study = judged();
    let scores = study.ok("score").stdout;
    study.ok("rename Zainab Z.B.");
    study.ok("erase Z.B. --keep-answers --yes");
    study.fails("import fromZainab.csv");
    assert_gone(&study);
    assert_eq!(study.ok("score").stdout, scores);
    assert_mentions(&study.ok("status --by-annotator").stdout, &["erased-1"]);
}

#[test]
fn someone_on_the_running_site_loses_their_link_and_consent() {
    let site = Site::start(judged(), "");
    let (link, first) = site.begin("zainab2");
    site.answer(&link, &first, 1, 2);
    site.folder.ok("erase zainab2 --yes");
    site.folder.ok("erase zainab --yes");
    assert_gone(&site.folder);
    assert_eq!(site.get(&link).status, 404);
    assert_eq!(
        ["link", "consent", "turn"].map(|table| site.count(table)),
        [0; 3]
    );
    let (link, first) = site.begin("cy");
    site.answer(&link, &first, 1, 2);
    assert_eq!(status(&site.folder)["judgments"], 9);
}

#[test]
fn nothing_stays_of_a_forwarded_sheet_or_a_former_name() {
    let (study, rows) = study_and_sheet("", "--annotators ada");
    save(&study, "ada.csv", &filled(&rows, |_| false));
    let mut forwarded = filled(&rows, |_| true);
    forwarded.iter_mut().for_each(|row| set(row, "comment", ""));
    set(&mut forwarded[0], "comment", "I was ill");
    save(&study, "zainab.csv", &forwarded);
    study.ok("import ada.csv zainab.csv --person-per-file");
    study.ok("tuples --factor 1");
    study.ok("export csv --annotators zainab");
    study.ok("rename zainab Z9");
    study.ok("export csv --annotators Z9");

    assert_mentions(&study.ok("erase Z9 --yes").stderr, &["zainab"]);
    assert_gone(&study);
    assert!(study.query::<String>("SELECT text FROM comment").is_empty());
    assert_mentions(&study.fails("import zainab.csv"), &["has been erased"]);
}
