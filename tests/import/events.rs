//! `events`.

use options_core::stats::{EventField, Events};
use options_core::{Value, ValueKind};

use crate::fixtures::jit::Event;
use crate::fixtures::trace;
use crate::public::awkward;

fn names(event: &impl Events) -> Vec<&'static str> {
    let descriptor = event.descriptor();
    [descriptor.name()].into_iter().chain(descriptor.fields().iter().map(|field| field.name())).collect()
}

#[test]
fn events_and_fields_have_their_exact_names() {
    let elimination = Event::RedundantLoopElimination { loop_id: 1, loop_head_pc: 2 };
    assert_eq!(names(&elimination), ["redundant-loop-elimination", "loop_id", "loop_head_pc"]);
    assert_eq!(names(&Event::OsrEntry), ["OSR_entry"]);
    assert_eq!(names(&awkward::Event::LoopA { self_: 0, a_b: 0.5, a_b_2: 1 }), ["loop-a", "self", "a-b", "a_b"]);
    assert_eq!(names(&awkward::Event::LoopA2), ["loop_a"]);
}

#[test]
fn text_is_borrowed() {
    let callee = String::from("Math::abs");
    let inlining = Event::Inlining { callee: &callee, r#type: "static", size_delta: -3, is_virtual: false };
    assert_eq!(names(&inlining), ["inlining", "callee", "type", "sizeDelta", "is_virtual"]);
}

#[test]
fn a_field_can_be_an_enum_or_an_address() {
    let outcome = trace::CodeInstalledOutcome::LostRace;
    let event = trace::Event::CodeInstalled { owner: "Math::abs", start: usize::MAX, cache: 0, outcome };
    let kinds = Vec::from_iter(event.descriptor().fields().iter().map(|field| field.kind()));
    assert_eq!(kinds, [ValueKind::Text, ValueKind::Integer, ValueKind::Integer, ValueKind::Choice]);
    assert_eq!(outcome.to_field(), Value::from("lost_race"));
}

#[test]
fn descriptions_come_through_unchanged() {
    let event = trace::Event::descriptors().iter().find(|event| event.name() == "code_installed").unwrap();
    assert_eq!(event.description(), "Code [of any tier] is ready for *all* threads");
    assert_eq!(event.fields()[1].description(), "Where the code begins");
}
