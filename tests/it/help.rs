//! `--help` and `--print-options`.

use options_core::CompilerOptions;
use options_core::render::{Help, Values};

use crate::fixtures::{Awkward, Cc};
use crate::support::parsed;
use crate::syntaxes::{Graal, Llvm};

fn help(topic: &str, width: usize) -> String {
    Help::new(Cc::schema(), "cc").topic(topic).width(width).to_string()
}

#[test]
fn for_users() {
    insta::assert_snapshot!(help("", 100));
}

#[test]
fn in_a_narrow_terminal() {
    insta::assert_snapshot!(help("all", 60));
}

#[test]
fn by_topic() {
    insta::assert_snapshot!(
        ["perf", "debug", "expert", "UNROLL", "x86", "unrol_fcator"]
            .map(|topic| format!("## {topic}\n{}", help(topic, 80)))
            .join("\n")
    );
}

#[test]
fn in_each_syntax() {
    insta::assert_snapshot!(
        [Graal::schema(), Llvm::schema()].map(|schema| Help::new(schema, "cc").to_string()).join("\n")
    );
}

#[test]
fn only_a_name_is_ever_wider_than_the_page() {
    /// 日本語のとても長い説明文が空白なしで続いていても、端末の幅で正しく折り返されなければなりません。
    #[derive(CompilerOptions)]
    struct Wide {
        /// 日本語のとても長い説明文が空白なしで続いていても、端末の幅で正しく折り返されなければなりません。
        a_name_that_is_far_longer_than_most_terminals_leave_room_for: bool,
    }
    let width_of = |line: &str| line.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum::<usize>();
    for width in 20..=160 {
        let wide = Help::new(Wide::schema(), "cc").width(width).to_string();
        for line in [help("all", width), help("e", width), wide].iter().flat_map(|text| text.lines()) {
            let is_name = line.trim_start().starts_with(['-', '[']) && line.split_whitespace().count() <= 2;
            assert!((width_of(line) <= width || is_name) && !line.ends_with(' '), "at {width}: {line:?}");
        }
    }
    assert!(help("", 0).contains("--licm") && help("", usize::MAX).contains("--licm"));
}

#[test]
fn colour_changes_nothing_else() {
    let coloured = Help::new(Cc::schema(), "cc").topic("all").coloured(true).to_string();
    let mut pieces = coloured.split('\u{1b}');
    let stripped: String =
        pieces.next().into_iter().chain(pieces.map(|piece| piece.split_once('m').unwrap().1)).collect();
    assert_ne!(coloured, stripped);
    assert_eq!(stripped, help("all", 100));
}

#[test]
fn awkward_text_stays_text() {
    let text = ["", "t"].map(|topic| Help::new(Awkward::schema(), "cc").topic(topic).to_string()).join("\n");
    assert!(!text.contains(['\u{1b}', '\t']));
    insta::assert_snapshot!(text);
}

#[test]
fn values_as_a_table() {
    let options = Cc::parser()
        .env_from([("CC_LOG", "all")])
        .args(["-O0", "-o", "", "--no-include", "--override=f => licm", "a\n.c"])
        .resolve()
        .unwrap();
    insta::assert_snapshot!(format!("{}\n{}", Values::new(&options), Values::new(&options).all(true)));
    assert_eq!(Values::new(&parsed::<Cc>("")).to_string(), "Every option has its default.\n");
}
