//! Dropped sentences, corrections and masked names.

use super::{files, holds, judge, judged_study, released};
use crate::common::{DEMO_NEWS, Folder, assert_mentions, records, set, to_csv};

const PATIENT: &str = "Nurses said that Amina Bello was treated for malaria.";

/// Runs a command whose arguments are parted by `|`, and gives its status and its messages.
fn run(folder: &Folder, line: &str) -> (i32, String) {
    let output = folder.command("").args(line.split('|')).output().unwrap();
    let messages = String::from_utf8(output.stderr).unwrap();
    (output.status.code().unwrap(), messages)
}

#[track_caller]
fn ok(folder: &Folder, line: &str) -> String {
    let (code, messages) = run(folder, line);
    assert_eq!(code, 0, "{messages}");
    messages
}

/// A judged study in which p60 and p61 share [`PATIENT`].
fn study_with_patient() -> Folder {
    let folder = Folder::study_of_pairs(60);
    let rows = format!("p60,{PATIENT},The ward was full.\np61,Bello's son recieved it.,{PATIENT}");
    folder.write("more.csv", format!("id,sentence1,sentence2\n{rows}\n"));
    folder.ok("add --items more.csv");
    judge(&folder);
    folder
}

fn is_released(folder: &Folder, words: &str) -> bool {
    folder.ok("split -o out --partial");
    (files(folder, "out").values()).any(|bytes| holds(bytes, words))
}

#[test]
fn a_dropped_sentence_leaves_every_pair_even_one_that_comes_later() {
    let folder = study_with_patient();
    let where_else = "sentence 1 of p60 still stands in p61";
    let run = folder.ok("drop p60");
    assert_mentions(&run.stderr, &[where_else, "relata drop p60 --sentence 1"]);
    assert_mentions(&folder.ok("split -o out").stderr, &[where_else]);
    assert_mentions(&folder.ok("review").stdout, &[where_else]);

    folder.ok("drop p60 --sentence 1 --reason patient");
    let later = format!(
        "id,sentence1,sentence2\np62,Rain fell.,{}",
        PATIENT.to_uppercase()
    );
    folder.write("later.csv", later);
    folder.ok("add --items later.csv");
    assert!(!is_released(&folder, "Amina"));
    let dropped =
        || folder.query::<String>("SELECT label FROM item WHERE dropped IS NOT NULL ORDER BY id");
    assert_eq!(dropped(), ["p60", "p61", "p62"]);

    assert_mentions(&folder.fails("restore p61"), &["restore p61 --sentence 2"]);
    folder.ok("restore p61 --sentence 2");
    assert_eq!(dropped(), ["p60"]);
    ok(&folder, "drop|--sentence|amina bello was");
    assert_eq!(dropped(), ["p60", "p61", "p62"]);
    folder.ok("undo");
    assert!(is_released(&folder, "Amina"));

    assert_mentions(&folder.fails("drop --sentence Boat"), &["60 different"]);
    assert_mentions(&folder.fails("drop --sentence zebra"), &["no sentence"]);
    assert_mentions(&folder.fails("drop p1 --sentence 3"), &["1, 2 or both"]);
}

#[test]
fn new_pairs_use_no_sentence_of_a_dropped_pair() {
    let folder = Folder::study("eng");
    folder.write("news.tsv", DEMO_NEWS);
    folder.ok("add news.tsv --column text --headline headline");
    folder.ok("pair --count 20");
    let ids = folder.query::<String>("SELECT label FROM item");
    folder.ok(&format!("drop {}", ids.join(" ")));
    // More pairs than half the sentences, so that sentences must be used again.
    folder.ok("pair --count 150");
    let review = folder.ok("review --json").json();
    assert!(review["items"].as_u64() > Some(100));
    assert_eq!(review["still_standing"], serde_json::json!([]));
}

#[test]
fn a_correction_changes_the_release_alone_and_is_counted() {
    let folder = study_with_patient();
    folder.ok("split -o out");
    let before = released(&folder, "out");
    assert_mentions(
        &folder.ok("correct p60 malaria fever").stderr,
        &["p60, p61"],
    );
    folder.ok("correct p61 recieved received");
    folder.ok("split -o out");
    for (id, row) in released(&folder, "out") {
        let text = before[&id]["Text"].replace("malaria", "fever");
        assert_eq!(row["Text"], text.replace("recieved", "received"));
        assert_eq!(row["Score"], before[&id]["Score"]);
    }
    assert_mentions(
        &folder.read("out/README.md"),
        &["corrected the text of 2 pairs"],
    );
    assert_mentions(
        &folder.ok("correct --list").stdout,
        &["recieved", "received"],
    );
    assert_mentions(&folder.ok("log").stdout, &["correct"]);
    let judged = "SELECT count(*) FROM sentence WHERE text LIKE '%malaria%'";
    assert_eq!(folder.query::<u32>(judged), [2]);

    folder.ok("undo");
    folder.ok("undo");
    folder.ok("correct p61 fever malaria");
    folder.ok("split -o out");
    assert_eq!(released(&folder, "out"), before);
    assert!(!folder.read("out/README.md").contains("corrected the"));

    assert_mentions(
        &folder.fails("correct p1 goat ship"),
        &["not in p1", "Boat number 1"],
    );
    assert_mentions(&folder.fails("correct p1 1 2"), &["more than once"]);
    folder.ok("correct p1 1 one --sentence 2");
    let (code, message) = run(&folder, "correct|p60|The ward was full.|");
    assert!(code == 1 && message.contains("empty sentence"), "{message}");
}

#[test]
fn names_that_a_speaker_marks_are_masked_in_all_that_leaves_the_study() {
    let folder = study_with_patient();
    folder.ok("review --names names.csv");
    assert_mentions(&folder.fails("mask --from names.csv"), &["no name to mask"]);
    assert_mentions(&folder.fails("review --names names.csv"), &["exists"]);
    let mut rows = records(folder.read("names.csv").trim_start_matches('\u{feff}'));
    assert_eq!(
        (&*rows[0]["name"], &*rows[0]["example"]),
        ("Amina Bello", PATIENT)
    );
    set(&mut rows[0], "mask", "Yes");
    folder.write("names.csv", to_csv(&rows));
    let run = folder.ok("mask --from names.csv");
    assert_mentions(&run.stderr, &["in 2 items", "names too: Bello"]);
    assert_mentions(
        &folder.ok("mask Bello Zainab").stderr,
        &["no item holds Zainab"],
    );

    assert!(!is_released(&folder, "Bello"));
    assert!(is_released(&folder, "[NAME]'s son"));
    assert_mentions(
        &folder.read("out/README.md"),
        &["names of people", "in 2 pairs"],
    );
    for command in ["score", "review --json --show 99", "report -o -"] {
        assert!(!folder.ok(command).stdout.contains("Bello"), "{command}");
    }
    folder.ok("mask --remove Bello");
    assert_eq!(folder.ok("mask --list").stdout, "Amina Bello\nZainab\n");
    assert!(is_released(&folder, "Bello's son"));
}

#[test]
fn a_plain_list_masks_names_in_a_file_of_scores() {
    let folder = judged_study();
    folder.ok("score -o scores.csv");
    folder.write("list.txt", "Name\r\nMarket 7\r\n");
    folder.ok("split scores.csv --lang eng -o out --mask list.txt");
    let rows = released(&folder, "out");
    let masked = rows.values().filter(|row| row["Text"].contains("[NAME]"));
    let masked: Vec<_> = masked.map(|row| &row["Text"]).collect();
    assert_eq!(
        masked,
        ["Boat number 7 left at dawn.\n[NAME], they say, opened late."]
    );
    assert_mentions(&folder.read("out/README.md"), &["in 1 pair"]);
}

#[test]
fn a_sentence_that_is_dropped_again_by_undo_takes_its_later_pairs_with_it() {
    let folder = study_with_patient();
    folder.ok("drop p60 --sentence 1");
    folder.ok("restore p60 --sentence 1");
    let restoring = folder.query::<u32>("SELECT max(id) FROM step")[0];
    folder.write(
        "later.csv",
        format!("id,sentence1,sentence2\np62,Rain fell.,{PATIENT}"),
    );
    folder.ok("add --items later.csv");
    judge(&folder);
    folder.ok(&format!("undo {restoring}"));
    assert!(!is_released(&folder, "Amina"));
}

#[test]
fn a_co_author_s_drops_corrections_masks_and_credits_come_with_a_merge() {
    let folder = study_with_patient();
    folder.ok("backup copy");
    for line in [
        "drop p60 --sentence 1",
        "correct p1 dawn noon",
        "correct p2 dawn noon",
        "mask Market",
        "source pairs.csv --name Almanac",
    ] {
        folder.ok(&format!("-C copy {line}"));
    }
    folder.write(
        "later.csv",
        format!("id,sentence1,sentence2\np62,Rain fell.,{PATIENT}"),
    );
    folder.ok("add --items later.csv");
    folder.ok("correct p2 dawn dusk");
    assert_mentions(
        &folder.ok("import copy").stderr,
        &["this copy's correction stands"],
    );
    assert_eq!(folder.ok("status --json").json()["dropped"], 3);
    for words in [
        "1 left at noon",
        "2 left at dusk",
        "[NAME] 5,",
        "| Almanac | 120 |",
    ] {
        assert!(is_released(&folder, words), "{words}");
    }
}

#[test]
fn a_masked_name_shows_neither_as_a_single_texts_id_nor_in_a_brought_column() {
    let folder = Folder::study("eng");
    let rows: String = (0..20)
        .map(|n| format!("Boat {n} left.,calm,0.5\n"))
        .collect();
    let secret = "Chidi Okafor of Kano has lost his sight.";
    let more =
        format!("{PATIENT},See Amina Bello.,08031234567\n{secret},,\nRain fell.,{secret},\n");
    folder.write("items.csv", format!("text,context,remark\n{rows}{more}"));
    folder.ok("add --items items.csv");
    judge(&folder);
    ok(&folder, "mask|Amina Bello");
    ok(&folder, "drop|--sentence|Chidi Okafor");
    folder.ok("report");
    let shown = folder.ok("score").stdout + &folder.read("report.html");
    for words in ["Amina", "Chidi", "08031234567"] {
        assert!(
            !shown.contains(words) && !is_released(&folder, words),
            "{words}"
        );
    }
    let masked = PATIENT.replace("Amina Bello", "[NAME]");
    assert_mentions(&shown, &[&masked]);
    ok(&folder, &format!("drop|{masked}"));
    assert!(!is_released(&folder, "malaria"));
}

#[test]
fn a_dropped_sentence_does_not_return_by_a_correction_or_an_undo() {
    let folder = study_with_patient();
    let add = |id: &str, text: &str| {
        folder.write(
            "more.csv",
            format!("id,sentence1,sentence2\n{id},{text},Rain fell.\n"),
        );
        folder.ok("add --items more.csv");
    };
    let dropped =
        || folder.query::<String>("SELECT label FROM item WHERE dropped NOT NULL ORDER BY id");
    folder.ok("correct p61 recieved received");
    ok(&folder, "drop|--sentence|son received it");
    add("p62", "Bello's son received it.");
    assert_eq!(dropped(), ["p61", "p62"]);

    folder.ok("drop p1 --sentence 1");
    folder.ok("restore p1 --sentence 1");
    let restoring = folder.query::<u32>("SELECT max(id) FROM step")[0];
    add("p63", "Boat number 1 left at dawn.");
    folder.ok(&format!("undo {restoring}"));
    assert_eq!(dropped(), ["p1", "p61", "p62", "p63"]);
}

#[test]
fn a_list_of_names_that_would_mask_the_wrong_ones_is_questioned() {
    let folder = study_with_patient();
    folder.write(
        "names.csv",
        "name,hide,uses\nAmina Bello,yes,2\nMarket,,60\n",
    );
    assert_mentions(
        &folder.fails("mask --from names.csv"),
        &["head that column mask"],
    );
    folder.ok("score -o scores.csv");
    folder.write("names.txt", "Amina Belo\n");
    let run = folder.ok("split scores.csv --lang eng --mask names.txt -o out");
    assert_mentions(&run.stderr, &["no item holds these names: Amina Belo"]);
}

#[test]
fn scores_keep_their_documents_and_their_method_outside_the_release() {
    let folder = Folder::study("eng");
    folder.write("news.tsv", DEMO_NEWS);
    folder.ok("add news.tsv --column text");
    folder.ok("pair --count 24");
    judge(&folder);
    assert!(folder.ok("score").records()[0]["document1"].starts_with("doc-"));

    folder.ok("split -o out");
    folder.ok("plan --quality usual --save");
    assert_eq!(
        folder.ok("score").stdout,
        folder.ok("score --method counting").stdout
    );
    folder.ok("split -o out --method model --partial");
    assert_eq!(
        folder.ok("score").stdout,
        folder.ok("score --method model").stdout
    );

    let ids = || folder.query::<u32>("SELECT count(*) FROM released");
    folder.ok("undo");
    assert_eq!(ids(), [24]);
}

#[test]
fn a_correction_reaches_a_paragraph_and_a_table_of_pairs_restores_no_dropped_one() {
    let folder = study_with_patient();
    let paragraph = format!("{PATIENT} Then the nurses said no more.");
    folder.write(
        "more.csv",
        format!("id,sentence1,sentence2\np62,{paragraph},Rain fell.\n"),
    );
    folder.ok("add --items more.csv");
    folder.ok("correct p60 said wrote");
    folder.ok("drop p1");
    let scores = folder.ok("score --with-dropped").stdout;
    assert_mentions(&scores, &[&paragraph.replacen("said", "wrote", 1)]);

    folder.write("scores.csv", scores);
    let pair = "x1,Boat number 1 left at dawn.,\"Market 1, they say, opened late.\",low";
    folder.write("made.csv", format!("id,sentence1,sentence2,band\n{pair}\n"));
    folder.ok("split scores.csv made.csv --lang eng -o out");
    assert!(
        !files(&folder, "out")
            .values()
            .any(|bytes| holds(bytes, "Boat number 1 left"))
    );
}
