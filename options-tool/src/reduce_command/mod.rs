//! `options-tool reduce`.

mod process;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use options_core::CompilerOptions;
use options_core::passes::{ElementKind, Elements, Pipeline};

use self::process::{Ending, Stop, TestCommand};
use crate::pipeline_command::read_pipeline;
use crate::terminal::{finish_with, refuse, report};

/// What shells give a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// Cuts a pipeline of LLVM passes down to those that make a command fail, and prints it.
///
/// In the command, `{}` stands for the pipeline to try. A run counts as failing if it ends as the first one did.
#[derive(CompilerOptions)]
struct Options {
    /// The saved output of `opt --print-passes`. Required.
    #[option(value_name = "FILE")]
    listing: Option<PathBuf>,

    /// The pipeline that fails, as `opt -print-pipeline-passes` prints it. Required.
    #[option(value_name = "TEXT")]
    passes: Option<String>,

    /// Stop each run after this long. If that stops the first, the hang is the failure to look for.
    ///
    /// Without it, the first run has no limit, and the others have ten times what it took, or ten seconds if that is
    /// more.
    #[option(value_name = "SECONDS", range = 0.001..=1e9)]
    timeout: Option<f64>,

    /// The command and its arguments, such as `opt -passes={} -disable-output a.ll`.
    #[option(positional, trailing)]
    command: Vec<OsString>,
}

/// `args` are the words after the command's name.
pub(crate) fn run(args: Vec<OsString>) -> ExitCode {
    let options = Options::parser().program_name("options-tool reduce").args(args).parse();
    let pipeline = match read_pipeline(options.listing.as_deref(), options.passes.as_deref(), "reduce") {
        Ok(pipeline) => pipeline,
        Err(status) => return status,
    };
    let mut reduction = match TestCommand::new(&options.command) {
        Ok(command) => Reduction::new(command, options.timeout.map(Duration::from_secs_f64)),
        Err(cause) => return refuse(cause),
    };

    let outcome = pipeline.try_reduce(|candidate| reduction.fails(candidate));
    reduction.progress.finish_and_clear();
    let printed = reduction.best.as_ref().map_or(ExitCode::SUCCESS, |best| finish_with(&format!("{best}\n")));
    let best = if reduction.best.is_some() { "; the pipeline that was printed is the best so far" } else { "" };
    match outcome {
        Ok(result) => {
            reduction.summarize(&pipeline, &result);
            printed
        }
        Err(Stop::Broken(cause)) => refuse(format_args!("{cause}{best}")),
        Err(Stop::Interrupted) => {
            report(format_args!("note: interrupted after {}{best}", counted(reduction.runs, "run", "runs")));
            ExitCode::from(INTERRUPTED)
        }
    }
}

struct Reduction {
    command: TestCommand,
    time_limit: Option<Duration>,
    /// How the first run ended.
    failure: Option<Ending>,
    best: Option<Pipeline<()>>,
    runs: usize,
    /// Those that were stopped, where the failure is no hang.
    stopped_runs: usize,
    progress: ProgressBar,
}

impl Reduction {
    fn new(command: TestCommand, time_limit: Option<Duration>) -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed_precise} {wide_msg}").expect("it is well formed");
        // It draws nothing unless standard error is a terminal.
        let progress = ProgressBar::new_spinner().with_style(style);
        progress.enable_steady_tick(Duration::from_millis(100));
        Self { command, time_limit, failure: None, best: None, runs: 0, stopped_runs: 0, progress }
    }

    fn fails(&mut self, candidate: &Pipeline<()>) -> Result<bool, Stop> {
        let best = self.best.as_ref().map(|best| format!("; the best so far has {}", size(best))).unwrap_or_default();
        self.progress.set_message(format!("run {}: trying {}{best}", self.runs + 1, size(candidate)));

        let start = Instant::now();
        let ending = self.command.run(&candidate.to_string(), self.time_limit)?;
        self.runs += 1;
        self.time_limit.get_or_insert_with(|| (10 * start.elapsed()).max(Duration::from_secs(10)));
        let failure = *self.failure.get_or_insert(ending);
        if failure.is_success() {
            return Err(Stop::Broken(
                "the command succeeds on the whole pipeline, so there is nothing to reduce".into(),
            ));
        } else if ending == failure {
            self.best = Some(candidate.clone());
        } else if ending == Ending::TimedOut {
            self.stopped_runs += 1;
        }
        Ok(ending == failure)
    }

    fn summarize(&self, start: &Pipeline<()>, result: &Pipeline<()>) {
        let (failure, runs) = (self.failure.map(|ending| ending.to_string()), counted(self.runs, "run", "runs"));
        report(format_args!(
            "note: from {} to {} in {runs} ({})",
            size(start),
            size(result),
            failure.unwrap_or_default()
        ));
        let kinds = leaf_kinds(result.elements());
        if kinds.is_empty() {
            report("warning: the command fails in the same way with no passes, so check that it tests what you mean");
        } else if kinds.contains(&ElementKind::Alias) {
            report("note: to look inside an alias, start from what `opt -print-pipeline-passes` prints for it");
        }
        if self.stopped_runs > 0 {
            let runs = counted(self.stopped_runs, "run", "runs");
            report(format_args!("warning: {runs} reached the time limit, so a longer `--timeout` may remove more"));
        }
    }
}

fn leaf_kinds(elements: Elements<'_, ()>) -> Vec<ElementKind> {
    let kinds = elements.flat_map(|element| match element.kind() {
        ElementKind::Container => leaf_kinds(element.children()),
        kind => vec![kind],
    });
    kinds.collect()
}

fn size(pipeline: &Pipeline<()>) -> String {
    counted(leaf_kinds(pipeline.elements()).len(), "pass", "passes")
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
