//! serde and clap.

use std::hint::black_box;

use clap::{Args, Command, FromArgMatches};
use options_core::clap::Embedded;
use options_core::{CompilerOptions, Resolved};

use crate::declared::SEED;
use crate::probe::Probe;
use crate::registry;

pub fn cases<T: CompilerOptions + Clone>(probe: &Probe, count: usize) {
    let declarations = registry::declarations(count, SEED);
    let args = registry::arguments(&registry::settings(&declarations, count * 2 / 15, SEED), true);
    let named = |feature: &str| format!("{feature}/{count} options");

    probe.case(&named("a snapshot to JSON"), || {
        let options = T::from_args(&args).unwrap();
        move || serde_json::to_string(black_box(&options)).unwrap()
    });
    probe.case(&named("a snapshot from JSON"), || {
        let json = serde_json::to_string(&T::from_args(&args).unwrap()).unwrap();
        move || serde_json::from_str::<Resolved<T>>(black_box(&json)).unwrap()
    });
    probe.case(&named("`Embedded` in clap"), || {
        || {
            let command = Embedded::<T>::augment_args(Command::new("cc").no_binary_name(true));
            Embedded::<T>::from_arg_matches(&command.try_get_matches_from(&args).unwrap()).unwrap()
        }
    });
}
