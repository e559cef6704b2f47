//! The derive macros of `options-core`, which re-exports and documents them.

#![forbid(unsafe_code)]

mod choices;
mod docs;
mod key;
mod naming;
mod options;
#[cfg(feature = "passes")]
mod passes;
#[cfg(feature = "stats")]
mod stats;
mod tokens;

use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

///
/// The table that it emits is data; all behaviour is in `options-core`.
#[proc_macro_derive(CompilerOptions, attributes(options, option))]
pub fn derive_compiler_options(input: TokenStream) -> TokenStream {
    options::expand(&parse_macro_input!(input as DeriveInput)).into()
}

///
/// The choices that it emits are data; all behaviour is in `options-core`.
#[proc_macro_derive(OptionValue, attributes(options, option))]
pub fn derive_option_value(input: TokenStream) -> TokenStream {
    choices::expand(&parse_macro_input!(input as DeriveInput)).into()
}

///
/// The table that it emits is data; all behaviour is in `options-core`.
#[proc_macro_derive(OrderedOptions, attributes(options, option))]
pub fn derive_ordered_options(input: TokenStream) -> TokenStream {
    options::expand_ordered(&parse_macro_input!(input as DeriveInput)).into()
}

/// Turns an enum into a registry of passes and analyses.
#[cfg(feature = "passes")]
#[proc_macro_derive(PassRegistry, attributes(passes, pass))]
pub fn derive_pass_registry(input: TokenStream) -> TokenStream {
    passes::expand(&parse_macro_input!(input as DeriveInput)).into()
}

/// Turns a fieldless enum into a table of counters.
#[cfg(feature = "stats")]
#[proc_macro_derive(Statistics, attributes(statistics, statistic))]
pub fn derive_statistics(input: TokenStream) -> TokenStream {
    stats::expand_statistics(&parse_macro_input!(input as DeriveInput)).into()
}

/// Turns an enum with named fields into a table of events.
#[cfg(feature = "stats")]
#[proc_macro_derive(Events, attributes(events, event))]
pub fn derive_events(input: TokenStream) -> TokenStream {
    stats::expand_events(&parse_macro_input!(input as DeriveInput)).into()
}
