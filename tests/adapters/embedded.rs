use std::cell::Cell;
use std::ffi::OsStr;

use clap::error::ErrorKind;
use clap::{Args, Command, CommandFactory, Parser};
use options_core::clap::Embedded;
use options_core::{CompilerOptions, Layer, Resolved};
use proptest::prop_assert_eq;

use crate::sample::{AWKWARD, Sample, USUAL, lines, seeded};

fn command<T: CompilerOptions>() -> Command {
    Embedded::<T>::augment_args(Command::new("cc").no_binary_name(true))
}

fn through_clap<T: CompilerOptions>(line: &[impl AsRef<OsStr>]) -> Result<Resolved<T>, clap::Error> {
    T::parser().resolve_matches(&command::<T>().try_get_matches_from(line)?)
}

fn refusal<T: CompilerOptions>(line: &[&str]) -> String {
    through_clap::<T>(line).err().expect("it is refused").to_string()
}

/// Runs this test again in another process, because the harness cannot capture warnings. There it gives `None`.
fn standard_error_of(body: impl FnOnce()) -> Option<String> {
    const MARK: &str = "OPTIONS_TEST_CHILD";
    if std::env::var_os(MARK).is_some() {
        body();
        return None;
    }
    let (mut child, test) = (std::process::Command::new(std::env::current_exe().unwrap()), std::thread::current());
    let output = child.args(["--exact", test.name().unwrap()]).env(MARK, "1").output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(report.contains("ok. 1 passed"), "{report}");
    Some(String::from_utf8_lossy(&output.stderr).into_owned())
}

/// All that can be seen of the outcome, but for the numbers of arguments.
fn seen<T: CompilerOptions + std::fmt::Debug>(options: &Resolved<T>) -> String {
    let settings = options.settings().map(|it| format!("{} {:?} {:?}", it.option(), it.operation(), it.text()));
    let warnings: Vec<_> = options.warnings().iter().map(|it| (it.kind(), it.option())).collect();
    format!("{options:?} {} {:?} {warnings:?}", options.fingerprint(), settings.collect::<Vec<_>>())
}

/// Whatever clap accepts must mean the same without it. Returns how many lines both took, and how many only we did.
fn compare<T: CompilerOptions + std::fmt::Debug>(pieces: &'static [&'static str]) -> (u32, u32) {
    let (both, only_ours) = (Cell::new(0), Cell::new(0));
    let outcome = seeded(1500).run(&lines(pieces), |line| {
        match (through_clap::<T>(&line), T::from_args(&line)) {
            (Ok(embedded), ours) => {
                prop_assert_eq!(Ok(seen(&embedded)), ours.map(|it| seen(&it)));
                both.set(both.get() + 1);
            }
            (Err(_), ours) => only_ours.set(only_ours.get() + u32::from(ours.is_ok())),
        }
        Ok(())
    });
    outcome.unwrap();
    (both.get(), only_ours.get())
}

#[test]
fn usual_lines_mean_the_same_as_without_clap() {
    standard_error_of(|| {
        let (both, only_ours) = compare::<Sample>(&[USUAL]);
        assert!(both > 1400 && only_ours == 0, "{both} {only_ours}");
    });
}

#[test]
fn awkward_lines_mean_the_same_or_are_refused() {
    standard_error_of(|| {
        let (both, only_ours) = compare::<Sample>(&[USUAL, AWKWARD]);
        assert!(both > 500 && only_ours > 0, "{both} {only_ours}");
    });
}

#[test]
fn positionals_are_filled_as_without_clap() {
    #[derive(Debug, CompilerOptions)]
    struct Vm {
        #[option(short = 'd')]
        dir: Vec<String>,
        #[option(positional)]
        module: String,
        #[option(positional, trailing)]
        guest: Vec<String>,
    }
    let (both, _) = compare::<Vm>(&["a|b|-|--|-d|-dx|--dir y|-5|--dir=z|\u{2013}d|--unset-option=module"]);
    assert!(both > 400, "{both}");
    assert_eq!(through_clap::<Vm>(&["m", "a", "--help", "--"]).unwrap().guest, ["a", "--help", "--"]);
}

#[test]
fn a_shorthand_can_be_a_letter_or_look_like_a_negation() {
    #[derive(Debug, CompilerOptions)]
    #[options(shorthand("-g" => level = 2), shorthand("--no-lto" => lto = false, level = 1))]
    struct Cc {
        level: u8,
        lto: bool,
    }
    assert_eq!(compare::<Cc>(&["-g|--level 3|--lto|--no-lto"]), (1500, 0));
}

#[test]
fn what_clap_cannot_spell_is_refused() {
    #[derive(CompilerOptions)]
    #[options(syntax = "gcc", response_files, shorthand("-fPIC" => debug = 1), shorthand("-g" => debug = 3))]
    struct Cc {
        #[option(spelling = "-isystem")]
        system: Vec<String>,
        #[option(short = 'g', bare = 2)]
        debug: u8,
        #[option(unknown)]
        others: Vec<String>,
        #[option(count, short = 'v')]
        verbose: u8,
        #[option(short = '4')]
        narrow: bool,
    }
    let message = refusal::<Cc>(&[]);
    for cause in [
        "syntax `gcc`",
        "`response_files`",
        "`-fPIC`",
        "`-isystem` of `system`",
        "shorthand `-g`",
        "`-g` both",
        "`others`",
        "`-v`",
    ] {
        assert!(message.contains(cause), "{cause} is not in {message}");
    }
}

#[derive(Debug, Parser)]
enum Cli {
    Run {
        #[command(flatten)]
        options: Embedded<Sample>,
        #[arg(long, required = true)]
        target: String,
    },
}

#[test]
fn a_family_lists_itself_before_required_arguments_are_missed() {
    let answer = Cli::try_parse_from(["cc", "run", "-W", "help"]).unwrap_err();
    assert_eq!((answer.kind(), answer.exit_code()), (ErrorKind::DisplayHelp, 0));
    let text = answer.to_string();
    assert!(text.contains("-W threads") && text.contains("Shared memories.") && !text.contains("--help="), "{text}");
}

#[test]
fn the_options_are_in_help_and_completions() {
    Cli::command().debug_assert();
    insta::assert_snapshot!(Cli::try_parse_from(["cc", "run", "-h"]).unwrap_err().to_string());
    assert!(Cli::try_parse_from(["cc", "run", "--help"]).unwrap_err().to_string().contains("--debug["));

    let mut script = Vec::new();
    clap_complete::generate(clap_complete::Shell::Bash, &mut Cli::command(), "cc", &mut script);
    let script = String::from_utf8(script).unwrap();
    assert!(
        ["--level", "\"null bounds\"", "\"threads fuel simd relaxed\""].iter().all(|it| script.contains(it)),
        "{script}"
    );
}

#[test]
fn files_variables_and_arguments_are_layers() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("cc.toml");
    std::fs::write(&file, "jobs = 2\nlevel = 1\nlto = true\n[wasm]\nfuel = 7\n").unwrap();
    let matches = command::<Sample>().get_matches_from(["-O3", "--options-file", file.to_str().unwrap()]);
    let parser = Sample::parser().env_from([("SAMPLE_JOBS", "5"), ("SAMPLE_LEVEL", "0")]);
    let options = parser.resolve_matches(&matches).unwrap();
    assert_eq!((options.level, options.jobs, options.wasm.fuel), (3, 5, Some(7)));
    let layers = ["level", "jobs", "wasm.fuel"].map(|name| options.origin(name).unwrap().layer());
    assert_eq!(layers, [Layer::CommandLine, Layer::Environment, Layer::File]);
}

#[test]
fn mistakes_and_answers_are_claps_errors() {
    let message = refusal::<Sample>(&["-W", "fuel=lots", "--gone"]);
    assert!(
        message.starts_with("error: `lots` is not valid for `-Wfuel`") && message.contains("use `--lto`"),
        "{message}"
    );
    let answer = through_clap::<Sample>(&["--jobs=3", "--print-options=toml"]).unwrap_err();
    assert_eq!((answer.exit_code(), answer.to_string()), (0, "jobs = 3\n".to_owned()));
}

#[test]
fn an_update_follows_the_earlier_arguments() {
    let mut cli = Cli::try_parse_from(["cc", "run", "--target=x", "-DA", "-O0"]).unwrap();
    cli.try_update_from(["cc", "run", "-DB", "-O1"]).unwrap();
    assert!(cli.try_update_from(["cc", "run", "-DC", "-O9"]).is_err());
    let Cli::Run { options, .. } = cli;
    assert_eq!((options.define.join(" "), options.licm), ("A B".to_owned(), true));
}

#[cfg(unix)]
#[test]
fn a_path_need_not_be_unicode() {
    let path = <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"\xff.ir");
    let options = through_clap::<Sample>(&["--dump".as_ref(), "--dump.folder".as_ref(), path]).unwrap();
    assert_eq!(options.dump.folder.as_deref(), Some(path.as_ref()));
}

#[test]
fn warnings_are_printed() {
    let printed = standard_error_of(|| drop(Cli::parse_from(["cc", "run", "--target=x", "--whole-program"])));
    assert!(printed.is_none_or(|text| text.contains("`--whole-program` is an old name")));
}

#[test]
fn the_variables_of_the_process_are_read() {
    #[derive(CompilerOptions)]
    struct Options {
        #[option(env = "CARGO_PKG_NAME")]
        package: String,
    }
    assert_eq!(through_clap::<Options>(&[""; 0]).unwrap().package, std::env::var("CARGO_PKG_NAME").unwrap_or_default());
}
