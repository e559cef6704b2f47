//! The command lines that Cargo gives rustc, beside the getopts crate, which rustc reads them with.

use std::fs;
use std::process::Command;

use crate::contenders::Library;
use crate::lines::{self, Line, Lines};
use crate::measure::{self, Outcome};
use crate::workspace::benches;
use crate::{probes, wrapper};

pub fn suite() -> Outcome<()> {
    let declared = include_str!("../probes/rustc.rs").to_owned() + &unstable_options()?;
    let ours = probes::for_lines("rustc", &Library::Ours.dependency(), &declared)?;
    let getopts = probes::for_lines("rustc-getopts", r#"getopts = "0.2""#, include_str!("../probes/getopts.rs"))?;
    let lines = Lines::save("rustc", capture()?)?;
    lines.check([&ours, &getopts])?;
    lines.compare("rustc", "getopts", [&ours, &getopts])
}

/// The lines of a build of options-core and its dependencies, from nothing.
fn capture() -> Outcome<Vec<Line>> {
    let target = probes::folder().join("capture");
    if target.exists() {
        fs::remove_dir_all(&target)?;
    }
    fs::create_dir_all(&target)?;
    let file = target.join("lines.tsv");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(benches().join("../options-core")).env("CARGO_TARGET_DIR", &target);
    cargo.env("RUSTC_WRAPPER", std::env::current_exe()?).env(wrapper::LINES_FILE, &file);
    measure::run(cargo.args(["build", "--quiet", "--locked"]))?;

    let mut lines = lines::read(&file)?;
    // The others only ask rustc a question, for Cargo or for a build script.
    lines.retain(|line| line.iter().any(|word| word == "--error-format=json"));
    lines.sort();
    fs::remove_dir_all(&target)?;
    Ok(lines)
}

/// The family `-Z`. Its help gives no types, so an option is text unless its default is `yes` or `no`.
fn unstable_options() -> Outcome<String> {
    let help = measure::run(Command::new("rustc").env("RUSTC_BOOTSTRAP", "1").args(["-Z", "help"]))?.stdout;
    let field = |line: &str| {
        let (name, help) = line.trim_start().strip_prefix("-Z")?.trim_start().split_once("=val")?;
        let (default, rust_type) = match help.rsplit_once("(default: ") {
            Some((_, "yes)")) => (", default = true", "bool"),
            Some((_, "no)")) => ("", "bool"),
            _ => ("", "Option<String>"),
        };
        Some(format!("    #[option(name = {name:?}{default})]\n    z_{}: {rust_type},\n", name.replace('-', "_")))
    };
    let fields: String = String::from_utf8(help)?.lines().filter_map(field).collect();
    Ok(format!("#[derive(CompilerOptions)]\npub struct Unstable {{\n{fields}}}\n"))
}
