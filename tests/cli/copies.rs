//! Copies of one study: each takes the other's sheets, and one can be merged into the other.

use itertools::Itertools;

use crate::common::{Folder, Record, assert_mentions, counts, set};
use crate::returned::{copy_of, counted, filled, people, save, sheet};

fn study() -> Folder {
    let folder = Folder::study_of_pairs(12);
    folder.ok("tuples");
    folder
}

/// A study whose sheets hold test questions and repeats.
fn study_with_checks() -> Folder {
    let folder = Folder::study_of_pairs(12);
    folder.write(
        "known.csv",
        "Item1,Item2,Item3,Item4,BestItem,WorstItem\np0,p1,p2,p3,p0,p3\n",
    );
    folder.ok("questions add known.csv");
    folder.write(
        "relata.toml",
        "[checks]\ntest_share = 0.1\nrepeat_share = 0.1\n",
    );
    folder.ok("tuples");
    folder
}

fn take(folder: &Folder, name: &str, rows: &[Record]) -> String {
    save(folder, name, rows);
    folder.ok(&format!("import {name}")).stderr
}

fn merge(into: &Folder, from: &Folder, flags: &str) -> String {
    into.ok(&format!("import {} {flags}", from.path("").display()))
        .stderr
}

fn scores(folder: &Folder) -> String {
    counts(&folder.ok("score"))
}

/// As an offline page saves it.
fn without_items(rows: &[Record]) -> Vec<Record> {
    let mut rows = rows.to_vec();
    for row in &mut rows {
        row.retain(|column, _| !column.starts_with("pair"));
    }
    rows
}

#[test]
fn a_backup_takes_later_sheets_and_leaves_their_checks_unscored() {
    let folder = study_with_checks();
    let (backup, busy) = (copy_of(&folder), copy_of(&folder));
    let rows = filled(&sheet(&folder, "--annotators ada"), |at| at % 3 == 0);
    assert_eq!(rows.len(), 28);
    let other = sheet(&busy, "--annotators ada");
    assert!(
        rows.iter()
            .chain(&other)
            .map(|row| &row["assignment"])
            .all_unique()
    );

    assert_mentions(
        &take(&folder, "a.csv", &rows),
        &["Imported 28 new judgments."],
    );
    for copy in [&backup, &busy] {
        assert_mentions(
            &take(copy, "page.csv", &without_items(&rows)),
            &["28 new judgments."],
        );
        assert_mentions(
            &take(copy, "a.csv", &rows),
            &["0 new judgments, 28 already"],
        );
        assert_eq!((counted(copy), scores(copy)), (24, scores(&folder)));
        merge(copy, &folder, "");
        assert_eq!(scores(copy), scores(&folder));
    }
    let table = |copy: &Folder| copy.ok("status --by-annotator --csv").stdout;
    assert_eq!(table(&backup), table(&folder));
}

#[test]
fn sheets_of_format_1_are_taken_by_a_copy_that_gave_their_ids_to_others() {
    let folder = study_with_checks();
    let (backup, busy) = (copy_of(&folder), copy_of(&folder));
    let mut rows = filled(&sheet(&folder, "--annotators ada"), |at| at % 3 == 0);
    for row in &mut rows {
        let id = &row["assignment"];
        let plain = id[..id.len() - 24].to_owned();
        set(row, "assignment", &plain);
    }
    sheet(&busy, "--annotators bola --seed 5");
    for copy in [&folder, &backup, &busy] {
        copy.database()
            .execute("UPDATE assignment SET label = NULL", [])
            .unwrap();
        assert_mentions(&take(copy, "a.csv", &rows), &["Imported 28 new judgments."]);
        take(copy, "a.csv", &rows);
        assert_eq!((counted(copy), scores(copy)), (24, scores(&folder)));
        assert_eq!(people(copy), ["ada"]);
    }
}

#[test]
fn a_sheet_that_came_before_its_round_counts_for_that_round() {
    let folder = Folder::study_of_pairs(12);
    let backup = copy_of(&folder);
    folder.ok("tuples");
    let rows = filled(&sheet(&folder, "--annotators ada"), |at| at % 3 == 0);
    take(&folder, "a.csv", &rows);
    save(&backup, "page.csv", &without_items(&rows));
    assert_mentions(
        &backup.fails("import page.csv"),
        &["import that copy's folder"],
    );
    take(&backup, "a.csv", &rows);
    merge(&backup, &folder, "");
    let lacking = |copy: &Folder| copy.ok("status --json").json()["eng"]["lacking"].clone();
    assert_eq!(
        (scores(&backup), lacking(&backup)),
        (scores(&folder), lacking(&folder))
    );
}

#[test]
fn a_merge_brings_everything_once_in_either_direction_and_can_be_undone() {
    let ours = study();
    let shared = filled(&sheet(&ours, "--annotators ada"), |_| false);
    let theirs = copy_of(&ours);
    for (copy, name) in [(&ours, "bola"), (&theirs, "chidi")] {
        take(copy, "ada.csv", &shared);
        let pairs = (0..8).map(|n| format!("{name} sold goat {n}.,{name} bought hen {n}.\n"));
        copy.write(
            "more.csv",
            format!("sentence1,sentence2\n{}", pairs.collect::<String>()),
        );
        copy.ok("add --items more.csv");
        copy.ok("tuples");
        let at_one_time = "UPDATE round SET created_at = '2026-03-01 09:00:00'";
        copy.database().execute(at_one_time, []).unwrap();
        let rows = sheet(copy, &format!("--annotators {name}"));
        take(copy, "own.csv", &filled(&rows, |at| at % 2 == 0));
    }
    take(&theirs, "ada2.csv", &filled(&shared, |at| at == 0));
    theirs.ok("drop p3 --reason rude");
    let (before, all) = (scores(&ours), counted(&ours) + counted(&theirs) - 24);

    assert_mentions(&merge(&ours, &theirs, "--dry-run"), &["Would merge"]);
    assert_eq!(scores(&ours), before);
    let said = merge(&ours, &theirs, "");
    assert_mentions(
        &said,
        &[
            "1 correction",
            "8 items",
            "p3 is dropped: rude",
            "another item",
        ],
    );
    assert_eq!(counted(&ours), all);
    let merged = scores(&ours);
    assert_mentions(&merge(&ours, &theirs, ""), &["Nothing new"]);
    assert_mentions(&take(&ours, "ada.csv", &shared), &["left out 1 answer"]);

    ours.ok("undo");
    assert_eq!(scores(&ours), before);
    merge(&ours, &theirs, "");
    merge(&theirs, &ours, "");
    assert_mentions(&merge(&ours, &theirs, ""), &["Nothing new"]);
    assert_eq!([scores(&ours), scores(&theirs)], [merged.clone(), merged]);
}

#[test]
fn conflicts_are_listed_and_this_copy_s_side_stands() {
    let ours = study();
    let rows = sheet(&ours, "--annotators ada");
    let theirs = copy_of(&ours);
    take(&ours, "here.csv", &filled(&rows, |at| at == 0));
    take(&theirs, "there.csv", &filled(&rows, |at| at == 1));
    theirs.ok("rename ada Adaeze");
    let before = scores(&ours);
    let said = merge(&ours, &theirs, "");
    assert_mentions(
        &said,
        &["there.csv there differs from here.csv here in 2 answers"],
    );
    assert_eq!(scores(&ours), before);
    merge(&ours, &theirs, "--replace");
    assert_eq!(scores(&ours), scores(&theirs));

    theirs.ok("exclude Adaeze --reason hasty");
    assert_mentions(&merge(&ours, &theirs, ""), &["ada is excluded: hasty"]);
    ours.ok("include ada");
    merge(&ours, &theirs, "");
    assert_eq!(counted(&ours), 24);
}

#[test]
fn a_file_that_one_copy_named_or_replaced_counts_once() {
    let ours = study();
    let rows = filled(&sheet(&ours, ""), |_| false);
    let header = "Item1,Item2,Item3,BestItem,WorstItem\np0,p1,p2,p0,p1\np1,p2,p3,p1,p2\n";
    take(&ours, "a.csv", &rows);
    ours.write("old.csv", format!("{header}p2,p3,p4,p2,p3\n"));
    ours.ok("import old.csv");
    let theirs = copy_of(&ours);
    save(&theirs, "a.csv", &rows);
    theirs.ok("import a.csv --as ada");
    theirs.write("new.csv", format!("{header}p2,p3,p4,p4,p3\n"));
    theirs.ok("import new.csv --replace");
    let expected = scores(&theirs);
    merge(&theirs, &ours, "");
    merge(&ours, &theirs, "");
    assert_eq!(
        [scores(&ours), scores(&theirs)],
        [expected.clone(), expected]
    );
    assert_eq!(people(&ours), ["ada"]);
}

#[test]
fn an_old_backup_brings_back_nothing_that_was_replaced_and_another_study_is_refused() {
    let folder = study();
    let backup = copy_of(&folder);
    folder.ok("tuples --replace --seed 9");
    assert_mentions(&merge(&folder, &backup, ""), &["Nothing new"]);
    let other = study();
    let said = folder.fails(&format!("import {}", other.path("").display()));
    assert_mentions(&said, &["not a copy of this one"]);
}

#[test]
fn a_merge_does_not_bring_back_someone_who_was_erased() {
    let folder = study();
    let rows = filled(&sheet(&folder, "--annotators ada"), |_| false);
    take(&folder, "a.csv", &rows);
    folder.write("b.csv", "user,Item1,Item2,best,worst\nbola,p0,p1,p0,p1\n");
    folder.ok("import b.csv");
    let backup = copy_of(&folder);
    folder.ok("erase ada --yes");
    folder.ok("erase bola --yes");
    let said = merge(&folder, &backup, "--replace");
    assert_mentions(
        &said,
        &["Nothing new", "ada was erased here", "bola was erased here"],
    );
    assert_mentions(
        &merge(&backup, &folder, ""),
        &["Nothing new", "ada was erased there"],
    );
    assert_eq!((counted(&folder), counted(&backup)), (0, 25));
}

#[test]
fn people_who_were_joined_in_one_copy_are_not_counted_twice() {
    let folder = study();
    for name in ["ada", "adao"] {
        let rows = filled(&sheet(&folder, &format!("--annotators {name}")), |_| false);
        take(&folder, "a.csv", &rows);
    }
    let copy = copy_of(&folder);
    copy.ok("rename adao ada --join");
    let refusal = folder.fails(&format!("import {}", copy.path("").display()));
    assert_mentions(&refusal, &["relata rename \"adao\" \"ada\" --join"]);
    folder.ok("rename adao ada --join");
    merge(&folder, &copy, "");
    assert_eq!(counted(&folder), counted(&copy));
}

#[test]
fn an_erased_person_is_known_by_their_files_whatever_row_each_copy_gave_them() {
    let ours = study();
    let theirs = copy_of(&ours);
    let bo = filled(&sheet(&theirs, "--annotators bo"), |at| at == 1);
    take(&theirs, "bo.csv", &bo[..10]);
    let zelda = filled(&sheet(&ours, "--annotators zelda"), |_| false);
    for copy in [&ours, &theirs] {
        take(copy, "z.csv", &zelda);
    }
    merge(&ours, &theirs, "");
    ours.ok("erase zelda --yes");
    take(&theirs, "bo.csv", &bo);
    assert_mentions(&merge(&ours, &theirs, ""), &["zelda was erased here"]);
    assert_eq!((people(&ours), counted(&ours)), (vec!["bo".to_owned()], 24));
}

#[test]
fn an_erased_person_returns_neither_under_a_joined_name_nor_in_a_fuller_export() {
    let folder = study();
    let first = "user,Item1,Item2,best,worst\nada,p0,p1,p0,p1\nbo,p2,p3,p2,p3\nad,p4,p5,p4,p5\n";
    folder.write("first.csv", first);
    folder.write("fuller.csv", format!("{first}cy,p6,p7,p6,p7\n"));
    folder.ok("import first.csv");
    folder.ok("import fuller.csv");
    let copy = copy_of(&folder);
    folder.ok("rename ad ada --join");
    assert_mentions(&folder.ok("erase ada --yes").stderr, &["fuller.csv"]);
    assert_mentions(&folder.fails("import fuller.csv"), &["has been erased"]);
    merge(&folder, &copy, "");
    assert_eq!(people(&folder), ["bo", "cy"]);
}
