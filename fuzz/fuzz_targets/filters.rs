//! A method filter or a regex on the first line, and a function's name after it.

#![no_main]

use options_core::{MethodFilter, Regex};
use options_fuzz::check_message;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (pattern, function) = text.split_once('\n').unwrap_or((text, "a.B::f(int)"));
    match MethodFilter::new(pattern) {
        Ok(filter) => {
            let copy = MethodFilter::new(&filter.to_string()).unwrap();
            assert_eq!(copy.matches(function), filter.matches(function));
            assert_eq!(copy.to_string(), filter.to_string());
        }
        Err(error) => check_message(&error.to_string()),
    }
    if let Ok(itself) = MethodFilter::new(function)
        && !function.contains([',', '"', '~'])
        && function.trim_ascii() == function
    {
        assert_eq!(itself.matches(function), !function.is_empty());
    }
    if let Err(error) = Regex::new(pattern).and_then(|regex| regex.is_match(function)) {
        check_message(&error.to_string());
    }
});
