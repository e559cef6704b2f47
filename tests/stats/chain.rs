use options_core::stats::{Counters, Statistics};

macro_rules! kinds {
    ($(#[$attribute:meta])* $name:ident: $($kind:ident)*) => {
        #[derive(Clone, Copy, Statistics)]
        $(#[$attribute])*
        enum $name {
            $(#[doc = concat!("Times of ", stringify!($kind))] $kind,)*
        }

        impl $name {
            const ALL: &[Self] = &[$(Self::$kind),*];
        }
    };
}

kinds! {
    Graph:
    BlockRemoved BlockMerged BlockMoved BlockSplit CallRemoved CallMerged CallMoved CallSplit LoadRemoved LoadMerged
    LoadMoved LoadSplit StoreRemoved StoreMerged StoreMoved StoreSplit PhiRemoved PhiMerged PhiMoved PhiSplit
    BranchRemoved BranchMerged BranchMoved BranchSplit ReturnRemoved ReturnMerged ReturnMoved ReturnSplit
}

kinds! {
    #[statistics(continues = Graph, rename_all = "verbatim")]
    Algebra:
    AddFolded AddCommuted AddWidened AddNarrowed AddFused AddReduced AddHoisted AddSunk SubFolded SubCommuted
    SubWidened SubNarrowed SubFused SubReduced SubHoisted SubSunk MulFolded MulCommuted MulWidened MulNarrowed
    MulFused MulReduced MulHoisted MulSunk DivFolded DivCommuted DivWidened DivNarrowed DivFused DivReduced
    DivHoisted DivSunk RemFolded RemCommuted RemWidened RemNarrowed RemFused RemReduced RemHoisted RemSunk AndFolded
    AndCommuted AndWidened AndNarrowed AndFused AndReduced AndHoisted AndSunk OrFolded OrCommuted OrWidened
    OrNarrowed OrFused OrReduced OrHoisted OrSunk XorFolded XorCommuted XorWidened XorNarrowed XorFused XorReduced
    XorHoisted XorSunk ShlFolded ShlCommuted ShlWidened ShlNarrowed ShlFused ShlReduced ShlHoisted ShlSunk ShrFolded
    ShrCommuted ShrWidened ShrNarrowed ShrFused ShrReduced ShrHoisted ShrSunk NegFolded NegCommuted NegWidened
    NegNarrowed NegFused NegReduced NegHoisted NegSunk NotFolded NotCommuted NotWidened NotNarrowed NotFused
    NotReduced NotHoisted NotSunk MinFolded MinCommuted MinWidened MinNarrowed MinFused MinReduced MinHoisted
    MinSunk MaxFolded MaxCommuted MaxWidened MaxNarrowed MaxFused MaxReduced MaxHoisted MaxSunk
}

#[test]
fn indices_are_dense_across_the_chain() {
    const COUNTS: [usize; 2] = [Graph::COUNT, Algebra::COUNT];
    assert_eq!(COUNTS, [28, 140]);
    let graph = Graph::ALL.iter().map(Graph::descriptor);
    let by_variant: Vec<_> = graph.chain(Algebra::ALL.iter().map(Algebra::descriptor)).collect();
    assert!(by_variant.iter().map(|counter| counter.index()).eq(0..140));
    assert!(Algebra::descriptors().eq(by_variant));
    assert_eq!(Graph::descriptors().count(), 28);
}

#[test]
fn each_enum_keeps_its_own_naming() {
    let (first, last) = (Graph::BlockRemoved.descriptor(), Algebra::MaxSunk.descriptor());
    assert_eq!((first.group(), first.name(), first.key()), ("graph", "block-removed", "graph.block-removed"));
    assert_eq!((last.group(), last.name(), &*last.description()), ("algebra", "MaxSunk", "Times of MaxSunk"));
}

#[test]
fn every_kind_has_a_count_of_its_own() {
    let mut counters = Counters::<Algebra>::on();
    Graph::ALL.iter().zip(1..).for_each(|(&kind, value)| counters.record(kind, value));
    Algebra::ALL.iter().zip(29..).for_each(|(&kind, value)| counters.record(kind, value));
    let report = counters.report();

    let totals = Graph::ALL.iter().map(|&kind| report.total(kind));
    assert!(totals.chain(Algebra::ALL.iter().map(|&kind| report.total(kind))).eq(1..=140));
    let json: serde_json::Map<_, _> = serde_json::from_str(&report.to_json()).unwrap();
    assert!(Algebra::descriptors().map(|counter| json[counter.key()].as_u64().unwrap()).eq(1..=140));
    assert_eq!(
        (json.len(), report.rows().to_string().lines().count(), report.to_csv().lines().count()),
        (140, 140, 141)
    );
}

#[test]
fn two_enums_can_continue_one_and_be_continued_in_turn() {
    kinds!(#[statistics(continues = Graph)] Arm: Paired);
    kinds!(#[statistics(continues = Arm)] Neon: Vectorized);

    let mut counters = Counters::<Neon>::on();
    counters.record(Graph::PhiMerged, 1);
    counters.record(Arm::ALL[0], 2);
    counters.record(Neon::ALL[0], 3);
    let report = counters.report();
    let found: Vec<_> = report.counts().iter().map(|count| (count.counter().index(), count.value())).collect();
    assert_eq!(found, [(28, 2), (17, 1), (29, 3)]);
}
