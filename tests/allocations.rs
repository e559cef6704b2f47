//! What allocates. It is a binary of its own because counting replaces the allocator.

use std::borrow::Cow;

use allocation_counter::measure;
use options_core::CompilerOptions;
use options_core::passes::{PassRegistry, Pipeline};

#[derive(Clone, CompilerOptions)]
struct Inliner {
    #[option(default = 5, range = 0..=20, per_function)]
    max_depth: u32,
}

#[derive(Clone, CompilerOptions)]
#[options(preset(opt_level = 0 => licm = false))]
struct Options {
    #[option(short = 'O', default = 2)]
    opt_level: u8,
    #[option(default = true)]
    licm: bool,
    ratio: f64,
    #[option(default = "a.out")]
    output: Cow<'static, str>,
    #[option(flatten, prefix = "inline-")]
    inliner: Inliner,
}

fn allocations_of(args: &[&str]) -> u64 {
    // The first parse of a process also builds what all later ones share.
    Options::from_args(args).unwrap();
    measure(|| drop(Options::from_args(args).unwrap())).count_total
}

#[test]
fn a_parse_allocates_three_times_and_for_text_that_is_set() {
    assert_eq!(allocations_of(&[]), 1);
    assert_eq!(allocations_of(&["-O0", "--no-licm", "--licm", "--ratio", "0.5", "--inline-max-depth=0x10"]), 3);
    assert_eq!(allocations_of(&["--licm=False"]), 3);
    assert_eq!(allocations_of(&["--output=b.out"]), 4);
}

#[test]
fn a_function_that_no_override_matches_allocates_nothing() {
    let options = Options::from_args(["--override=hot*, a.B.*(int;), ~*.slow => inline-max-depth=9"]).unwrap();
    // The first such function makes the result that they all borrow.
    options.for_function("first").unwrap();
    let counted = measure(|| {
        for name in ["cold", "a::B::f(long, int)", "C.slow"] {
            assert_eq!(options.for_function(name).unwrap().inliner.max_depth, 5);
        }
    });
    assert_eq!(counted.count_total, 0);
    assert_eq!(options.for_function("hot").unwrap().inliner.max_depth, 9);
}

#[test]
fn a_registry_leaks_nothing() {
    let use_registry = || {
        let mut registry = options_core::Registry::new();
        registry.add::<Options>().unwrap();
        assert!(registry.from_args(["-O0"]).is_ok() && registry.from_args(["--bogus"]).is_err());
    };
    assert_eq!(measure(use_registry).bytes_current, 0);
}

#[test]
fn registries_that_share_a_struct_keep_its_table_once() {
    #[derive(Clone, CompilerOptions)]
    struct PlugIn {
        #[option(flatten)]
        host: Options,
    }
    let use_registry = || {
        let mut registry = options_core::Registry::new();
        assert!(registry.add::<Options>().unwrap().add::<PlugIn>().unwrap().from_args(["-O0"]).is_ok());
    };
    use_registry();
    assert_eq!(measure(use_registry).bytes_current, 0);
}

#[test]
fn a_longer_pipeline_allocates_no_more_often() {
    #[derive(PassRegistry)]
    #[passes(level = "function")]
    enum Pass {
        Dce,
        Inline(#[expect(dead_code)] Inliner),
    }
    let allocations = |copies| {
        let text = vec!["dce,inline<max-depth=3>"; copies].join(",");
        text.parse::<Pipeline<Pass>>().unwrap();
        measure(|| drop(text.parse::<Pipeline<Pass>>().unwrap())).count_total
    };
    assert_eq!(allocations(100), allocations(1));
}
