//! Which of several versions of the same answers counts, and that it counts once.

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook};

use crate::common::{Folder, Record, assert_mentions, counts, set};
use crate::returned::{counted, filled, follow, outcomes, readings, save, study_and_sheet};

fn scores(folder: &Folder, files: &str) -> String {
    counts(&folder.ok(&format!("score {files}")))
}

/// Ada's sheet, and the same with one answer changed.
fn two_versions() -> (Folder, [Vec<Record>; 2], [String; 2]) {
    let (folder, sheet) = study_and_sheet("", "--annotators ada");
    let versions = [filled(&sheet, |_| false), filled(&sheet, |at| at == 3)];
    let expected = versions.each_ref().map(|rows| {
        save(&folder, "alone.csv", rows);
        scores(&folder, "alone.csv")
    });
    folder.write("back/.keep", "");
    (folder, versions, expected)
}

/// Each tab is its rows, and whether it is hidden.
fn save_workbook(folder: &Folder, name: &str, date: &str, tabs: &[(&[Record], bool)]) {
    let mut workbook = Workbook::new();
    let date = ExcelDateTime::parse_from_str(date).unwrap();
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&date));
    for &(rows, is_hidden) in tabs {
        let tab = workbook.add_worksheet().set_hidden(is_hidden);
        tab.write_row(0, 0, rows[0].keys()).unwrap();
        tab.write_row_matrix(1, 0, rows.iter().map(Record::values))
            .unwrap();
    }
    workbook.save(folder.path(name)).unwrap();
}

#[test]
fn the_file_saved_last_counts_in_any_order() {
    let (folder, [mut old, mut new], [_, expected]) = two_versions();
    save_workbook(&folder, "old.xlsx", "2026-03-01", &[(&old, false)]);
    save_workbook(&folder, "new.xlsx", "2026-03-02", &[(&new, false)]);
    for (rows, name, hour) in [(&mut old, "old.csv", 10), (&mut new, "new.csv", 11)] {
        let time = format!("2026-03-01T{hour}:00:00.000Z");
        rows.iter_mut().for_each(|row| set(row, "saved_at", &time));
        save(&folder, name, rows);
    }
    for files in ["old.csv new.csv", "new.csv old.csv", "new.xlsx old.xlsx"] {
        assert_eq!(scores(&folder, files), expected, "{files}");
        folder.ok(&format!("import {files}"));
        assert_eq!(scores(&folder, ""), expected, "{files}");
        folder.ok("undo");
    }
    folder.ok("import new.csv");
    assert_mentions(&folder.ok("import old.csv").stderr, &["an older version"]);
    assert_eq!(scores(&folder, ""), expected);
    folder.ok("import old.csv --replace");
    folder.ok("import old.csv new.csv");
    assert_eq!(scores(&folder, ""), scores(&folder, "old.csv"));
}

#[test]
fn without_a_time_of_saving_the_command_asks() {
    let (folder, [old, new], [was, now]) = two_versions();
    save(&folder, "back/ada.csv", &old);
    save(&folder, "back/ada (1).csv", &new);
    let found = outcomes(&folder, "import back", |study| scores(study, ""));
    assert_eq!(found[..2], [was, now.clone()]);
    assert_eq!(
        counts(&follow(&folder, &readings(&folder, "score back")[1])),
        now
    );
    assert_mentions(
        &folder.fails("score back --newer ada.csv"),
        &["must name one"],
    );

    // The date in relata's own workbooks is no time of saving.
    save_workbook(&folder, "a.xlsx", "2026-03-01", &[(&old, false)]);
    save_workbook(&folder, "b.xlsx", "2000-01-01", &[(&new, false)]);
    readings(&folder, "import a.xlsx b.xlsx");
}

#[test]
fn a_visible_tab_beats_a_hidden_one_and_two_visible_ones_are_asked_about() {
    let (folder, [old, new], [was, now]) = two_versions();
    save_workbook(
        &folder,
        "a.xlsx",
        "2026-03-01",
        &[(&new[..20], false), (&old, true)],
    );
    assert_eq!(scores(&folder, "a.xlsx"), now);
    assert_mentions(
        &folder.ok("import a.xlsx").stderr,
        &["24 new", "hidden tab"],
    );
    assert_eq!(scores(&folder, ""), now);
    folder.ok("undo");

    save_workbook(
        &folder,
        "b.xlsx",
        "2026-03-01",
        &[(&new, false), (&old, false)],
    );
    for (line, expected) in readings(&folder, "import b.xlsx")[1..]
        .iter()
        .zip([was, now])
    {
        follow(&folder, line);
        folder.ok("import b.xlsx");
        assert_eq!(scores(&folder, ""), expected, "{line}");
        folder.ok("undo");
    }
}

#[test]
fn the_study_s_own_export_adds_nothing() {
    let (folder, sheet) = study_and_sheet("", "--annotators ada,bola");
    let rows = filled(&sheet, |at| at % 5 == 0);
    save(&folder, "early.csv", &rows[..30]);
    save(&folder, "all.csv", &rows);
    folder.ok("import early.csv");
    folder.ok("export nrc -o then.csv");
    folder.ok("import all.csv");
    folder.ok("export nrc -o now.csv");
    folder.ok("export nrc --names -o named.csv");
    folder.ok("export nrc --plain -o plain.csv");
    for file in ["then.csv", "now.csv", "named.csv"] {
        assert_mentions(
            &folder.ok(&format!("import {file}")).stderr,
            &["0 new judgments"],
        );
    }
    for (line, judgments) in readings(&folder, "import plain.csv").iter().zip([48, 96]) {
        follow(&folder, line);
        assert_eq!(counted(&folder), judgments, "{line}");
    }
    folder.ok("import plain.csv");
    assert_eq!(counted(&folder), 96);
}

const BATCH: &str = "HITId,AssignmentId,WorkerId,AssignmentStatus,Input.doc,Input.system1,\
                     Input.system2,Answer.best,Answer.worst";

fn two_batches() -> Folder {
    let folder = Folder::study("eng");
    folder.write("words.txt", "red\nblue\ngreen\n");
    folder.ok("add --items words.txt");
    let first = "H1,X1,W1,Submitted,d1,red,blue,A,B\nH2,X2,W1,Submitted,d2,red,blue,A,B\n\
                 H3,X3,W1,Submitted,d3,red,blue,A,B\nH4,X4,W2,Submitted,d4,red,green,A,B";
    let second = "H5,X5,W1,Approved,d5,red,blue,B,A\nH6,X6,W2,Approved,d6,red,green,A,B";
    let late = "H2,X2,W1,Rejected,d2,red,blue,A,B";
    for (name, rows) in [("1.csv", first), ("2.csv", second), ("late.csv", late)] {
        folder.write(name, format!("{BATCH}\n{rows}\n"));
    }
    folder
}

#[test]
fn other_hits_are_no_corrections_and_a_rejection_holds_in_any_order() {
    let (all, less) = (
        "blue:1/3/4 green:0/2/2 red:5/1/6",
        "blue:1/2/3 green:0/2/2 red:4/1/5",
    );
    for (files, expected) in [
        ("1.csv 2.csv 1.csv", all),
        ("1.csv 2.csv late.csv 1.csv", less),
        ("late.csv 2.csv 1.csv", less),
    ] {
        let folder = two_batches();
        assert_eq!(scores(&folder, files), expected);
        for file in files.split(' ') {
            folder.ok(&format!("import {file}"));
        }
        assert_eq!(scores(&folder, ""), expected, "{files}");
        folder.ok("export nrc --names -o named.csv");
        folder.ok("import named.csv");
        assert_eq!(scores(&folder, ""), expected, "{files}");
    }
}

#[test]
fn a_batch_from_format_1_gains_its_hits_when_it_is_imported_again() {
    let folder = two_batches();
    folder.ok("import 1.csv");
    folder
        .database()
        .execute("UPDATE judgment SET task = NULL", [])
        .unwrap();
    assert_mentions(&folder.ok("import 2.csv").stderr, &["2 new judgments"]);
    assert_mentions(
        &folder.ok("import 1.csv").stderr,
        &["0 new judgments, 4 already"],
    );
    assert_mentions(
        &folder.ok("import late.csv").stderr,
        &["1 earlier judgment"],
    );
    assert_eq!(counted(&folder), 5);
    folder.ok("undo");
    assert_eq!(counted(&folder), 6);
}

#[test]
fn a_sheet_of_pairs_that_cannot_be_used_keeps_the_judgments_out_too() {
    let (folder, sheet) = study_and_sheet("", "");
    save(&folder, "filled.csv", &filled(&sheet, |_| false));
    folder.write(
        "more.csv",
        "sentence1,sentence2\nThe well is dry.,No rain has come.\n",
    );
    folder.ok("add --items more.csv");
    folder.ok("export pairs -o untouched.csv");
    assert_mentions(
        &folder.fails("import filled.csv untouched.csv"),
        &["nothing is filled in"],
    );
    assert_eq!(folder.query::<u32>("SELECT count(*) FROM judgment"), [0]);
}

#[test]
fn a_step_stands_while_a_later_import_rests_on_its_answers_or_its_names() {
    let (folder, [rows, _], _) = two_versions();
    let step = |command: &str| {
        folder.ok(command);
        folder.query::<u32>("SELECT max(id) FROM step")[0]
    };
    save(&folder, "first.csv", &rows[..16]);
    save(&folder, "second.csv", &rows[12..20]);
    let first = step("import first.csv");
    step("import second.csv");
    assert_mentions(&folder.fails(&format!("undo {first}")), &["second.csv"]);

    let renaming = step("rename ada Zed");
    save(&folder, "third.csv", &rows[20..]);
    step("import third.csv");
    assert_mentions(&folder.fails(&format!("undo {renaming}")), &["third.csv"]);
    assert_eq!(counted(&folder), 24);
}

#[test]
fn an_older_version_hides_no_row_that_the_newer_one_set_aside() {
    let (folder, [mut old, mut new], _) = two_versions();
    set(&mut new[0], "best", "9");
    save_workbook(&folder, "new.xlsx", "2026-03-02", &[(&new, false)]);
    old.remove(0);
    save_workbook(&folder, "old.xlsx", "2026-03-01", &[(&old, false)]);
    folder.ok("import new.xlsx");
    folder.ok("import old.xlsx");
    assert_eq!(folder.ok("import --set-aside").records().len(), 1);
}
