//! The Markdown reference and the man page.

use std::process::Command;

use options_core::{CompilerOptions, OptionValue, Schema, render};
use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::fixtures::{Awkward, Cc};
use crate::support::{Folder, has_program};
use crate::syntaxes::{Graal, Llvm};

fn markdown(schema: &Schema) -> String {
    let mut page = Vec::new();
    render::markdown(schema, "cc", &mut page).unwrap();
    String::from_utf8(page).unwrap()
}

fn man(schema: &Schema) -> String {
    let mut page = Vec::new();
    render::man(schema, "cc", "2027-01-02", &mut page).unwrap();
    String::from_utf8(page).unwrap()
}

/// What a reader must see of `Awkward`, in any format.
const AWKWARD: [&str; 7] = [
    r#"Help "with" `every` $(kind) of <b>markup</b> | 'text'."#,
    ".SH not a heading",
    r"1. no list \fB or *emphasis* [link](x) &amp; 日本語",
    r#"`touch pwned` $(touch pwned) (touch pwned) 'a' "b" \c: 100%% ]"#,
    "``x` $(touch pwned)",
    "# code | <i>",
    "# Not a heading",
];

#[test]
fn markdown_reference() {
    insta::assert_snapshot!(markdown(Cc::schema()));
}

#[test]
fn man_page() {
    insta::assert_snapshot!(man(Cc::schema()));
}

#[test]
fn help_never_becomes_markdown() {
    let page = markdown(Awkward::schema());
    let mut shown = String::new();
    for event in Parser::new_ext(&page, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
        match event {
            Event::Text(text) | Event::Code(text) => shown += &text,
            Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::List(None) | Tag::Item)
            | Event::End(_)
            | Event::HardBreak => shown.push('\n'),
            other => panic!("{other:?} in:\n{page}"),
        }
    }
    for text in AWKWARD {
        assert!(shown.contains(text), "{text} is not in:\n{shown}");
    }
}

#[test]
fn mandoc_has_no_warning_and_shows_help_as_written() {
    if !has_program("mandoc") {
        return;
    }
    let folder = Folder::new();
    let mandoc = |schema, arguments: &[&str]| {
        let output = Command::new("mandoc").args(arguments).arg(folder.write("cc.1", man(schema))).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    for schema in [Cc::schema(), Awkward::schema(), Graal::schema(), Llvm::schema()] {
        assert_eq!(mandoc(schema, &["-T", "lint"]), "");
    }
    let shown = mandoc(Awkward::schema(), &["-T", "utf8", "-O", "width=200"]);
    for text in AWKWARD {
        assert!(shown.contains(text), "{text} is not in:\n{shown}");
    }
}

/// Compiles, as [the manual] says.
///
/// [the manual]: https://example.org/manual_(new)
#[derive(CompilerOptions)]
struct Linked {
    /// Picks a [`Mode`]; see [a guide](https://example.org/a_b).
    mode: Option<Mode>,
    #[option(help = r"Keeps [`Mode`], [a](b), \[ and <https://example.org/c_d>.")]
    plain: bool,
    /// Like [`Self::plain`],
    #[doc = concat!(" in ", "part.")]
    expanded: bool,
}

#[derive(Clone, OptionValue)]
enum Mode {
    /// Unlike [the other](Mode::Slow), as <https://example.org/e_f?g=h&i> shows.
    Fast,
    Slow,
}

#[test]
fn links_in_doc_comments_are_plain_text_in_help() {
    let help = |name| Linked::descriptor(name).unwrap().help();
    assert_eq!(Linked::schema().about(), "Compiles, as the manual (https://example.org/manual_(new)) says.");
    assert_eq!(help("mode"), "Picks a `Mode`; see a guide (https://example.org/a_b).");
    assert_eq!(help("plain"), r"Keeps [`Mode`], [a](b), \[ and <https://example.org/c_d>.");
    assert_eq!(help("expanded"), "Like `Self::plain`,\nin part.");
    let fast = Linked::descriptor("mode").unwrap().choices().next().unwrap();
    assert_eq!(fast.help(), "Unlike the other, as https://example.org/e_f?g=h&i shows.");
    assert!(man(Linked::schema()).contains(r"Picks a \(gaMode\(ga; see a guide (https://example.org/a_b)."));
}

#[test]
fn web_addresses_are_links_in_markdown() {
    let (mut shown, mut links) = (String::new(), Vec::new());
    for event in Parser::new(&markdown(Linked::schema())) {
        match event {
            Event::Text(text) => shown += &text,
            Event::Start(Tag::Link { dest_url, .. }) => links.push(dest_url.replace("https://example.org/", "")),
            _ => {}
        }
    }
    assert_eq!(links, ["manual_(new)", "a_b", "e_f?g=h&i", "c_d"]);
    for option in Linked::descriptors() {
        assert!(shown.contains(&*option.summary()), "{} is not in:\n{shown}", option.summary());
    }
}
