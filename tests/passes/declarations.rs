//! What the derive accepts and refuses.

use options_core::passes::{Container, Language, Level, PassRegistry};

use crate::sample::check;

#[deny(warnings, unused_qualifications)]
#[forbid(unreachable_code, unused_variables, unused_imports, non_upper_case_globals)]
mod shadowed {
    #![no_implicit_prelude]
    #![allow(dead_code, non_camel_case_types)]

    use ::options_core as renamed;

    struct Option;
    struct Some;
    struct None;
    struct Result;
    struct String;
    struct Language;
    struct usize;
    mod options_core {}

    #[derive(renamed::passes::PassRegistry)]
    #[passes(crate = renamed, levels("unit", "block"), level = "block", rename_all = "snake_case")]
    pub enum Pass {
        r#Final,
        #[doc = ::core::concat!("Made ", "by a macro.")]
        #[pass(needs = "block")]
        FoldConstants(Fold),
        #[deprecated]
        #[pass(alias = "final")]
        Last,
    }

    #[derive(renamed::CompilerOptions)]
    #[options(crate = renamed)]
    pub struct Fold {
        floats: bool,
    }

    #[derive(renamed::passes::PassRegistry)]
    pub enum Empty {}
}

#[test]
fn it_assumes_nothing_of_its_scope() {
    check::<shadowed::Pass>("last,fold_constants", "block(final,fold_constants<no-floats>)");
    assert_eq!(shadowed::Pass::DESCRIPTORS[1].help(), "Made by a macro.");
    check::<shadowed::Empty>("", "");
}

#[test]
fn a_compiler_declares_its_own_language() {
    const SSA: Language = Language::new(
        &[Level::new("graph"), Level::new("block")],
        &[
            Container::new("blocks", "graph", "block"),
            Container::new("forwards", "graph", "block"),
            Container::new("backwards", "graph", "block"),
        ],
    );

    macro_rules! registry {
        ($($variant:ident $needs:literal),*) => {
            #[derive(PassRegistry)]
            #[passes(language = SSA, level = "block")]
            enum Pass { Peephole, $(#[pass(needs = $needs)] $variant),* }
        };
    }
    registry!(Propagate "forwards", Liveness "backwards");

    check::<Pass>("peephole", "blocks(peephole)");
    check::<Pass>("peephole,liveness", "backwards(peephole,liveness)");
    check::<Pass>("propagate,liveness", "forwards(propagate),backwards(liveness)");
}
