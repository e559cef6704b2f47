//! What must hold of any input.

#[path = "../../tests/it/driver_fixtures.rs"]
pub mod driver_fixtures;
#[path = "../../tests/it/fixtures.rs"]
pub mod fixtures;

use options_core::{CompilerOptions, Error, Resolved};

/// A message is printable and of bounded size, and options that were accepted read back the same.
pub fn check<T: CompilerOptions + Clone>(result: Result<Resolved<T>, Error>) {
    let options = match result {
        Ok(options) => options,
        Err(error) => return check_message(&error.to_string()),
    };
    if let Ok(args) = options.to_args() {
        let copy = T::from_args(&args).unwrap();
        assert_eq!(copy.diff(&options), []);
        assert_eq!(copy.fingerprint(), options.fingerprint());
    }
    let _ = options.to_toml();
    if let Err(error) = options.for_function("a::B.f(int)") {
        check_message(&error.to_string());
    }
}

pub fn check_message(message: &str) {
    assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
    assert!(!message.is_empty() && message.lines().all(|line| line.len() < 8000), "{message}");
}
