//! `events`.

use options_core::stats::Events;

use crate::fixtures::jit::Event;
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
