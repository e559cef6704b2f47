//! Prints its own help from the descriptors, as Graal does: sorted by name, and `:=` for what was set.
//!
//! ```text
//! cargo run --example graal_help -- -G:-Inline -G:MaximumInliningSize=2k
//! ```

use std::io::{self, Write};

use options_core::{Audience, CompilerOptions, OptionValue};

/// Options of a just-in-time compiler.
#[derive(CompilerOptions)]
#[options(syntax = "graal", rename_all = "PascalCase")]
struct Options {
    /// Replace calls with the bodies of their targets.
    #[option(default = true)]
    inline: bool,

    /// Leave targets with more nodes than this as calls.
    #[option(default = 300, range = 0..)]
    maximum_inlining_size: i32,

    /// What to do when a compilation fails.
    #[option(default = FailureAction::Silent, audience = "expert")]
    compilation_failure_action: FailureAction,

    /// Check the graph after every phase.
    #[option(audience = "debug")]
    verify_phases: bool,

    /// List the options for those who work on the compiler too.
    show_debug_options: bool,
}

#[derive(OptionValue)]
#[options(rename_all = "PascalCase")]
enum FailureAction {
    Silent,
    Print,
    Exit,
}

fn main() -> io::Result<()> {
    let options = Options::parse();
    let is_shown = |audience: Audience| audience < Audience::Debug || options.show_debug_options;
    let mut descriptors: Vec<_> = Options::descriptors().iter().filter(|option| is_shown(option.audience())).collect();
    descriptors.sort_by_key(|option| option.name());

    let mut out = io::stdout().lock();
    for option in descriptors {
        let Some(value) = option.value_in(&options) else { continue };
        let assignment = format!(
            "{} {} {value}",
            option.name(),
            if options.was_set(option.name()) == Some(true) { ":=" } else { "=" }
        );
        let choices: Vec<&str> = option.choices().map(|choice| choice.name()).collect();
        let accepted = if choices.is_empty() { option.value_type().to_string() } else { choices.join("|") };
        writeln!(out, "{assignment:<48} [{accepted}]\n          {}", option.summary())?;
    }
    Ok(())
}
