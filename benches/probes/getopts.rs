//! rustc's options, as rustc declares them to getopts.
//!
//! getopts leaves the values of `-C` and `-Z` as text, which rustc parses later. We parse them at once.

use std::sync::LazyLock;

use getopts::{Fail, Matches, Options};

/// rustc builds it for its one parse, so only the first parse here pays for it.
static OPTIONS: LazyLock<Options> = LazyLock::new(|| {
    let mut options = Options::new();
    for (short, long) in [("h", "help"), ("", "test"), ("V", "version"), ("v", "verbose")] {
        options.optflag(short, long, "");
    }
    options.optflagmulti("g", "", "").optflagmulti("O", "", "").optopt("o", "", "", "");
    for long in [
        "crate-name",
        "edition",
        "out-dir",
        "explain",
        "target",
        "sysroot",
        "error-format",
        "color",
        "diagnostic-width",
        "remap-path-scope",
    ] {
        options.optopt("", long, "", "");
    }
    for long in [
        "cfg",
        "check-cfg",
        "crate-type",
        "emit",
        "print",
        "force-warn",
        "cap-lints",
        "extern",
        "json",
        "remap-path-prefix",
        "env-set",
    ] {
        options.optmulti("", long, "", "");
    }
    for (short, long) in [
        ("L", ""),
        ("l", ""),
        ("A", "allow"),
        ("W", "warn"),
        ("D", "deny"),
        ("F", "forbid"),
        ("C", "codegen"),
        ("Z", ""),
    ] {
        options.optmulti(short, long, "", "");
    }
    options
});

pub fn parse(args: &[&str]) -> Result<Matches, Fail> {
    OPTIONS.parse(args)
}

pub fn values(matches: &Matches) -> String {
    let lists = ["cfg", "check-cfg", "extern", "L"].map(|name| matches.opt_strs(name));
    format!("{:?} {:?} {:?} {lists:?}", matches.free, matches.opt_str("crate-name"), matches.opt_str("out-dir"))
}
