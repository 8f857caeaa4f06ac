//! `evaluate` and `agreement`, and rated data as a dataset.

use crate::common::{Folder, assert_mentions, records};
use serde_json::Value;

#[track_caller]
fn assert_near(value: &Value, expected: f64) {
    let found = value.as_f64().unwrap();
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}

/// `gold.csv`, in which pair `pn` scores n / count.
fn with_gold(count: usize) -> Folder {
    let folder = Folder::new();
    let row = |n| format!("p{n},\"One {n}\nTwo {n}\",{}\n", n as f64 / count as f64);
    let rows: String = (0..count).map(row).collect();
    folder.write("gold.csv", format!("PairID,Text,Score\n{rows}"));
    folder
}

fn predictions(scores: impl IntoIterator<Item = usize>) -> String {
    let row = |(n, score)| format!("p{n},{score}\n");
    let rows: String = scores.into_iter().enumerate().map(row).collect();
    format!("PairID,Pred_Score\n{rows}")
}

#[test]
fn rows_are_joined_by_id_however_they_are_saved() {
    let folder = with_gold(4);
    folder.write("clean.csv", predictions([1, 2, 2, 7]));
    folder.write(
        "sheet.csv",
        "My run\n\npred_score;pair id\n7,0;p3\n2;p1\n1;p0\n2; p2\n",
    );
    folder.write("bare.tsv", "p3\t7\np2\t2\np1\t2\np0\t1\n");
    let results = ["clean.csv", "sheet.csv", "bare.tsv"].map(|file| {
        folder
            .ok(&format!("evaluate {file} gold.csv --json"))
            .json()
    });
    for result in &results {
        assert_eq!(result["pairs"], 4);
        assert_near(&result["pearson"], 9.0 / 110f64.sqrt());
        assert_near(&result["spearman"], 4.5 / 22.5f64.sqrt());
        assert_eq!(result["pearson_interval"], results[0]["pearson_interval"]);
    }
}

#[test]
fn missing_repeated_and_extra_ids_are_named() {
    let folder = with_gold(5);
    folder.write(
        "bad.csv",
        "PairID,Pred_Score\np0,1\np1,2\np1,3\np2,\np3,4\nq9,5\n",
    );
    assert_mentions(
        &folder.fails("evaluate bad.csv gold.csv"),
        &[
            "repeated ids: \"p1\" (rows 3, 4)",
            "\"p2\", \"p4\"",
            "extra ids",
            "\"q9\"",
        ],
    );
    folder.write("short.csv", "PairID,Pred_Score\np0,1\np1,2\np3,4\nq9,5\n");
    assert_mentions(&folder.fails("evaluate short.csv gold.csv"), &["--partial"]);
    let run = folder.ok("evaluate short.csv gold.csv --partial --json");
    assert_eq!(run.json()["pairs"], 3);
    assert_mentions(&run.stderr, &["\"p2\", \"p4\"", "\"q9\""]);
}

#[test]
fn constant_predictions_have_no_correlation() {
    let folder = with_gold(4);
    folder.write("flat.csv", predictions([1; 4]));
    let run = folder.ok("evaluate flat.csv gold.csv --json");
    assert!(run.json()["spearman"].is_null());
    assert_mentions(&run.stderr, &["all equal"]);
}

#[test]
fn the_paired_test_tells_a_better_system_from_an_equal_one() {
    let folder = with_gold(60);
    folder.write("good.csv", predictions((0..60).map(|n| n + n * 7 % 11)));
    folder.write("poor.csv", predictions((0..60).map(|n| n + n * 37 % 101)));
    let test = |other: &str| {
        let command =
            format!("evaluate good.csv gold.csv --compare {other} --resamples 200 --json");
        folder.ok(&command).json()["comparison"]["spearman"].clone()
    };
    let better = test("poor.csv");
    assert!(better["p"].as_f64().unwrap() < 0.02 && better["low"].as_f64().unwrap() > 0.0);
    assert_near(&test("good.csv")["p"], 1.0);
}

#[test]
fn recall_counts_the_unrelated_pairs_returned() {
    let folder = with_gold(6);
    folder.write("pred.csv", predictions([1, 5, 3, 2, 4, 6]));
    let levels = &folder
        .ok("evaluate pred.csv gold.csv --recall --json")
        .json()["recall"];
    let unrelated = [0, 5, 9].map(|level| levels[level]["unrelated"].as_u64().unwrap());
    assert_eq!(unrelated, [0, 1, 2]);
    let message = folder.fails("evaluate pred.csv gold.csv --recall --related-from 2");
    assert_mentions(&message, &["--related-from"]);
}

#[test]
fn alpha_allows_missing_ratings_in_any_layout() {
    let folder = Folder::new();
    folder.write(
        "wide.csv",
        "id,north,south,west\na,1,2,\nb,3,NA,3\nc,-,4,2\nd,1,,\n",
    );
    folder.write(
        "summed.csv",
        folder.read("wide.csv") + "Total,5,6,5\nMean,1.67,3,2.5\n",
    );
    folder.write("bare.csv", "a;1;2;\nb;3;;3\nc;;4;2\nd;1;;\n");
    folder.write(
        "numbered.csv",
        "Ratings,,,\nid,1,2,3\na,1,2,\nb,3,,3\nc,,4,2\nd,1,,\n",
    );
    folder.write(
        "long.csv",
        "item,rater,rating\na,x,1\na,y,2\nb,x,3\nb,z,3\nc,y,4\nc,z,2\nd,x,1\n",
    );
    for arguments in [
        "wide.csv",
        "summed.csv",
        "wide.csv --ratings north,south,west",
        "bare.csv --ratings 2-4",
        "numbered.csv --ratings 2-4",
        "long.csv",
    ] {
        let found = folder.ok(&format!("agreement {arguments} --json")).json();
        // Within the items the squared differences sum to 10, and over all six ratings to 66.
        assert_near(&found["alpha"], 1.0 - 5.0 * 10.0 / 66.0);
        assert_eq!(found["ratings"], 7, "{arguments}");
        assert_near(&found["leave_one_out"]["pearson"], 1.0 / 3.0);
        assert!(found["self_agreement"].is_null());
    }
}

#[test]
fn a_header_that_numbers_its_raters_is_no_item() {
    let folder = Folder::new();
    let rows = "sun,4,4,3\nice,0,1,0\nfog,2,1,1\n";
    folder.write("named.csv", format!("item,r1,r2,r3\n{rows}"));
    folder.write("numbered.csv", format!("Item,1,2,3\n{rows}"));
    let alpha = |file| folder.ok(&format!("agreement {file} --json")).json()["alpha"].clone();
    assert!(!alpha("named.csv").is_null());
    assert_eq!(alpha("numbered.csv"), alpha("named.csv"));
}

#[test]
fn a_second_rating_counts_only_towards_self_agreement() {
    let folder = Folder::new();
    let once = "id,r1,r2\na,1,1\nb,2,3\nc,4,4\n";
    folder.write("once.csv", once);
    folder.write("twice.csv", format!("{once}a,1,4\nb,2,3\nc,4,1\n"));
    let [once, twice] =
        ["once", "twice"].map(|name| folder.ok(&format!("agreement {name}.csv --json")).json());
    assert_eq!(once["alpha"], twice["alpha"]);
    assert_near(&twice["raters"][0]["self_agreement"]["alpha"], 1.0);
    assert_near(&twice["raters"][1]["self_agreement"]["spearman"], -1.0);
    assert_near(&twice["self_agreement"]["spearman"], 0.0);
}

#[test]
fn bad_ratings_and_columns_are_refused() {
    let folder = Folder::new();
    folder.write("typo.csv", "a,1,2x\nb,3,3\nc,4,2\n");
    assert_mentions(&folder.fails("agreement typo.csv"), &["typo.csv:1", "2x"]);
    assert_mentions(
        &folder.fails("agreement typo.csv --ratings 2-6"),
        &["no column 4"],
    );
    assert_mentions(
        &folder.fails("agreement typo.csv --ratings 2"),
        &["two ratings"],
    );
    folder.run("agreement typo.csv --ratings 0-2").exits(2);
}

#[test]
fn rated_pairs_are_a_dataset_scored_by_their_mean() {
    let folder = Folder::new();
    let (mut bare, mut headed) = (
        String::new(),
        "sentence1,sentence2,Rater 1,Rater 2\n".to_owned(),
    );
    for n in 0..20 {
        let (a, b) = (n % 5, (n + n / 7) % 5);
        let mean = f64::from(a + b) / 2.0;
        bare += &format!("{mean:.1}\t{a}\t{b}\t\"Boat\" {n} left\tMarket {n} opened late.\n");
        headed += &format!("Boat {n} left,Market {n} opened late.,{a},{b}\n");
    }
    folder.write("bare.txt", bare);
    folder.write("headed.csv", headed);
    assert_eq!(folder.ok("agreement bare.txt --json").json()["ratings"], 40);
    for file in ["bare.txt", "headed.csv"] {
        folder.ok(&format!("split {file} --lang eng --ratios 100,0,0 -o out"));
        let rows = records(&folder.read("out/eng/eng_train.csv"));
        let ninth = rows.iter().find(|row| row["Text"].contains("Market 9 "));
        assert_eq!((rows.len(), &*ninth.unwrap()["Score"]), (20, "2.0"));
    }
}

#[test]
fn evaluations_and_tables_go_to_the_file_that_is_named() {
    let folder = Folder::new();
    let gold = "PairID,Text,Score\na,x y\tx y z,0.9\nb,x y\tx w z,0.5\nc,x y\tv w z,0.1\n";
    folder.write("gold.csv", gold);
    folder.write("rated.csv", "1,2\n2,2\n4,3\n");
    folder.ok("baseline gold.csv --lang xyz --measure overlap -o pred.csv");
    for (command, key) in [
        ("evaluate pred.csv gold.csv", "spearman"),
        ("agreement rated.csv --ratings 1-2", "alpha"),
        ("baseline gold.csv --lang xyz --measure overlap", "overlap"),
    ] {
        assert_eq!(
            folder.ok(&format!("{command} --json -o out.json")).stdout,
            ""
        );
        assert_mentions(&folder.read("out.json"), &[key]);
    }
    folder.fails("evaluate pred.csv gold.csv -o gold.csv");
}

#[test]
fn languages_are_not_pooled_into_one_correlation() {
    let folder = Folder::new();
    let gold = "item,score,lang\na,0.1,yor\nb,0.5,yor\nc,0.9,yor\na,0.9,tir\nb,0.1,tir\n";
    folder.write("gold.csv", gold);
    folder.write("pred.csv", "PairID,Pred_Score\na,1\nb,2\nc,3\n");
    let refusal = folder.fails("evaluate pred.csv gold.csv");
    assert_mentions(&refusal, &["yor, tir", "--lang"]);
    let found = folder.ok("evaluate pred.csv gold.csv --lang yo --json");
    assert_eq!(found.json()["pairs"], 3);
}

#[test]
fn a_copy_of_the_gold_file_is_never_scored_against_itself() {
    let folder = Folder::new();
    let rows = |ids: bool, more: bool| -> String {
        let row = |n| {
            let (id, more) = (
                ids.then(|| format!("p{n},")),
                more.then(|| format!(",0.{}", 9 - n)),
            );
            format!(
                "{}The boat {n} left.,The market {n} opened.,0.{n}{}\n",
                id.unwrap_or_default(),
                more.unwrap_or_default()
            )
        };
        (1..9).map(row).collect()
    };
    folder.write(
        "gold.csv",
        format!("sentence1,sentence2,score\n{}", rows(false, false)),
    );
    folder.write(
        "both.csv",
        format!(
            "sentence1,sentence2,score,Pred_Score\n{}",
            rows(false, true)
        ),
    );
    assert_mentions(
        &folder.fails("evaluate both.csv gold.csv"),
        &["have no ids"],
    );

    folder.write(
        "gold.csv",
        format!("id,sentence1,sentence2,score\n{}", rows(true, false)),
    );
    folder.write(
        "both.csv",
        format!("id,sentence1,sentence2,score,labse\n{}", rows(true, true)),
    );
    assert_mentions(
        &folder.fails("evaluate both.csv gold.csv"),
        &["labse", "Pred_Score"],
    );
}
