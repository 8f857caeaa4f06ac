//! Participants from Prolific: who gets a place, and who gets the code.

use super::client::{Page, Site};
use crate::common::{Folder, assert_mentions};

const CODE: &str = "https://app.prolific.com/submissions/complete?cc=C1X";
const RETURN: &str = "return your submission";

fn open_link(site: &Site, flags: &str) -> String {
    site.invite(&format!("--prolific --code C1X {flags}"))
}

fn arrive(site: &Site, open: &str, id: &str, session: &str) -> Page {
    let open = open.replace("{{%PROLIFIC_PID%}}", id);
    site.get(&(open.replace("{{%STUDY_ID%}}", "s")).replace("{{%SESSION_ID%}}", session))
}

/// The participant's own link.
fn admitted(site: &Site, open: &str, id: &str, session: &str) -> String {
    let page = arrive(site, open, id, session);
    let own = page.header("location").unwrap();
    own.strip_prefix("..").unwrap().to_owned()
}

fn skip_the_rest(site: &Site, link: &str) -> Page {
    let mut page = site.get(link);
    while page.is_tuple() {
        page = site.act(link, &page, "do=skip");
    }
    page
}

#[test]
fn participants_get_their_own_link_up_to_the_cap_and_end_on_the_code() {
    let site = Site::with_tuples("", "");
    let open = open_link(&site, "--cap 2 --quota 3");
    let link = admitted(&site, &open, "p1", "s1");
    assert_eq!(admitted(&site, &open, "p1", "s1"), link);
    assert_eq!(arrive(&site, &open, "%7B%7B", "s").status, 400);
    admitted(&site, &open, "p2", "s2");
    assert_eq!(arrive(&site, &open, "p3", "s3").status, 403);
    site.folder.ok("invite p2 --revoke");
    assert_eq!(arrive(&site, &open, "p2", "s2").status, 403);
    admitted(&site, &open, "p3", "s3");

    assert!(!site.agree(&link).html.contains("C1X"));
    assert_eq!(site.work_through(&link).len(), 3);
    assert_mentions(&site.get(&link).html, &[CODE]);
    assert_mentions(
        &site.progress(),
        &[
            "2 of 2 places used",
            "p1 finished, got the code 3 of 3",
            "p2 no answer here yet, revoked",
        ],
    );
    site.folder.run("invite --prolific --cap 2").exits(2);
}

#[test]
fn skipping_earns_no_code_and_old_forms_cannot_pass_the_quota() {
    let site = Site::with_tuples("", "");
    let link = admitted(&site, &open_link(&site, "--cap 1 --quota 3"), "p1", "s1");
    let first = site.agree(&link);
    let second = site.act(&link, &first, "do=skip");
    site.answer(&link, &second, 1, 2);
    let end = skip_the_rest(&site, &link);
    assert!(!end.html.contains("C1X"));
    assert_mentions(&end.html, &[RETURN, "?page=skipped"]);
    assert_mentions(&site.progress(), &["asked to return the submission 1 of 3"]);

    for _ in 0..2 {
        site.answer(&link, &site.get(&format!("{link}?page=skipped")), 1, 2);
    }
    let late = site.answer(&link, &first, 1, 2);
    assert_mentions(&late.html, &[CODE, "was not counted"]);
    assert_eq!(site.count("judgment"), 3);
}

#[test]
fn the_code_comes_early_only_where_work_ran_out_after_some_was_done() {
    let site = Site::with_tuples("--per-tuple 1", "");
    let open = open_link(&site, "--cap 3 --quota 50 --second-code NONE2");
    let worker = admitted(&site, &open, "p1", "s1");
    site.agree(&worker);
    assert_eq!(site.work_through(&worker).len(), 24);
    assert_mentions(&site.get(&worker).html, &[CODE]);

    let latecomer = site.agree(&admitted(&site, &open, "p2", "s2"));
    assert!(latecomer.html.contains("cc=NONE2") && !latecomer.html.contains("C1X"));
    assert_mentions(
        &site.progress(),
        &[
            "ran out of work, got the code 24 of 50",
            "got the second code 0 of 50",
        ],
    );
    site.folder.ok("tuples --factor 1");
    assert_mentions(&site.get(&worker).html, &[CODE]);
}

#[test]
fn an_empty_language_earns_no_code_and_another_language_can_be_turned_down() {
    let folder = Folder::study_of_pairs(12);
    folder.ok("add --items pairs.csv --lang yor");
    folder.ok("tuples");
    folder.ok("add --items pairs.csv --lang kin");
    let site = Site::start(folder, "");
    let link = admitted(&site, &open_link(&site, "--cap 1 --quota 50"), "p1", "s1");
    let offered = site.get(&link).html;
    assert!(offered.contains("Èdè Yorùbá") && !offered.contains("value=\"kin\""));

    site.post(&link, "do=language&lang=kin");
    assert!(!site.agree(&link).html.contains("C1X"));
    assert_mentions(&site.post(&link, "do=finish").html, &[RETURN]);

    site.post(&link, "do=language&lang=eng");
    site.agree(&link);
    site.work_through(&link);
    assert_eq!(site.get(&link).hidden(), "do=language&lang=yor");
    assert_mentions(&site.post(&link, "do=finish").html, &[CODE]);
}

#[test]
fn each_submission_has_its_own_quota_and_cannot_see_the_answers_of_another() {
    let site = Site::with_tuples("", "");
    let pilot = open_link(&site, "--cap 1 --quota 3");
    let first = admitted(&site, &pilot, "p1", "s1");
    let answered = site.agree(&first);
    let mut seen = site.work_through(&first);

    let main = open_link(&site, "--cap 2 --quota 2");
    for session in ["s2", "s3"] {
        let link = admitted(&site, &main, "P1", session);
        for query in ["page=last", &answered.hidden()] {
            assert!(site.get(&format!("{link}?{query}")).ticked().is_empty());
        }
        seen.extend(site.work_through(&link));
        assert_mentions(&site.get(&link).html, &[CODE, "answered: 2"]);
    }
    assert_eq!(seen.len(), 7);
    assert_eq!(site.count("(SELECT DISTINCT tuple_id FROM judgment)"), 7);
    assert_eq!(site.count("annotator"), 1);
}

#[test]
fn closing_the_link_or_freeing_a_place_bars_nobody_else_and_no_later_link() {
    let site = Site::with_tuples("", "");
    let open = open_link(&site, "--cap 3 --quota 3");
    let begun = admitted(&site, &open, "p1", "s1");
    admitted(&site, &open, "p2", "s2");
    site.folder.ok("invite p2 --revoke");
    site.folder.ok("invite --prolific --revoke");
    assert_eq!(admitted(&site, &open, "p1", "s1"), begun);
    assert_mentions(&arrive(&site, &open, "p3", "s3").html, &[RETURN]);

    let later = admitted(&site, &open_link(&site, "--cap 1 --quota 3"), "p2", "s4");
    assert!(site.agree(&later).is_tuple());
}

#[test]
fn a_lost_link_is_replaced_by_one_to_the_same_submission() {
    let site = Site::with_tuples("", "");
    let open = open_link(&site, "--cap 2 --quota 3");
    let lost = admitted(&site, &open, "p1", "s1");
    let second = site.answer(&lost, &site.agree(&lost), 1, 2);
    let new = site.invite("p1");
    assert_eq!(site.get(&new).pairs(), second.pairs());
    assert_eq!(site.work_through(&new).len(), 2);
    assert_mentions(&site.get(&new).html, &[CODE]);
    assert_mentions(&site.get(&lost).html, &[CODE]);
    assert_eq!(site.count("annotator"), 1);
    assert_mentions(&site.progress(), &["1 of 2 places used"]);
}

#[test]
fn a_preview_shows_the_study_stores_nothing_and_gives_no_code() {
    let site = Site::with_tuples("", "");
    let open = open_link(&site, "--cap 1 --quota 3");
    let researcher = "64a1b2c3d4e5f60718293a4b";
    let preview = arrive(&site, &open, researcher, "0k3xw9tq2mz7");
    assert_mentions(
        &preview.text(),
        &["This is a preview", "Before you begin", "Boat number"],
    );
    assert!(!preview.is_tuple() && !preview.html.contains("C1X"));
    assert_eq!(site.count("annotator") + site.count("assignment"), 0);
    admitted(&site, &open, researcher, "0ab1b2c3d4e5f60718293a4b");
}
