//! The pages of `docs/` are also the manual in rustdoc, which cannot check a link to a file.

use std::fs;

use pulldown_cmark::{Event, LinkType, Parser, Tag};

fn pages() -> impl Iterator<Item = (String, String)> {
    let paths = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), fs::read_to_string(path).unwrap()))
}

#[test]
fn every_page_is_in_rustdoc_and_has_its_examples_run() {
    let modules = fs::read_to_string("options-core/src/manual/mod.rs").unwrap();
    let doctests = fs::read_to_string("docs/doctests.rs").unwrap();
    for (name, text) in pages() {
        assert!(modules.lines().any(|line| line.trim() == name), "add `{name}` to options-core/src/manual/mod.rs");
        assert!(
            !text.contains("```rust") || doctests.contains(&format!("\"{name}.md\"")),
            "add `{name}` to doctests.rs"
        );
    }
}

#[test]
fn every_link_between_pages_works_on_github_and_in_rustdoc() {
    let in_rustdoc = fs::read_to_string("options-core/src/manual/links.md").unwrap();
    for (name, text) in pages() {
        let mut refuse = |link: pulldown_cmark::BrokenLink<'_>| {
            assert!(!link.reference.contains(".md"), "end {name}.md with `[{0}]: {0}`", link.reference);
            None
        };
        for event in Parser::new_with_broken_link_callback(&text, pulldown_cmark::Options::all(), Some(&mut refuse)) {
            let Event::Start(Tag::Link { link_type, dest_url: target, id, .. }) = event else { continue };
            if target.starts_with("http") {
                continue;
            }
            let (file, anchor) = target.split_once('#').unwrap_or((&target, ""));
            let mut page = text.clone();
            if !file.is_empty() {
                assert!(link_type == LinkType::Reference && id == target, "in {name}.md, write `[text][{target}]`");
                let line = format!("[{target}]: crate::manual::{}\n", target.replace(".md", ""));
                assert!(in_rustdoc.contains(&line), "add this to options-core/src/manual/links.md: {line}");
                page = fs::read_to_string(format!("docs/{file}")).unwrap();
            }
            let mut anchors = page.lines().filter(|line| line.starts_with("##")).map(anchor_of);
            assert!(anchor.is_empty() || anchors.any(|it| it == anchor), "{name}.md links to no heading: {target}");
        }
    }
}

fn anchor_of(heading: &str) -> String {
    let words = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
    words.replace(|character: char| !character.is_alphanumeric() && !matches!(character, '-' | '_'), "")
}
