//! The driver's tools for finding the pass that is to blame, over an IR that passes change.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use options_core::CompilerOptions;
use options_core::passes::{Compiler, Driver, DriverOptions, PassRegistry, Pipeline};
use serde_json::Value;

#[derive(Debug, PassRegistry)]
#[passes(level = "function")]
pub enum Pass {
    /// Removes each `nop`.
    Dce,
    /// Appends a `nop`.
    Pad,
    /// Appends something that the verifier refuses.
    Corrupt,
    Fail,
    Crash,
    Undecided,
    #[pass(required)]
    Lower,
    #[pass(level = "module", name = "pad")]
    PadAll,
    #[pass(level = "loop")]
    Rotate,
    #[pass(analysis)]
    Domtree,
    #[pass(alias = "dce,lower")]
    Cleanup,
    #[pass(alias = "level<1>")]
    Light,
    #[pass(alias)]
    Level(Level),
}

#[derive(Debug, CompilerOptions)]
pub struct Level {
    #[option(positional)]
    level: u8,
}

pub struct Module {
    functions: Vec<(&'static str, Vec<&'static str>)>,
    calls: Vec<String>,
    function_level: &'static str,
}

impl Module {
    pub fn new() -> Self {
        Self {
            functions: vec![("f", vec!["add", "nop", "ret"]), ("g", vec!["ret"])],
            calls: Vec::new(),
            function_level: "function",
        }
    }
}

#[derive(Clone, Copy)]
pub enum Unit {
    Module,
    Function(usize),
    Loop(usize),
}

impl Compiler for Module {
    type Pass = Pass;
    type Unit = Unit;
    type Error = io::Error;

    fn units(&mut self, _: &str, outer: &Unit) -> Vec<Unit> {
        match *outer {
            Unit::Function(index) => vec![Unit::Loop(index)],
            _ => (0..self.functions.len()).map(Unit::Function).collect(),
        }
    }

    fn run(&mut self, pass: &Pass, unit: &Unit) -> io::Result<()> {
        self.calls.push(format!("{}:{}", pass.name(), self.name(unit)));
        match (pass, *unit) {
            (Pass::Dce, Unit::Function(index)) => self.functions[index].1.retain(|&op| op != "nop"),
            (Pass::Pad, Unit::Function(index)) => self.functions[index].1.push("nop"),
            (Pass::Corrupt, Unit::Function(index)) => self.functions[index].1.push("?"),
            (Pass::PadAll, _) => self.functions.iter_mut().for_each(|(_, body)| body.push("nop")),
            (Pass::Fail, _) => return Err(io::Error::other("it failed")),
            (Pass::Crash, _) => {
                self.functions.clear();
                std::panic::resume_unwind(Box::new("it crashed"));
            }
            _ => {}
        }
        Ok(())
    }

    fn name(&self, unit: &Unit) -> String {
        match *unit {
            Unit::Module => "m".to_owned(),
            Unit::Function(index) => self.functions[index].0.to_owned(),
            Unit::Loop(index) => format!("the loop of {}", self.functions[index].0),
        }
    }

    fn print(&self, unit: &Unit, out: &mut dyn Write) -> io::Result<()> {
        match *unit {
            Unit::Module => (0..self.functions.len()).try_for_each(|index| self.print(&Unit::Function(index), out)),
            Unit::Function(index) => writeln!(out, "fn {index}\n  {}", self.functions[index].1.join("\n  ")),
            Unit::Loop(index) => writeln!(out, "loop {index}"),
        }
    }

    fn try_should_run(&mut self, pass: &Pass, _: &Unit) -> io::Result<bool> {
        if matches!(pass, Pass::Undecided) { Err(io::Error::other("who knows")) } else { Ok(true) }
    }

    fn before_pass(&mut self, _: &Pass, _: &Unit) -> io::Result<()> {
        self.calls.push("(".to_owned());
        Ok(())
    }

    fn after_pass(&mut self, _: &Pass, _: &Unit) -> io::Result<()> {
        self.calls.push(")".to_owned());
        Ok(())
    }

    fn verify_unit(&mut self, _: &Unit) -> io::Result<()> {
        let is_broken = self.functions.iter().any(|(_, body)| body.contains(&"?"));
        if is_broken { Err(io::Error::other("it is broken")) } else { Ok(()) }
    }

    fn function_level(&self) -> &str {
        self.function_level
    }

    fn comment_mark(&self) -> &str {
        ";"
    }
}

pub fn expanded(text: &str) -> Result<Pipeline<Pass>, options_core::Error> {
    text.parse::<Pipeline<Pass>>()?.expand(|alias| match alias {
        Pass::Level(Level { level: 1 }) => Some("cleanup".to_owned()),
        _ => Some("pad".to_owned()),
    })
}

fn try_driver(text: &str, args: &[&str]) -> Result<Driver<Pass>, options_core::Error> {
    Driver::new(&expanded(text)?, &*DriverOptions::from_args(args)?)
}

/// What the driver wrote, followed by the error if there was one.
fn log_of(module: &mut Module, text: &str, args: &[&str]) -> String {
    let mut out = Vec::new();
    let outcome = try_driver(text, args).unwrap().run(module, &Unit::Module, &mut out);
    String::from_utf8(out).unwrap() + &outcome.err().map(|error| format!("error: {error}")).unwrap_or_default()
}

fn log(text: &str, args: &[&str]) -> String {
    log_of(&mut Module::new(), text, args)
}

fn calls(text: &str, args: &[&str]) -> String {
    let mut module = Module::new();
    log_of(&mut module, text, args);
    module.calls.concat()
}

/// The runs and the name of each row of the table of times, by name.
fn rows(log: &str) -> Vec<String> {
    let table = log.lines().skip_while(|line| !line.ends_with("runs  pass")).skip(1);
    let rows = table.filter(|line| line.starts_with(' '));
    let mut rows: Vec<Vec<&str>> = rows.map(|row| row.split_whitespace().skip(2).collect()).collect();
    rows.sort_by_key(|row| row[1]);
    rows.iter().map(|row| row.join(" ")).collect()
}

#[test]
fn changes_are_printed_in_four_styles() {
    let flags = ["--print-changed", "--print-changed=quiet", "--print-changed=diff", "--print-changed=diff-quiet"];
    insta::assert_snapshot!(flags.map(|flag| format!("{flag}\n{}", log("dce", &[flag]))).join("\n"));
}

#[test]
fn a_filter_chooses_functions_on_every_level() {
    let text = "pad,function(pad,rotate)";
    let expected = "; *** IR Dump After pad on m ***\nfn 1\n  ret\n  nop\n\
        ; *** IR Dump After pad on g ***\nfn 1\n  ret\n  nop\n  nop\n\
        ; *** IR Dump After rotate on the loop of g ***\nloop 1\n";
    assert_eq!(log(text, &["--print-after-all", "--filter-print-funcs=g"]), expected);
    assert_eq!(log(text, &["--print-after-all", "--filter-print-funcs=~f"]), expected);
    assert_eq!(log(text, &["--print-after-all", "--print-changed", "--filter-print-funcs=h"]), "");
}

#[test]
fn without_a_level_of_functions_each_unit_is_chosen_by_its_own_name() {
    let mut module = Module { function_level: "method", ..Module::new() };
    let log = log_of(&mut module, "pad,function(dce,rotate)", &["--print-after-all", "--filter-print-funcs=g"]);
    assert_eq!(log, "; *** IR Dump After dce on g ***\nfn 1\n  ret\n");
}

#[test]
fn the_pipeline_is_printed_once_and_still_runs() {
    let (mut module, mut out) = (Module::new(), Vec::new());
    let driver = try_driver("light", &["--print-pipeline-passes"]).unwrap();
    for _ in 0..2 {
        driver.run_shared(&mut module, &Unit::Module, &mut out).unwrap();
    }
    assert_eq!((&*out, &*module.functions[0].1), (&b"function(dce,lower)\n"[..], &["add", "ret"][..]));
}

#[test]
fn hooks_surround_only_the_passes_that_run() {
    assert_eq!(calls("dce,lower", &["--opt-bisect-limit=1"]), "(dce:f)(lower:f)(lower:g)");
    assert_eq!(calls("dce,fail", &[]), "(dce:f)(fail:f");
}

#[test]
fn a_disabled_pass_is_neither_run_nor_counted() {
    assert_eq!(calls("pad,function(pad,dce)", &["--disable-pass=pad", "--opt-bisect-limit=1"]), "(dce:f)");
    let error = try_driver("dce", &["--disable-pass=lower,claenup"]).unwrap_err();
    insta::assert_snapshot!(error);
}

#[test]
fn an_alias_names_its_passes() {
    let remaining = |name: &str| {
        calls("level<1>,level<0x2>", &["--disable-pass", name])
            .split_inclusive(')')
            .filter(|call| call.ends_with("f)"))
            .collect::<String>()
    };
    for name in ["cleanup", "light", "level<1>", "level<0b1>"] {
        assert_eq!(remaining(name), "(lower:f)(pad:f)", "for {name}");
    }
    assert_eq!(remaining("level<2>"), "(dce:f)(lower:f)");
    assert_eq!(remaining("level"), "(lower:f)");
    assert_eq!(log("cleanup,pad", &["--print-after=cleanup"]), log("dce,lower,pad", &["--print-after=dce,lower"]));
    assert_eq!(try_driver("dce", &["--print-after=level<x>"]).unwrap_err().mistakes()[0].option(), Some("print-after"));
}

#[test]
fn only_the_flags_that_change_the_code_change_the_fingerprint() {
    let changes = |flag| {
        DriverOptions::from_args([flag]).unwrap().fingerprint()
            != DriverOptions::from_args([""; 0]).unwrap().fingerprint()
    };
    assert!(["--disable-pass=dce", "--opt-bisect-limit=1"].into_iter().all(changes));
    assert!(!["--print-changed", "--verify-each", "--time-trace", "--print-pipeline-passes"].into_iter().any(changes));
}

#[test]
fn a_failure_names_the_pass_and_the_unit() {
    assert_eq!(log("dce,fail", &[]), "note: failed while running pass fail on f\nerror: it failed");
    assert_eq!(log("undecided", &[]), "note: failed while deciding whether to run undecided on f\nerror: who knows");
    assert_eq!(log("dce,corrupt,dce", &[]), "");
    assert_eq!(
        log("dce,corrupt,dce", &["--verify-each"]),
        "note: failed while verifying the result of pass corrupt on f\nerror: it is broken"
    );
}

#[test]
fn no_pass_is_blamed_for_broken_input() {
    let mut module = Module { functions: vec![("f", vec!["?"])], ..Module::new() };
    let log = log_of(&mut module, "dce", &["--verify-each"]);
    assert_eq!(log, "note: failed while verifying m, before any pass\nerror: it is broken");
}

#[test]
fn a_panic_names_them_too_and_goes_on() {
    let (mut driver, mut out) = (try_driver("dce,crash", &["--time-passes"]).unwrap(), Vec::new());
    let payload = catch_unwind(AssertUnwindSafe(|| driver.run(&mut Module::new(), &Unit::Module, &mut out)));
    assert_eq!(payload.unwrap_err().downcast_ref(), Some(&"it crashed"));
    let log = String::from_utf8(out).unwrap();
    assert!(log.starts_with("note: panicked while running pass crash on f\n"), "{log}");
    assert_eq!(rows(&log), ["1 crash", "1 dce", "2 total"]);
}

#[test]
fn analyses_and_a_pass_that_fails_are_timed() {
    let log = log("require<domtree>,invalidate<domtree>,fail", &["--time-passes"]);
    assert_eq!(rows(&log), ["1 fail", "1 invalidate<domtree>", "1 require<domtree>", "3 total"]);
}

#[test]
fn names_of_units_are_escaped() {
    let mut module = Module { functions: vec![("a\u{1b}[2J\nb", vec!["nop"])], ..Module::new() };
    let log = log_of(&mut module, "dce,fail", &["--print-before-all", "--print-changed", "--opt-bisect-limit=-1"]);
    assert_eq!((log.contains('\u{1b}'), log.matches(r"on a\u{1b}[2J\nb").count()), (false, 6), "{log}");
}

#[test]
fn threads_and_tiers_share_one_count_one_table_and_one_trace() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("trace.json");
    let flags = ["--opt-bisect-limit=100", "--time-passes", &format!("--time-trace={}", path.display())];
    let first = try_driver("dce", &flags).unwrap();
    let second = first.with_pipeline(&"function(pad)".parse().unwrap()).unwrap();
    let work = |driver: &Driver<Pass>| {
        let mut out = Vec::new();
        (0..25).for_each(|_| driver.run_shared(&mut Module::new(), &Unit::Module, &mut out).unwrap());
        driver
            .with_pipeline(&"lower".parse().unwrap())
            .unwrap()
            .run_shared(&mut Module::new(), &Unit::Module, &mut out)
            .unwrap();
        String::from_utf8(out).unwrap()
    };
    let log = std::thread::scope(|scope| {
        [&first, &first, &second, &second]
            .map(|driver| scope.spawn(|| work(driver)))
            .map(|thread| thread.join().unwrap())
    })
    .concat();

    let mut numbers: Vec<u32> =
        log.lines().map(|line| line.split(['(', ')']).nth(1).unwrap().parse().unwrap()).collect();
    numbers.sort_unstable();
    assert_eq!(numbers, Vec::from_iter(1..=200));
    assert_eq!(second.times().rows().iter().map(|row| row.runs).sum::<u64>(), 108);

    let mut table = Vec::new();
    first.finish(&mut table).unwrap();
    assert_eq!(String::from_utf8(table).unwrap(), second.times().to_string());
    let trace: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let events = trace["traceEvents"].as_array().unwrap();
    assert_eq!(events.len(), 108);
    assert!(events.iter().all(|event| event["ph"] == "X" && event["ts"].is_number() && event["dur"].is_number()));
    for thread in 1..=4 {
        let is_last =
            |event: &&Value| event["tid"] == thread && event["name"] == "lower" && event["args"]["detail"] == "g";
        assert_eq!(events.iter().filter(is_last).count(), 1);
    }
}

#[test]
fn a_trace_is_saved_without_finish_and_a_failure_to_save_it_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let flag = |name: &str| format!("--time-trace={}", folder.path().join(name).display());
    try_driver("dce", &[&flag("t.json")])
        .unwrap()
        .run_shared(&mut Module::new(), &Unit::Module, &mut io::sink())
        .unwrap();
    assert_eq!(std::fs::read_to_string(folder.path().join("t.json")).unwrap().matches("\"dce\"").count(), 2);
    assert!(log("dce", &[&flag("missing/t.json")]).starts_with("error: cannot write the time trace to "));
}

#[test]
fn the_word_after_time_trace_is_not_its_path() {
    assert!(DriverOptions::from_args(["--time-trace", "main.c"]).is_err());
}
