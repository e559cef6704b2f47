//! The forms of drivers, and old names. The larger registry also has ten times the words.

use options_core::CompilerOptions;

use crate::declared::SEED;
use crate::options::parse;
use crate::probe::Probe;
use crate::registry::{self, Declaration, Kind, Random};

pub fn cases<Family, Spelled, Ordered, Features, Unknown, Renamed>(probe: &Probe, count: usize)
where
    Family: CompilerOptions,
    Spelled: CompilerOptions,
    Ordered: CompilerOptions,
    Features: CompilerOptions,
    Unknown: CompilerOptions,
    Renamed: CompilerOptions,
{
    let (declarations, words) = (registry::declarations(count, SEED), count * 2 / 15);
    let args = registry::arguments(&registry::settings(&declarations, words, SEED), true);
    let settings_after = |start: &str| args.iter().map(|word| word.replacen("--", start, 1)).collect();
    let booleans: Vec<&Declaration> = declarations.iter().filter(|option| option.kind == Kind::Boolean).collect();
    let names_after = |start: &str| booleans[..words].iter().map(|option| format!("{start}{}", option.name)).collect();
    let named = |feature: &str| format!("{feature}/{count} options");

    probe.case(&named("a family"), || parse::<Family>(settings_after("-f")));
    probe.case(&named("spellings"), || parse::<Spelled>(settings_after("-X")));
    probe.case(&named("shorthands"), || parse::<Spelled>(names_after("-Y")));
    probe.case(&format!("an ordered list/{words} variants"), || {
        let entries = |option: &&Declaration| [format!("--{}=1", option.name), format!("{}.o", option.field)];
        parse::<Ordered>(booleans[..words].iter().step_by(2).flat_map(entries).collect())
    });
    probe.case(&format!("`depends_on`/{} features", booleans.len()), || {
        let mut random = Random(SEED);
        let word = |index| format!("--{}{}", if index % 4 == 3 { "no-" } else { "" }, random.pick(&booleans).name);
        parse::<Features>((0..words).map(word).collect())
    });
    // Each of these words is compared with the declared names, in case it is a misspelling.
    probe.case(&named("`unknown`, unlike any name"), || {
        let mut random = Random(SEED);
        parse::<Unknown>((0..words).map(|_| format!("--backend-{}-{}=1", random.word(), random.word())).collect())
    });
    probe.case(&named("`unknown`, near a name"), || parse::<Unknown>(settings_after("--x")));
    probe.case(&named("`renamed_from`"), || parse::<Renamed>(settings_after("--old-")));
    probe.case(&named("`ignored`"), || parse::<Renamed>(names_after("--gone-")));
}
