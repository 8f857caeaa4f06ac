//! `relata plan`.

use crate::import::evidence_from_study;
use crate::rounds::{
    CostPlan, FEWEST_PILOT_JUDGMENTS, Pilot, PlanOptions, RecipeCost, USUAL_SECONDS, USUAL_SPREAD,
    plan,
};
use anyhow::bail;
use clap::builder::RangedU64ValueParser;
use relata_tuples::model::SPREADS;
use relata_tuples::random::DEFAULT_SEED;
use relata_tuples::simulate::recipes::{MOST_JUDGMENTS, Recipe};

use super::answers::AnswerArgs;
use super::options::{UsageError, change_study, open_study_if_any};
use super::output::print;
use super::parsers::number_in;
use super::terminal::{NO_FIGURE, Terminal, count, percent, table, thousands};
use crate::study::Event;

const FEWEST_PAIRS: u64 = 20;

const QUALITIES: [(&str, f64); 3] = [("low", 1.0), ("usual", USUAL_SPREAD), ("high", 2.5)];

/// Work out what a study will cost, before it starts
///
/// Simulates four recipes until each reaches the accuracy, and prints the judgments, hours and money
/// that each needed. The annotators' quality comes from --quality, else from a pilot's judgments in
/// FILE or in the study, and is otherwise taken to be usual.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  relata plan --pairs 3000 --pay 12                  with usual annotators, paid 12 an hour
  relata plan --pairs 3000 --accuracy 0.9 pilot.csv  with annotators like the pilot's
  relata plan --pairs 3000 --save                    and have the study follow the cheapest")]
pub(super) struct Args {
    /// How many pairs, or other items, are to be scored [default: the study's]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(FEWEST_PAIRS..=100_000_000))]
    pairs: Option<usize>,

    /// How well annotators tell pairs apart: low, usual, high, or the model's spread as a number
    #[arg(long, value_name = "Q", value_parser = parse_quality, conflicts_with = "files")]
    quality: Option<f64>,

    /// The Spearman correlation with the true order to reach
    #[arg(long, alias = "target", value_name = "RHO", default_value_t = 0.95, value_parser = number_in(0.5..=0.999))]
    accuracy: f64,

    /// Seconds for one judgment [default: the pilot's median, else 30]
    #[arg(long, value_name = "S", value_parser = number_in(0.1..=3600.0))]
    seconds: Option<f64>,

    /// Pay for one hour, in any currency
    #[arg(long, value_name = "AMOUNT", value_parser = number_in(0.0..=1e9))]
    pay: Option<f64>,

    /// The same options and seed give the same plan
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,

    /// Write the recommendation into the study, so that `tuples`, `serve` and `score` follow it
    #[arg(long)]
    save: bool,

    /// Print JSON, with a null cost for a recipe that does not reach the accuracy
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    answers: AnswerArgs,
}

fn parse_quality(text: &str) -> Result<f64, String> {
    match QUALITIES
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(text))
    {
        Some(&(_, spread)) => Ok(spread),
        None => number_in(SPREADS)(text).map_err(|advice| advice + ", or low, usual or high"),
    }
}

pub(super) fn run(args: Args, terminal: &Terminal) -> anyhow::Result<()> {
    let pilot = match args.quality {
        Some(_) => None,
        None => pilot(&args.answers, terminal)?,
    };
    let options = PlanOptions {
        pairs: args
            .pairs
            .map_or_else(|| pairs_in_study(&args.answers), Ok)?,
        spread: (args.quality.or(pilot.map(|pilot| pilot.spread))).unwrap_or(USUAL_SPREAD),
        accuracy: args.accuracy,
        seconds: (args.seconds.or(pilot.and_then(|pilot| pilot.seconds))).unwrap_or(USUAL_SECONDS),
        pay: args.pay,
        seed: args.seed,
        split_half: args.save,
    };
    let plan = plan(&options, terminal);
    if args.save {
        save(&plan, args.answers.lang.as_deref(), terminal)?;
    }
    if args.json {
        return print(terminal, serde_json::to_string_pretty(&plan)?);
    }
    let source = match (pilot, args.quality) {
        (Some(pilot), _) => format!("from {}", count(pilot.judgments, "pilot judgment")),
        (None, Some(_)) => "as given".into(),
        (None, None) => "assumed; a pilot would tell".into(),
    };
    print(terminal, describe(&plan, &source))
}

fn pairs_in_study(answers: &AnswerArgs) -> anyhow::Result<usize> {
    let mut pairs = 0;
    if let Some(study) = open_study_if_any()? {
        for language in study.select_languages(answers.lang.as_deref())? {
            let items = study.items(language.code())?;
            pairs += items.iter().filter(|of| of.item.dropped.is_none()).count();
        }
    }
    if (pairs as u64) < FEWEST_PAIRS {
        bail!(UsageError(
            "say how many pairs are to be scored, as in --pairs 3000".into()
        ));
    }
    Ok(pairs)
}

fn save(plan: &CostPlan, lang: Option<&str>, terminal: &Terminal) -> anyhow::Result<()> {
    let Some(event) = plan.to_follow() else {
        bail!("no recipe reaches that accuracy, so nothing was saved; lower --accuracy");
    };
    change_study(terminal, |study| {
        for language in study.select_languages(lang)? {
            study.record(language.code(), &Event::Plan(event))?;
        }
        Ok(())
    })
}

/// The files' judgments, or the study's if it has enough.
fn pilot(answers: &AnswerArgs, terminal: &Terminal) -> anyhow::Result<Option<Pilot>> {
    let is_named = !answers.files.is_empty();
    let languages = if is_named {
        answers.load(terminal)?
    } else if let Some(study) = open_study_if_any()? {
        evidence_from_study(&study, answers.lang.as_deref(), terminal)?
    } else {
        return Ok(None);
    };
    let pilots: Vec<Pilot> = languages.iter().filter_map(Pilot::of).collect();
    match pilots[..] {
        [] if is_named => bail!(
            "the pilot is too small to tell the annotators' quality: it takes \
             {FEWEST_PILOT_JUDGMENTS} judgments, and one for each item; add more, or give --quality"
        ),
        [] | [_] => Ok(pilots.first().copied()),
        _ => bail!("the judgments are in several languages; choose one with --lang"),
    }
}

pub(super) fn name(recipe: Recipe) -> &'static str {
    match recipe {
        Recipe::Standard => "standard, counted",
        Recipe::StandardWithModel => "standard, by the model",
        Recipe::JudgedOnce => "balanced, judged once",
        Recipe::Adaptive => "adaptive",
    }
}

fn describe(plan: &CostPlan, source: &str) -> String {
    let options = &plan.options;
    let header = ["recipe", "a pair", "judgments", "hours", "money"].map(String::from);
    let mut rows = vec![header.to_vec()];
    rows.extend(plan.recipes.iter().map(row));
    if options.pay.is_none() {
        rows.iter_mut().for_each(|row| row.truncate(4));
    }
    let mut lines = vec![
        format!(
            "To order {} at Spearman {} with the truth, at {:.0} s a judgment and spread {:.2} ({source}):",
            count(options.pairs, "pair"),
            options.accuracy,
            options.seconds,
            options.spread
        ),
        table(&rows),
    ];
    if plan.recipes.iter().any(|costed| costed.cost.is_none()) {
        lines.push(format!("– means over {MOST_JUDGMENTS} judgments a pair."));
    }
    lines.push(format!("\n{}", advice(plan).unwrap_or_else(|| {
        "No recipe gets there. Lower --accuracy, or help annotators agree with clearer instructions and practice.".into()
    })));
    lines.push(
        "\nThese are simulated annotators who err independently. Real ones share some errors, so keep \
         a reserve;\npractice, test questions and repeats come on top."
            .into(),
    );
    lines.join("\n")
}

fn row(RecipeCost { recipe, cost }: &RecipeCost) -> Vec<String> {
    let whole = |number: f64| thousands(number.ceil() as usize);
    let figures = cost.map(|cost| {
        [
            format!("{:.1}", cost.judgments_per_pair),
            thousands(cost.judgments),
            format!("{:.1}", cost.hours),
            cost.money.map(whole).unwrap_or_default(),
        ]
    });
    let figures = figures.unwrap_or_else(|| [NO_FIGURE; 4].map(String::from));
    [name(*recipe).to_owned()]
        .into_iter()
        .chain(figures)
        .collect()
}

fn advice(plan: &CostPlan) -> Option<String> {
    let recipe = plan.recommended?;
    let cost = plan.cost_of(recipe)?;
    let saving = plan.cost_of(Recipe::Standard).map(|standard| {
        let share = 1.0 - cost.judgments as f64 / standard.judgments as f64;
        format!(
            ", with {} fewer judgments than the standard",
            percent(share)
        )
    });
    let steps = match recipe {
        _ if plan.options.split_half => {
            "The study now follows it. Run `relata tuples` with no flags; `relata status` names each later step.".to_owned()
        }
        Recipe::Adaptive => {
            let (rounds, factor) = cost.adaptive_rounds();
            format!(
                "relata tuples --adaptive                the balanced first round\n  \
                 relata tuples --adaptive --factor {:.2}  {}, each when the last round's answers are in",
                factor,
                count(rounds, "time")
            )
        }
        _ => format!(
            "relata tuples --factor {} --per-tuple {}\n  relata score --method model",
            cost.factor,
            recipe.per_tuple()
        ),
    };
    let caveat = match (plan.options.split_half, recipe.per_tuple()) {
        (true, 1) => {
            "\nIts first round is judged twice, which gives a split-half figure and is in the costs above."
        }
        (true, _) => "",
        (false, 1) => {
            "\nTuples judged once give no split-half figure. With --save, the study follows this recipe by\nitself, and has its first round judged twice so that there is one."
        }
        (false, _) => "\nWith --save, the study follows this recipe by itself.",
    };
    Some(format!(
        "Recommended: {}{}.\n  {steps}{caveat}",
        name(recipe),
        saving.unwrap_or_default()
    ))
}
