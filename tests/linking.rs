//! A program has the code for what it declares, and no other. This is a test of its own, so that nothing else is linked.

#![cfg(target_os = "linux")]

use options_core::CompilerOptions;

#[derive(CompilerOptions)]
struct Options {
    #[option(output)]
    report: Option<std::path::PathBuf>,
    lto: bool,
}

/// The message is given in capitals, so that the question is not its own answer.
fn is_linked(message: &str) -> bool {
    let program = std::fs::read(std::env::current_exe().unwrap()).unwrap();
    String::from_utf8_lossy(&program).contains(&message.to_lowercase())
}

#[test]
fn only_what_is_declared_is_linked() {
    assert!(Options::from_args(["--lto"]).unwrap().lto);
    assert!(is_linked("GIVE IT ANOTHER PATH"));
    assert!(!is_linked("IS ON, BUT DEPENDS ON"));
    assert!(!is_linked("IS NOT KNOWN, AND IS PASSED ON"));
}

#[test]
fn an_override_is_refused_if_no_option_is_per_function() {
    let error = Options::from_args(["--override=main => lto"]).err().unwrap();
    assert_eq!(error.mistakes()[0].kind(), options_core::MistakeKind::Restricted);
    assert!(error.to_string().contains("because no option can be set for one function"), "{error}");
}
