use std::borrow::Cow;

use options_core::ValueKind::{self, Boolean, Float, Integer, Text};
use options_core::stats::Events;

type Pc = u32;

#[derive(Events)]
#[expect(dead_code, reason = "only the table is under test")]
enum Event<'a, 'b: 'a> {
    /// A loop was removed.
    ///
    /// It had no effect.
    RedundantLoop {
        /// Where it starts.
        head_pc: Pc,
        r#type: &'a str,
        #[event(name = "isInner")]
        is_inner: bool,
    },
    #[event(name = "GVN_2")]
    Numbering {
        gain: f32,
        note: Cow<'b, str>,
        owner: String,
        depth: Option<i128>,
    },
    GaveUp,
}

fn fields(index: usize) -> Vec<(&'static str, ValueKind)> {
    Event::descriptors()[index].fields().iter().map(|field| (field.name(), field.kind())).collect()
}

#[test]
fn names_follow_variants_unless_given() {
    let names: Vec<_> = Event::descriptors().iter().map(|event| event.name()).collect();
    assert_eq!(names, ["redundant-loop", "GVN_2", "gave-up"]);
    assert_eq!(Event::GaveUp.descriptor().name(), "gave-up");
}

#[test]
fn fields_keep_their_spelling_and_take_their_kind_from_the_trait() {
    assert_eq!(fields(0), [("head_pc", Integer), ("type", Text), ("isInner", Boolean)]);
    assert_eq!(fields(1), [("gain", Float), ("note", Text), ("owner", Text), ("depth", Integer)]);
    assert_eq!(fields(2), []);
}

#[test]
fn doc_comments_are_descriptions() {
    let event = &Event::descriptors()[0];
    assert_eq!(event.description(), "A loop was removed.\n\nIt had no effect.");
    assert_eq!(event.fields()[0].description(), "Where it starts.");
}

#[test]
fn rename_all_changes_events_and_not_fields() {
    #[derive(Events)]
    #[events(rename_all = "SCREAMING_SNAKE_CASE")]
    enum Renamed {
        CodeSink { to_block: u8 },
    }
    let event = Renamed::CodeSink { to_block: 1 }.descriptor();
    assert_eq!((event.name(), event.fields()[0].name()), ("CODE_SINK", "to_block"));
}
