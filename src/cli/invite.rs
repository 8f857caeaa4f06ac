//! `relata invite`.

use std::num::NonZeroU32;

use crate::site;
use crate::site::{annotator_path, progress_path, prolific_path};
use crate::study::{LinkKind, Study, Terms};
use anyhow::ensure;
use clap::ArgGroup;

use super::instructions::offer_texts;
use super::options::{UsageError, open_study_to_change};
use super::output::print;
use super::serve::DEFAULT_PORT;
use super::terminal::{Terminal, count};

const LONGEST_NAME: usize = 100;

/// Print a private link to the annotation site, or revoke one
///
/// The link is shown this once, as the study keeps only its hash. Inviting a name again gives the
/// same person a further link to the same work.
#[derive(Debug, clap::Args)]
#[command(
    group(ArgGroup::new("whom").required(true)),
    after_help = "Examples:
  relata invite a1 --url https://bws.example.org --lang hau --quota 500
  relata invite a1 --revoke
  relata invite --progress --url https://bws.example.org
  relata invite --prolific --cap 40 --quota 100 --code C1A2B3C4 --url https://bws.example.org"
)]
pub(super) struct Args {
    /// The annotator's name, as on their sheets if they have any, or a Prolific participant's id
    #[arg(group = "whom", value_parser = parse_name)]
    name: Option<String>,

    /// One open link for Prolific; needs --cap, --quota and --code
    #[arg(long, group = "whom")]
    prolific: bool,

    /// A link to the progress page, for the researcher
    #[arg(long, group = "whom", conflicts_with_all = ["lang", "quota"])]
    progress: bool,

    /// The address at which annotators reach `relata serve` [default: http://127.0.0.1:8080]
    #[arg(long, value_name = "BASE", value_parser = parse_base)]
    url: Option<String>,

    /// Only this language [default: the annotator chooses]
    #[arg(long, value_name = "CODE")]
    lang: Option<String>,

    /// The most tuples for one person to answer, apart from practice
    #[arg(long, value_name = "N")]
    quota: Option<NonZeroU32>,

    /// The most submissions that the Prolific link admits
    #[arg(long, value_name = "N", conflicts_with_all = ["name", "progress"])]
    cap: Option<NonZeroU32>,

    /// The completion code that Prolific gave the study
    #[arg(long, conflicts_with_all = ["name", "progress"], value_parser = parse_code)]
    code: Option<String>,

    /// A second Prolific code, for participants who get too little work [default: ask them to return the submission]
    #[arg(long, value_name = "CODE", requires = "code", value_parser = parse_code)]
    second_code: Option<String>,

    /// Make these links stop working; answers already given stay
    #[arg(long, conflicts_with_all = ["quota", "cap", "code", "lang"])]
    revoke: bool,
}

fn parse_name(text: &str) -> Result<String, String> {
    let name = text.trim();
    let is_fit =
        (1..=LONGEST_NAME).contains(&name.chars().count()) && !name.contains(char::is_control);
    is_fit.then(|| name.to_owned()).ok_or(format!(
        "a name is one line of 1 to {LONGEST_NAME} characters"
    ))
}

fn parse_base(text: &str) -> Result<String, &'static str> {
    let base = text.trim().trim_end_matches('/');
    let has_scheme = base.starts_with("https://") || base.starts_with("http://");
    let is_plain =
        !base.contains(|c: char| c.is_whitespace() || c.is_control() || "?#".contains(c));
    (has_scheme && is_plain)
        .then(|| base.to_owned())
        .ok_or("give an address such as https://bws.example.org, with no query")
}

fn parse_code(text: &str) -> Result<String, &'static str> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    (!text.is_empty() && text.chars().all(is_plain))
        .then(|| text.to_owned())
        .ok_or("give the code alone, such as C1A2B3C4, and not the address that holds it")
}

pub(super) fn run(args: Args, terminal: &Terminal) -> anyhow::Result<()> {
    let (study, _lock) = open_study_to_change(terminal)?;
    if args.revoke {
        return revoke(&study, &args, terminal);
    }
    let language = args
        .lang
        .as_deref()
        .map(|lang| study.select_language(Some(lang)));
    let terms = Terms {
        lang: language
            .transpose()?
            .map(|language| language.code().to_owned()),
        quota: args.quota.map(NonZeroU32::get),
        completion_code: args.code,
        second_code: args.second_code,
    };
    if terms.second_code.is_some() && terms.second_code == terms.completion_code {
        let advice = "--second-code must differ from --code, or it would pay for work not done";
        return Err(UsageError(advice.into()).into());
    }
    let may_choose = !args.progress && terms.lang.is_none() && study.languages()?.len() > 1;
    let path = match (&args.name, args.cap) {
        (Some(name), _) => {
            let (secret, is_new) = site::invite(&study, name, terms)?;
            terminal.say(match is_new {
                true => format!("{name} is new to the study."),
                false => format!(
                    "{name} is in the study already, and goes on with their work and any quota."
                ),
            });
            annotator_path(&secret)
        }
        _ if args.progress => progress_path(&site::invite_to_progress(&study)?),
        (_, Some(cap)) if terms.quota.is_some() && terms.completion_code.is_some() => {
            prolific_path(&site::invite_prolific(&study, cap.get(), terms)?)
        }
        _ => {
            let advice = "--prolific needs --cap (participants), --quota (tuples for each) and --code (the completion code)";
            return Err(UsageError(advice.into()).into());
        }
    };

    offer_texts(&study, terminal)?;
    if may_choose {
        terminal.note("this link lets its holder choose a language; --lang ties it to one");
    }
    let base = args.url.unwrap_or_else(|| {
        terminal
            .note("this link is for this machine and the usual port; --url gives another address");
        format!("http://127.0.0.1:{DEFAULT_PORT}")
    });
    print(terminal, base + &path)
}

fn revoke(study: &Study, args: &Args, terminal: &Terminal) -> anyhow::Result<()> {
    let revoked = match &args.name {
        Some(name) => site::revoke(study, name)?,
        None if args.prolific => study.revoke_links(LinkKind::Prolific)?,
        None => study.revoke_links(LinkKind::Progress)?,
    };
    ensure!(revoked > 0, "there is no such link to revoke");
    terminal.say(format!("Revoked {}", count(revoked, "link")));
    if args.prolific {
        terminal.note("participants who have begun can finish; revoke one by their id");
    }
    Ok(())
}
