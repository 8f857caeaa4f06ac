//! What `relata split` says when it is done.

use crate::domain::markup::listed;
use crate::release::{CardFile, Destination, EarlierSplit, Omission, Release, Summary};
use itertools::Itertools;

use crate::cli::drop::print_still_standing;
use crate::cli::terminal::{Terminal, and_more, count, table, thousands};

/// How many of the items left out for one reason are named on the screen.
const MOST_LISTED: usize = 25;
/// How far a side's mean may be from the whole's, in standard deviations, without a warning.
const MEAN_TOLERANCE: f64 = 0.15;

pub(crate) fn print(
    releases: &[Release],
    cards: &[CardFile],
    destination: &Destination,
    terminal: &Terminal,
) {
    for release in releases {
        let is_pairs = release.split.parts[0].items[0].item.text.pair().is_some();
        let noun = if is_pairs { "pair" } else { "item" };
        print_parts(release, noun, destination, terminal);
        if let Some(method) = release
            .analysis
            .as_ref()
            .map(|analysis| analysis.scores.method)
        {
            terminal.say(format_args!("Scored by {}", method.phrase()));
        }
        let details = destination.details(&release.code);
        if details.exists() {
            terminal.say(format_args!(
                "Details of each {noun}: {}",
                details.display()
            ));
        }
        print_earlier_split(release.earlier_split, noun, terminal);
        print_omitted(release, noun, terminal);
        print_still_standing(&release.still_standing(), terminal);
        print_cautions(release, noun, terminal);
    }
    print_cards(cards, terminal);
    if let Some(release) = releases.first() {
        print_unstated(release, terminal);
    }
    if destination.is_shared_task {
        let [public, organisers] =
            ["public", "organisers"].map(|name| destination.folder.join(name));
        terminal.say(format_args!(
            "Publish {} alone; {} holds the dev and test scores",
            public.display(),
            organisers.display()
        ));
    }
    if let Some(key) = &destination.key {
        let key = key.display();
        terminal.say(format_args!(
            "{key} maps the new ids to the old; keep it out of what you publish"
        ));
    }
}

fn print_earlier_split(earlier_split: EarlierSplit, noun: &str, terminal: &Terminal) {
    match earlier_split {
        EarlierSplit::None => {}
        EarlierSplit::Kept { kept } => terminal.say(format_args!(
            "{} kept the set and id of the last split; --resplit starts afresh",
            count(kept, noun)
        )),
        EarlierSplit::Forgotten => terminal.warn(format_args!(
            "each {noun} has a new set and id; do not mix these files with an earlier release"
        )),
    }
}

fn print_cards(cards: &[CardFile], terminal: &Terminal) {
    for CardFile { path, edited } in cards {
        let path = path.display();
        match edited {
            None => terminal.say(format_args!("Dataset card: {path}")),
            Some(edited) => terminal.warn(format_args!(
                "{} holds your own words and was kept, so its configs and figures may be out of date; the new card is {path}",
                edited.display()
            )),
        }
    }
}

fn print_unstated(release: &Release, terminal: &Terminal) {
    let stated = &release.statements;
    let statements = [
        ("licence", &stated.licence),
        ("pay", &stated.pay),
        ("consent", &stated.consent),
        ("ethics", &stated.ethics),
    ];
    let missing = statements.iter().filter(|(_, text)| text.is_none());
    let missing = listed(missing.map(|(name, _)| name));
    let remedy = match release.analysis {
        Some(_) => "fill in [release] in relata.toml and split again",
        None => "write them into it",
    };
    if !missing.is_empty() {
        terminal.note(format_args!(
            "the card lacks {missing}; before you publish, {remedy}"
        ));
    }
}

fn print_parts(release: &Release, noun: &str, destination: &Destination, terminal: &Terminal) {
    let Release { code, split, .. } = release;
    let header = [
        "set",
        &format!("{noun}s"),
        "share",
        "mean",
        "sd",
        "KS distance",
        "file",
    ];
    let mut rows = vec![header.map(String::from).to_vec()];
    for part in &split.parts {
        let mut row = figures(part.side.into(), &part.summary);
        row.push(format!("{:.3}", part.summary.distance));
        row.push(destination.dataset(code, part.side).display().to_string());
        rows.push(row);
    }
    rows.push(figures("all", &split.whole));
    let released = count(split.whole.count, noun);
    terminal.say(format_args!(
        "{code}: {released}, with no {} in two sets\n{}",
        split.grouping(),
        table(&rows)
    ));
}

fn figures(name: &str, summary: &Summary) -> Vec<String> {
    vec![
        name.to_owned(),
        thousands(summary.count),
        format!("{:.1}%", 100.0 * summary.share),
        format!("{:.3}", summary.mean),
        format!("{:.3}", summary.deviation),
    ]
}

fn print_omitted(release: &Release, noun: &str, terminal: &Terminal) {
    let heading = |reason: &Omission| match reason {
        Omission::Repeat { .. } => "repeated, and merged at the mean score",
        Omission::SelfPair => "left out for being a self-pair",
        Omission::Unscored => "left out for want of a score",
        Omission::Dropped => "left out at your request",
        Omission::JoinsSides => "held out for joining two sets of the remembered split",
        Omission::Bridge => "dropped to part the sets",
    };
    let omitted = release.split.omitted.iter();
    let omitted = omitted.sorted_by_key(|one| heading(&one.reason));
    for (heading, group) in &omitted.chunk_by(|one| heading(&one.reason)) {
        let group = group.collect_vec();
        terminal.say(format_args!("{} {heading}:", count(group.len(), noun)));
        for one in group.iter().take(MOST_LISTED) {
            terminal.say(format_args!("  {}  {one}", one.item.id));
        }
        if let Some(rest) = and_more(group.len(), MOST_LISTED) {
            terminal.say(format_args!("  {rest}; --key FILE lists them all"));
        }
    }
}

fn print_cautions(release: &Release, noun: &str, terminal: &Terminal) {
    let split = &release.split;
    let tied = count(split.largest_component, noun);
    let crossings = [
        (split.with_shared_document, "a document in common with"),
        (Some(split.with_near_copy), "a near-copy of a sentence in"),
    ];
    for (items, what) in crossings {
        if let Some(items) = items.filter(|&items| items > 0) {
            let verb = if items == 1 { "has" } else { "have" };
            terminal.warn(format_args!(
                "{} in dev and test {verb} {what} an earlier set; the card says so",
                count(items, noun)
            ));
        }
    }
    if !split.sizes_met {
        let remedy = if release.options.drop_bridges {
            ""
        } else {
            "; --drop-bridges gives up some pairs to come closer"
        };
        terminal.warn(format_args!(
            "the sizes are over two points from the request, as up to {tied} must stay together{remedy}"
        ));
    }
    let is_off =
        |mean: f64| (mean - split.whole.mean).abs() > MEAN_TOLERANCE * split.whole.deviation + 1e-9;
    if split.parts.iter().any(|part| is_off(part.summary.mean)) {
        terminal.note(if split.largest_component > 1 {
            format!("the sets' mean scores differ, as up to {tied} must stay together")
        } else {
            format!("the sets' mean scores differ, as there are few {noun}s to deal")
        });
    }
    if release.short_of_judgments > 0 {
        let short = count(release.short_of_judgments, noun);
        terminal.warn(format_args!(
            "released {short} with under half the judgments planned"
        ));
    }
    if release.still_wanted > 0 {
        terminal.warn(format_args!(
            "the study still wants {}, so these scores will change; split again once they are in",
            count(release.still_wanted, "judgment")
        ));
    }
    for note in release
        .analysis
        .iter()
        .flat_map(|analysis| &analysis.scores.notes)
    {
        terminal.note(note);
    }
}
