//! The Markdown reference and the man page.

use std::process::Command;

use options_core::{CompilerOptions, Schema, render};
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
