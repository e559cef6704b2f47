//! From the output of `opt --print-passes` to a registry.

use std::collections::BTreeMap;
use std::path::Path;

use options_core::passes::{Language, PassDescriptor, PassKind, Passes};
use options_table::name::fits_a_pipeline;

use crate::diagnostic::{Diagnostic, quoted};
use crate::file::{self, MEBIBYTE};

const LARGEST_LISTING: usize = 4 * MEBIBYTE;
const ADVICE: &str = "save the output of `opt --print-passes`";

/// How a heading starts, and the level that it is about.
const LEVELS: [(&str, &str); 7] = [
    ("Module", "module"),
    ("CGSCC", "cgscc"),
    ("Function", "function"),
    ("LoopNest", "loop-nest"),
    ("Loop", "loop"),
    ("Machine module", "module"),
    ("Machine function", "machine-function"),
];

// What LLVM knows and its listing does not say.
const ALIASES: [&str; 5] = ["default", "thinlto-pre-link", "thinlto", "lto-pre-link", "lto"];
const OPT_LEVELS: [&str; 6] = ["O0", "O1", "O2", "O3", "Os", "Oz"];
const NEED_MEMORY_SSA: [&str; 2] = ["licm", "lnicm"];

/// A name can be listed twice on a level. The later variant here does all that the one before it does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Section {
    Passes,
    PassesWithParameters,
    Analyses,
    AliasAnalyses,
}

/// Reads a listing from a file.
///
/// # Errors
///
/// As [`parse_listing`], or if the file cannot be read.
pub fn read_listing(path: &Path) -> Result<Passes<()>, Diagnostic> {
    parse(path, &file::read(path, LARGEST_LISTING)?)
}

/// Reads a listing in UTF-8, or in UTF-16 with a byte-order mark. Errors call it `listing`.
///
/// # Errors
///
/// At the first line that is neither a heading nor a name under one, if there are no names, or past 4 MiB.
pub fn parse_listing(bytes: &[u8]) -> Result<Passes<()>, Diagnostic> {
    let name = Path::new("listing");
    parse(name, &file::to_text(name, bytes, LARGEST_LISTING)?)
}

fn parse(path: &Path, text: &str) -> Result<Passes<()>, Diagnostic> {
    let mut listed = BTreeMap::new();
    let mut current = None;
    for (line, number) in file::lines(text).map(str::trim).zip(1..) {
        let refuse = |cause: String| Diagnostic::at_line(path, number, cause);
        if let Some(title) = line.strip_suffix(':') {
            current = Some(heading(title).ok_or_else(|| refuse(format!("unknown heading {}", quoted(line))))?);
        } else if !line.is_empty() {
            let (level, section) =
                current.ok_or_else(|| refuse(format!("{} is under no heading; {ADVICE}", quoted(line))))?;
            let name = name(line, section).ok_or_else(|| refuse(format!("{} is no name of a pass", quoted(line))))?;
            let known = listed.entry((level, section >= Section::Analyses, name.to_owned())).or_insert(section);
            *known = section.max(*known);
        }
    }
    if listed.is_empty() {
        return Err(Diagnostic::of_file(path, format!("it lists no passes; {ADVICE}")));
    }
    // LLVM 22 lists the aliases as passes that take any parameters.
    listed.retain(|(level, _, name), _| *level != "module" || !ALIASES.contains(&name.as_str()));
    let descriptors = listed.into_iter().map(|((level, _, name), section)| describe(level, name, section));
    let aliases = ALIASES.iter().flat_map(|alias| {
        OPT_LEVELS.map(|opt_level| PassDescriptor::new(PassKind::Alias, "module", format!("{alias}<{opt_level}>")))
    });
    let mut passes = Passes::new(Language::LLVM);
    match passes.add_described(descriptors.chain(aliases), |_| ()) {
        Ok(_) => Ok(passes),
        Err(error) => Err(Diagnostic::of_file(path, error.mistakes()[0].message())),
    }
}

fn heading(title: &str) -> Option<(&'static str, Section)> {
    let title = title.strip_suffix(" (WIP)").unwrap_or(title);
    LEVELS.iter().find_map(|&(start, level)| match title.strip_prefix(start)? {
        " passes" => Some((level, Section::Passes)),
        " passes with params" => Some((level, Section::PassesWithParameters)),
        " analyses" => Some((level, Section::Analyses)),
        " alias analyses" => Some((level, Section::AliasAnalyses)),
        _ => None,
    })
}

fn name(line: &str, section: Section) -> Option<&str> {
    let name = if section == Section::PassesWithParameters { without_hint(line)? } else { line };
    fits_a_pipeline(name).then_some(name)
}

/// Takes the hint at parameters off a name. Both may have brackets: `print<da><normalized-results>`, `alloc-token<mode=<mode>>`.
fn without_hint(line: &str) -> Option<&str> {
    let mut depth = 1_usize;
    let start = line.strip_suffix('>')?.rfind(|c| {
        depth = depth + usize::from(c == '>') - usize::from(c == '<');
        depth == 0
    })?;
    Some(&line[..start])
}

fn describe(level: &'static str, name: String, section: Section) -> PassDescriptor {
    let needs_memory_ssa = level.starts_with("loop") && NEED_MEMORY_SSA.contains(&name.as_str());
    let pass = match section {
        Section::Passes => PassDescriptor::new(PassKind::Pass, level, name),
        Section::PassesWithParameters => PassDescriptor::new(PassKind::Pass, level, name).with_untyped_parameters(),
        Section::Analyses => return PassDescriptor::new(PassKind::Analysis, level, name),
        Section::AliasAnalyses => return PassDescriptor::new(PassKind::AliasAnalysis, level, name),
    };
    if needs_memory_ssa { pass.needing("loop-mssa") } else { pass }
}
