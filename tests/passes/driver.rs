//! Running a pipeline.

use std::io::{self, Write};

use options_core::passes::{Compiler, Driver, DriverOptions, Element, PassRegistry, Pipeline};
use options_core::{CompilerOptions, Value};

use crate::sample::{Pass, parse};

/// A module `m` of two functions, each with a loop and one inside that. It records what it is asked to do.
#[derive(Default)]
struct Recorder(Vec<String>);

impl Compiler for Recorder {
    type Pass = Pass;
    type Unit = String;
    type Error = io::Error;

    fn units(&mut self, level: &str, outer: &String) -> Vec<String> {
        match level {
            "cgscc" => vec!["scc".to_owned()],
            "function" => vec!["f".to_owned(), "g".to_owned()],
            _ => vec![format!("{outer}.inner"), format!("{outer}.outer")],
        }
    }

    fn run(&mut self, pass: &Pass, unit: &String) -> io::Result<()> {
        if matches!(pass, Pass::Unroll(unroll) if unroll.count == Some(13)) {
            return Err(io::Error::other("unlucky"));
        }
        self.0.push(format!("{}:{unit}", pass.name()));
        Ok(())
    }

    fn name(&self, unit: &String) -> String {
        unit.clone()
    }

    fn print(&self, _: &String, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{} runs so far", self.0.len())
    }

    fn should_run(&mut self, pass: &Pass, unit: &String) -> bool {
        pass.descriptor().level() != "loop-nest" || unit.ends_with("outer")
    }

    fn should_enter(&mut self, container: &Element<'_, Pass>, _: &String, runs: usize) -> bool {
        match container.name() {
            "coro-cond" => false,
            "devirt" => matches!(container.parameter("repeats"), Some(Value::Number(most)) if most >= runs.into()),
            _ => runs == 0,
        }
    }

    fn require(&mut self, analysis: &Pass, unit: &String) -> io::Result<()> {
        self.0.push(format!("+{}:{unit}", analysis.name()));
        Ok(())
    }

    fn invalidate(&mut self, analysis: &Pass, unit: &String) {
        self.0.push(format!("-{}:{unit}", analysis.name()));
    }
}

pub fn driver(text: &str, args: &[&str]) -> Driver<Pass> {
    Driver::new(&parse(text).unwrap(), &DriverOptions::from_args(args).unwrap()).unwrap()
}

/// What ran, and what the driver wrote.
pub fn run(driver: &mut Driver<Pass>) -> (String, String) {
    let (mut recorder, mut out) = (Recorder::default(), Vec::new());
    driver.run(&mut recorder, &"m".to_owned(), &mut out).unwrap();
    (recorder.0.join(" "), String::from_utf8(out).unwrap())
}

#[test]
fn passes_run_in_order_on_each_unit() {
    for (text, expected) in [
        ("dce,instcombine", "dce:f instcombine:f dce:g instcombine:g"),
        ("globalopt,dce,instcombine", "globalopt:m dce:f dce:g instcombine:f instcombine:g"),
        (
            "loop(loop-flatten),licm",
            "loop-flatten:f.outer licm:f.inner licm:f.outer loop-flatten:g.outer licm:g.inner licm:g.outer",
        ),
        ("coro-cond(globalopt),cgscc(devirt<2>(inline))", "inline:scc inline:scc inline:scc"),
        ("require<globals-aa>,invalidate<globals-aa>", "+globals-aa:m -globals-aa:m"),
    ] {
        assert_eq!(run(&mut driver(text, &[])), (expected.to_owned(), String::new()));
    }
}

#[test]
fn named_passes_are_dumped() {
    let (_, named) =
        run(&mut driver("globalopt,dce,inline", &["--print-before=dce,globalopt", "--print-after=globalopt"]));
    let (_, all) = run(&mut driver("globalopt", &["--print-before-all", "--print-after-all"]));
    insta::assert_snapshot!(format!("{named}\n{all}"));
}

#[test]
fn bisection_skips_optional_passes_after_the_limit() {
    let mut limited = driver("dce,verify", &["--opt-bisect-limit=1", "--print-after=dce"]);
    let (ran, first) = run(&mut limited);
    assert_eq!(ran, "dce:f verify:f verify:g");
    insta::assert_snapshot!(first + &run(&mut limited).1);
    assert_eq!(run(&mut driver("dce", &["--opt-bisect-limit", "-1"])).0, "dce:f dce:g");
    assert_eq!(run(&mut driver("dce", &["--opt-bisect-limit=0"])).0, "");
}

#[test]
fn times_are_summed_by_name() {
    let (_, report) = run(&mut driver("globalopt,dce,dce", &["--time-passes"]));
    let mut rows: Vec<String> = report.lines().map(|line| line.split_whitespace().skip(2).collect()).collect();
    rows[1..3].sort();
    assert_eq!(rows, ["runspass", "1globalopt", "4dce", "5total"]);
}

#[test]
fn a_misspelt_pass_is_an_error() {
    let options = DriverOptions::from_args(["--print-before=domtree", "--print-after=dce,inlin"]).unwrap();
    insta::assert_snapshot!(Driver::new(&parse("dce").unwrap(), &options).unwrap_err());
}

#[test]
fn an_alias_must_be_expanded_first() {
    #[derive(PassRegistry)]
    enum Late {
        #[pass(level = "module", alias)]
        Standard,
    }
    let error = Driver::new(&"standard".parse::<Pipeline<Late>>().unwrap(), &DriverOptions::default()).unwrap_err();
    assert_eq!(error.to_string(), "error: the alias `standard` must be expanded before it can run");
}

#[test]
fn an_error_ends_the_run() {
    let (mut recorder, module) = (Recorder::default(), "m".to_owned());
    let error = driver("dce,unroll<count=13>", &[]).run(&mut recorder, &module, &mut io::sink()).unwrap_err();
    assert_eq!(error.to_string(), "unlucky");
    let mut full: &mut [u8] = &mut [];
    let error = driver("inline,dce", &["--print-after=inline"]).run(&mut recorder, &module, &mut full).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::WriteZero);
    assert_eq!(recorder.0, ["dce:f", "inline:scc"]);
}

#[test]
fn a_compiler_without_a_verifier_does_not_seem_to_verify() {
    let error = driver("dce", &["--verify-each"]).run(&mut Recorder::default(), &"m".to_owned(), &mut io::sink());
    assert_eq!(error.unwrap_err().to_string(), "this compiler has no verifier for `--verify-each`");
}
