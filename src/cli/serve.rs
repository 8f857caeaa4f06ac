//! `relata serve`.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use relata_tuples::simulate::recipes::Recipe;

use crate::site::{ServeOptions, Server, shortage};
use crate::study::Goal;

use super::instructions::{check_instructions, check_words, offer_texts};
use super::options::open_study;
use super::output::print;
use super::parsers::correlation;
use super::terminal::Terminal;

pub(super) const DEFAULT_PORT: u16 = 8080;
const LONGEST_WAIT: u64 = 365 * 24 * 3600;

/// Run the annotation site, which annotators open by the links of `relata invite`
///
/// Prints the site's address, and runs until Ctrl-C. Every other command works on the study
/// meanwhile. To reach annotators, put an HTTPS proxy or tunnel in front of it.
///
/// With --budget or --target-reliability, the site opens an adaptive round whenever annotators
/// run out of tuples, until the first of the two is reached. With neither, it opens those of an
/// adaptive plan that `relata plan --save` stored.
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  relata serve --port 8080\n  relata serve --budget 12000 --target-reliability 0.9"
)]
pub(super) struct Args {
    /// The port to listen on; with 0 the system picks a free one
    #[arg(long, default_value_t = DEFAULT_PORT)]
    port: u16,

    /// The IP address to listen on; 0.0.0.0 lets other machines connect, without encryption
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,

    /// Open adaptive rounds until each language has N judgments in all
    #[arg(long, value_name = "N")]
    budget: Option<NonZeroUsize>,

    /// Open adaptive rounds until the model-based reliability reaches R, such as 0.9
    #[arg(long, value_name = "R", value_parser = correlation)]
    target_reliability: Option<f64>,

    /// How long an unanswered tuple stays with its annotator before it returns to the pool
    #[arg(long, value_name = "SECONDS", default_value_t = 1800, value_parser = clap::value_parser!(u64).range(1..=LONGEST_WAIT))]
    hold: u64,

    /// How long a request's headers may take, and again its body
    #[arg(long, value_name = "SECONDS", default_value_t = 15, value_parser = clap::value_parser!(u64).range(1..=LONGEST_WAIT))]
    timeout: u64,
}

pub(super) fn run(args: Args, terminal: &Terminal) -> anyhow::Result<()> {
    let study = open_study()?;
    offer_texts(&study, terminal)?;
    let goal = Goal {
        budget: args.budget.map(NonZeroUsize::get),
        reliability: args.target_reliability,
    };
    let mut opens_rounds = goal.budget.is_some() || goal.reliability.is_some();
    for lang in study.languages()? {
        opens_rounds |= (study.plan(&lang)?).is_some_and(|plan| plan.recipe == Recipe::Adaptive);
    }
    let options = ServeOptions {
        address: SocketAddr::new(args.host, args.port),
        hold: Duration::from_secs(args.hold),
        timeout: Duration::from_secs(args.timeout),
        goal: opens_rounds.then_some(goal),
    };
    for language in study.select_languages(None)? {
        check_instructions(&study, &language, terminal)?;
        check_words(&study, &language, terminal)?;
    }

    let server = Server::bind(study, options, Arc::new(Terminal::default()))?;
    let study = open_study()?;
    for lang in study.languages()? {
        if let Some(cause) = shortage(&study, &lang)? {
            terminal.note(format_args!(
                "{lang}: nothing can be handed out, as {cause}"
            ));
        }
    }
    drop(study);
    let url = format!("http://{}", server.address()?);
    print(terminal, &url)?;
    if !args.host.is_loopback() {
        terminal.warn("other machines can connect, and without HTTPS links and answers cross the network unencrypted");
    }
    terminal.say("The site is running. Ctrl-C stops it");
    let base = if args.host.is_unspecified() {
        "ADDRESS"
    } else {
        &url
    };
    terminal.next(format!(
        "in another terminal: relata invite NAME --url {base}"
    ));
    Ok(server.run()?)
}
