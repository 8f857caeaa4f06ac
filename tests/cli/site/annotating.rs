//! What one annotator sees and does.

use super::client::{Site, sorted};
use crate::common::{Folder, assert_mentions};

#[test]
fn answers_by_a_plain_client_become_scores() {
    let site = Site::with_tuples("--factor 6", "");
    let (link, first) = site.begin("person1");
    assert!(first.html.len() < 8_000);
    assert_mentions(
        &first.html,
        &["Question 1 of about 72", "lang=\"en\" dir=\"ltr\""],
    );
    assert_eq!(site.work_through(&link).len(), 72);

    let scores = site.folder.ok("score").records();
    assert_eq!((&*scores[0]["item"], &*scores[11]["item"]), ("p11", "p0"));
    assert_eq!(site.count("judgment WHERE seconds >= 0"), 72);
    assert_eq!(
        site.count("consent WHERE text LIKE '%Before you begin%'"),
        1
    );

    let progress = site.get(&site.invite("--progress"));
    assert_mentions(
        &progress.html,
        &[
            "English",
            "72 of 288",
            "person1",
            "finished all",
            "Tuple-split",
        ],
    );
}

#[test]
fn a_form_sent_twice_counts_once_and_going_back_corrects_it() {
    let site = Site::with_tuples("", "");
    let (link, first) = site.begin("person1");
    let second = site.answer(&link, &first, 1, 2);
    assert_eq!(site.answer(&link, &first, 1, 2).pairs(), second.pairs());
    assert_eq!(site.count("judgment"), 1);

    let back = site.get(&format!("{link}?page=last"));
    assert_eq!(back.pairs(), first.pairs());
    assert_eq!(back.html.matches(" checked").count(), 2);
    assert_eq!(site.answer(&link, &back, 3, 4).pairs(), second.pairs());
    site.answer(&link, &back, 3, 4);
    site.answer(&link, &first, 1, 2);
    assert_eq!(site.count("judgment"), 2);
    assert_eq!(
        site.count("standing_judgment WHERE best = 2 AND worst = 3"),
        1
    );

    site.answer(&link, &site.get(&format!("{link}?page=last")), 1, 2);
    assert_eq!(
        site.count("standing_judgment WHERE best = 0 AND worst = 1"),
        1
    );
    assert_eq!(site.count("standing_judgment"), 1);
}

#[test]
fn an_answer_needs_two_different_places_that_were_shown() {
    let site = Site::with_tuples("", "");
    let (link, page) = site.begin("person1");
    for choices in [
        "best=2&worst=2",
        "best=1",
        "best=5&worst=1",
        "best=0&worst=x",
        "",
    ] {
        let again = site.post(&link, &format!("{}&{choices}", page.hidden()));
        assert_eq!(
            (again.status, again.pairs()),
            (422, page.pairs()),
            "{choices}"
        );
    }
    assert_eq!(site.post(&link, "best=1&worst=2").status, 400);
    assert_eq!(site.count("judgment"), 0);
}

#[test]
fn work_survives_a_kill_and_resumes_by_another_link() {
    let mut site = Site::with_tuples("", "");
    let (link, first) = site.begin("person1");
    let second = site.answer(&link, &first, 1, 2);
    site.kill_and_restart();
    assert_eq!(site.get(&site.invite("Person1")).pairs(), second.pairs());
    assert_eq!(site.work_through(&link).len(), 23);
    assert_eq!(site.count("judgment"), 24);
}

#[test]
#[cfg(unix)]
fn a_stopped_site_leaves_every_answer_in_the_one_database_file() {
    let mut site = Site::with_tuples("", "--budget 1");
    let (link, first) = site.begin("person1");
    site.answer(&link, &first, 1, 2);
    assert!(site.terminate());
    assert!(!site.folder.path("study.db-wal").exists());
    assert_eq!(site.count("judgment"), 1);
}

#[test]
fn a_reported_pair_reaches_the_researcher_and_is_not_shown_again() {
    let site = Site::with_tuples("", "");
    let (link, page) = site.begin("person1");
    let reported = page.pairs()[1];
    site.post(
        &link,
        &format!("{}&do=report&place=2&reason=offensive", page.hidden()),
    );
    let seen = site.work_through(&link);
    assert_eq!(seen.len(), 24 - 8);
    assert!(!seen.concat().contains(&reported));

    let progress = site.get(&site.invite("--progress"));
    assert_mentions(&progress.html, &[&format!(">p{reported}<"), "offensive"]);
}

/// 21 tuples to judge, with two for practice, three test questions, and repeats.
fn site_with_checks() -> Site {
    let folder = Folder::study_of_pairs(12);
    folder.write(
        "relata.toml",
        "[checks]\ntest_share = 0.2\nrepeat_share = 0.1\n",
    );
    folder.ok("tuples");
    folder.ok("tuples --practice 2");
    let site = Site::start(folder, "");
    // The first of these four questions still wants judgments, and so is work and no test.
    let sql = "UPDATE tuple SET known_best = 0, known_worst = 1 WHERE id BETWEEN 21 AND 24;
               UPDATE tuple SET round_id = (SELECT id FROM round WHERE kind = 'practice')
               WHERE id BETWEEN 22 AND 24";
    site.database().execute_batch(sql).unwrap();
    site
}

#[test]
fn the_counter_gives_no_check_away_and_is_the_same_after_a_restart() {
    let mut site = site_with_checks();
    site.kill_and_restart();
    let (link, mut page) = site.begin("person1");
    for _practice in 0..2 {
        page = site.answer(&link, &page, 1, 2);
    }
    let mut number = 0;
    while page.is_tuple() {
        number += 1;
        if number == 15 {
            site.kill_and_restart();
            page = site.get(&link);
        }
        assert_mentions(&page.html, &[&format!("Question {number} of about 27<")]);
        page = site.answer(&link, &page, 1, 2);
    }
    assert_eq!(site.count("assignment WHERE purpose = 'test'"), 3);
    assert_mentions(&page.text(), &["You have finished"]);
}

#[test]
fn practice_comes_first_and_checks_look_like_other_tuples() {
    let site = site_with_checks();
    let (link, first) = site.begin("person1");
    assert_mentions(&first.html, &["Practice 1 of 2"]);
    let seen: Vec<_> = site
        .work_through(&link)
        .into_iter()
        .skip(2)
        .map(sorted)
        .collect();
    let repeats = site.count("assignment WHERE purpose = 'repeat'");
    assert_eq!(site.count("assignment WHERE purpose = 'test'"), 3);
    assert!((2..=3).contains(&repeats));
    assert_eq!(seen.len(), 24 + repeats);
    assert_eq!(
        seen.iter().collect::<std::collections::BTreeSet<_>>().len(),
        24
    );
    assert_eq!(site.folder.ok("reliability --json").json()["judgments"], 21);
}

#[test]
fn a_link_carries_a_language_and_a_quota_or_offers_a_choice() {
    let folder = Folder::study_of_pairs(12);
    let rows: String = (0..8)
        .map(|n| format!("<script>{n}</script> سوق,قارب {n}\n"))
        .collect();
    folder.write("arb.csv", format!("sentence1,sentence2\n{rows}"));
    folder.ok("add --items arb.csv --lang arb");
    folder.ok("tuples");
    folder.write("words.arb.toml", "skip = \"تخطّ\"");
    let site = Site::start(folder, "");

    let (link, page) = site.begin("person2 --lang arb --quota 1");
    assert_mentions(
        &page.html,
        &["lang=\"ar\" dir=\"rtl\"", "السؤال 1 من 1", "تخطّ"],
    );
    assert!(!page.html.contains("<script>"));
    assert_eq!(site.post(&link, "do=language&lang=eng").status, 400);
    assert_mentions(&site.answer(&link, &page, 1, 2).html, &["لقد انتهيت"]);

    let link = site.invite("person1");
    site.post(&link, &site.get(&link).hidden());
    site.agree(&link);
    let choice = site.get(&format!("{link}?page=languages"));
    assert_mentions(&choice.html, &["English", "Arabic"]);
    assert_eq!(site.work_through(&link).len(), 24);
    assert_mentions(&site.get(&link).html, &["name=\"lang\" value=\"arb\""]);
}

#[test]
fn an_offline_page_holds_its_batch_and_its_answers_import() {
    let folder = Folder::study_of_pairs(12);
    folder.ok("tuples");
    folder.ok("export html --annotators person1");
    let page = folder.read("pages/person1.html");
    assert_eq!(page.matches("Boat number").count(), 12);
    assert!(!page.contains("src=") && !page.contains("href="));

    let id = regex::Regex::new("r[a-z0-9]{6}-[0-9]+").unwrap();
    let rows = id
        .find_iter(&page)
        .map(|id| format!("{},\"person1\",balanced,1,2,3.5\n", id.as_str()));
    let header = "assignment,annotator,round_kind,best,worst,seconds\n";
    folder.write("answers.csv", header.to_owned() + &rows.collect::<String>());
    folder.ok("import answers.csv");
    assert_eq!(folder.ok("reliability --json").json()["judgments"], 24);
}

#[test]
fn text_from_an_offline_page_imports_from_a_messenger_with_its_consent_and_reports() {
    let folder = Folder::study_of_pairs(12);
    folder.ok("tuples");
    folder.write("consent.md", "The words that were shown.");
    folder.ok("export html --annotators Ada");
    folder.write("consent.md", "Later words.");
    let page = folder.read("pages/Ada.html");
    let ids = regex::Regex::new("r[a-z0-9]{6,}-[0-9]+").unwrap();
    let ids: Vec<&str> = ids.find_iter(&page).map(|id| id.as_str()).collect();
    let digest = &folder.query::<String>("SELECT digest FROM consent_text")[0];
    assert!(page.contains(digest));

    let (agreed, saved) = ("2026-03-01T09:00:00.000Z", "2026-03-01T10:00:00.000Z");
    let text = format!(
        "[01/03/2026, 11:02] Ada: Obi: assignment,annotator,round_kind,best,worst,seconds,\
         saved_at,reported,consent,agreed_at\n\
         {},\"Ada\",balanced,1,2,3.5,{saved},,{digest},{agreed}\n\
         01/03/2026, 11:03 - Ada: \u{200e}{},\"Ada\",balanced,3,2,4.0,{saved},,,\n\
         {},\"Ada\",balanced,,,,{saved},2=offensive,,\n",
        ids[0], ids[1], ids[2]
    );
    // As a spreadsheet saves it again.
    let resaved = text.replace(saved, "3/1/2026 10:00");
    let copy = crate::returned::copy_of(&folder);
    copy.write("resaved.txt", resaved);
    copy.ok("import resaved.txt");
    assert_eq!(copy.query::<u8>("SELECT count(*) FROM pair_report"), [1]);

    folder.write("pasted.txt", text);
    folder.ok("import pasted.txt --dry-run");
    assert!(
        folder
            .query::<String>("SELECT text FROM consent")
            .is_empty()
    );
    for _ in 0..2 {
        folder.ok("import pasted.txt");
    }
    assert_eq!(folder.ok("status --json").json()["judgments"], 2);
    assert_eq!(
        folder.query::<String>("SELECT at || ' ' || text FROM consent"),
        ["2026-03-01 09:00:00 The words that were shown."]
    );
    let reported = folder.query::<u8>("SELECT item_id FROM pair_report WHERE reason = 'offensive'");
    let [places, items] = ["places", "items"].map(|column| {
        let sql = "FROM assignment JOIN tuple ON tuple.id = tuple_id WHERE label";
        (folder.query::<Vec<u8>>(&format!("SELECT {column} {sql} = '{}'", ids[2]))).remove(0)
    });
    assert_eq!(reported, [items[4 * usize::from(places[1])]]);
}

#[test]
fn a_skipped_test_question_is_not_followed_by_all_the_others() {
    let site = site_with_checks();
    let (link, mut page) = site.begin("person1");
    while site.count("turn WHERE role = 'test'") == 0 {
        page = site.answer(&link, &page, 1, 2);
    }
    for _ in 0..3 {
        page = site.act(&link, &page, "do=skip");
    }
    assert_eq!(site.count("turn WHERE role = 'test'"), 1);
}

#[test]
fn a_new_link_keeps_the_quota_and_the_person_whatever_they_are_called() {
    let site = Site::with_tuples("", "");
    site.begin("a1 --quota 5");
    site.folder.ok("rename a1 Ada");
    let link = site.invite("a1");
    assert_eq!(site.work_through(&link).len(), 5);
    assert_eq!(site.count("annotator"), 1);
}

#[test]
fn recalled_sheets_go_to_the_site_and_reported_pairs_go_on_no_sheet() {
    let site = Site::with_tuples("--per-tuple 2", "");
    site.folder.ok("export html --annotators a1,a2");
    let (link, page) = site.begin("a3");
    assert!(!page.is_tuple());
    assert_mentions(&site.folder.ok("recall a1").stderr, &["24 tuples"]);
    let page = site.get(&link);
    let reported = format!("Boat number {} left", page.pairs()[0]);
    site.act(&link, &page, "do=report&place=1&reason=offensive");
    let sheet = site.folder.ok("export csv --annotators a3 -o -");
    assert_eq!(sheet.records().len(), 24 - 8);
    assert!(!sheet.stdout.contains(&reported));
}

#[test]
fn a_test_question_leaves_the_screen_once_its_pair_is_dropped() {
    let site = site_with_checks();
    let (link, mut page) = site.begin("person1");
    while site.count("turn WHERE role = 'test'") == 0 {
        page = site.answer(&link, &page, 1, 2);
    }
    let dropped = page.pairs()[0];
    site.folder.ok(&format!("drop p{dropped}"));
    assert!(!site.get(&link).pairs().contains(&dropped));
}

#[test]
fn someone_who_is_excluded_in_one_language_is_offered_the_other() {
    let folder = Folder::study_of_pairs(12);
    folder.ok("add --items pairs.csv --lang sco");
    folder.ok("tuples");
    let site = Site::start(folder, "");
    let link = site.invite("person1");
    site.post(&link, "do=language&lang=eng");
    site.agree(&link);
    site.folder.ok("exclude person1 --lang eng");
    assert_mentions(&site.get(&link).text(), &["also questions in", "Scots"]);
}
