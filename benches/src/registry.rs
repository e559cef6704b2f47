//! A synthetic option registry, the same for every contender.

const WORDS: [&str; 32] = [
    "inline", "loop", "unroll", "hoist", "limit", "depth", "graph", "alloc", "spill", "branch", "vector", "scalar",
    "memory", "barrier", "escape", "profile", "method", "class", "check", "bounds", "peel", "merge", "split", "cost",
    "ratio", "size", "dump", "trace", "verify", "lower", "schedule", "register",
];
pub const CHOICES: [&str; 4] = ["none", "small", "medium", "large"];

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub fn word(&mut self) -> &'static str {
        self.pick::<&str>(&WORDS)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Boolean,
    Integer,
    Text,
    Choice,
    Float,
    List,
}

#[derive(Clone)]
pub struct Declaration {
    pub name: String,
    pub field: String,
    pub kind: Kind,
    pub help: String,
    /// As it would be typed. Booleans and lists have none.
    pub default: String,
}

/// 65% booleans, 22% integers, and the rest text, choices, floats and lists. Names have about 40 characters.
pub fn declarations(count: usize, seed: u64) -> Vec<Declaration> {
    let mut random = Random(seed);
    let mut taken = std::collections::HashSet::new();
    let mut declarations = Vec::new();
    while declarations.len() < count {
        let name = format!("compiler-{}", [(); 5].map(|()| random.word()).join("-"));
        // A stride that is prime to 100 gives every hundred options the exact mix.
        let kind = match declarations.len() * 37 % 100 {
            0..65 => Kind::Boolean,
            65..87 => Kind::Integer,
            87..93 => Kind::Text,
            93..96 => Kind::Choice,
            96..98 => Kind::Float,
            _ => Kind::List,
        };
        if taken.insert(name.clone()) {
            let help = format!("Controls the {}.", [(); 9].map(|()| random.word()).join(" "));
            let default = value(kind, &mut random).filter(|_| kind != Kind::List).unwrap_or_default();
            declarations.push(Declaration { field: name.replace('-', "_"), name, kind, help, default });
        }
    }
    declarations
}

fn value(kind: Kind, random: &mut Random) -> Option<String> {
    match kind {
        Kind::Boolean => None,
        Kind::Integer => Some(random.below(5000).to_string()),
        Kind::Text | Kind::List => Some(format!("{}.{}", random.word(), random.word())),
        Kind::Choice => Some(CHOICES[random.below(CHOICES.len())].to_owned()),
        Kind::Float => Some(format!("{}.5", random.below(10))),
    }
}

/// Settings of distinct options, in about the registry's own mix of kinds.
pub fn settings(declarations: &[Declaration], count: usize, seed: u64) -> Vec<(&Declaration, Option<String>)> {
    let mut random = Random(!seed);
    let mut by_kind: Vec<&Declaration> = declarations.iter().collect();
    by_kind.sort_by_key(|declaration| declaration.kind as u8);
    let stretch = |index: usize| index * by_kind.len() / count;
    let mut chosen: Vec<&Declaration> =
        (0..count).map(|index| by_kind[stretch(index) + random.below(stretch(index + 1) - stretch(index))]).collect();
    for index in 1..count {
        chosen.swap(index, random.below(index + 1));
    }
    chosen.into_iter().map(|declaration| (declaration, value(declaration.kind, &mut random))).collect()
}

/// `--name=value`, or `--name value` as two words.
pub fn arguments(settings: &[(&Declaration, Option<String>)], is_joined: bool) -> Vec<String> {
    let words = |(declaration, value): &(&Declaration, Option<String>)| match value {
        Some(value) if is_joined => vec![format!("--{}={value}", declaration.name)],
        _ => [format!("--{}", declaration.name)].into_iter().chain(value.clone()).collect(),
    };
    settings.iter().flat_map(words).collect()
}
