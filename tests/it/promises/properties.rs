use std::collections::HashMap;

use options_core::{CompilerOptions, Error, FlagSet, OptionDescriptor, OptionValue, Resolved};
use random::{FIELDS, Random};

#[derive(Clone, Copy, PartialEq, OptionValue)]
enum Letter {
    A,
    B,
    C,
}

trait Tunable: CompilerOptions + Clone + Send + Sync {
    fn tune(&mut self, by: u8);
}

/// How often each property had something to check.
#[derive(Debug, Default)]
struct Counts {
    equal_keys: usize,
    changes: usize,
    refused_changes: usize,
    kept_values: usize,
}

type Said = (&'static str, &'static str);

#[derive(Clone, Debug, Default)]
struct Input {
    tuning: u8,
    is_unlocked: bool,
    variables: Vec<Said>,
    said: Vec<Said>,
    overrides: Vec<(&'static str, Vec<Said>)>,
}

fn words(said: &[Said]) -> Vec<String> {
    said.iter().map(|(name, text)| format!("--{name}={text}")).collect()
}

impl Input {
    fn random<T: Tunable>(random: &mut Random) -> Self {
        let overrides = (0..random.below(3)).map(|_| (random.pick(&["f", "g", "*"]), pragma::<T>(random)));
        Self {
            overrides: overrides.filter(|(_, said)| !said.is_empty()).collect(),
            tuning: random.below(3) as u8,
            is_unlocked: !random.one_in(4),
            variables: (0..random.below(4) / 2).map(|_| setting(random)).collect(),
            said: (0..random.below(3)).map(|_| setting(random)).collect(),
        }
    }

    fn parse_with<T: Tunable>(&self, args: impl IntoIterator<Item = impl AsRef<std::ffi::OsStr>>) -> Result<Resolved<T>, Error> {
        let variables = self.variables.iter().map(|(name, text)| (format!("P_{}", name.to_uppercase()), text));
        T::parser().defaults(|options| options.tune(self.tuning)).env_from(variables).args(args).resolve()
    }

    fn parse<T: Tunable>(&self) -> Result<Resolved<T>, Error> {
        let mut args = words(&self.said);
        for (filter, said) in &self.overrides {
            args.push(format!("--override={filter} => {}", words(said).join(",").replace("--", "")));
        }
        args.extend(self.is_unlocked.then(|| "--unlock-experimental".to_owned()));
        self.parse_with(args)
    }

    fn forget(&mut self, name: &str) {
        self.variables.retain(|said| said.0 != name);
        self.said.retain(|said| said.0 != name);
    }
}

fn setting(random: &mut Random) -> Said {
    let name = random.pick(&FIELDS);
    let texts: &[&str] = match name {
        "set" => &["a", "c", "+a", "+b", "-a", "-c"],
        "list" => &["p", "q"],
        "m" | "n" => &["0", "1", "2"],
        _ => &["true", "false"],
    };
    (name, random.pick(texts))
}

fn pragma<T: Tunable>(random: &mut Random) -> Vec<Said> {
    (0..2).map(|_| setting(random)).filter(|(name, _)| T::descriptor(name).unwrap().is_per_function()).collect()
}

fn values<T: Tunable>(options: &Resolved<T>, wanted: fn(&OptionDescriptor) -> bool) -> Vec<String> {
    let chosen = T::descriptors().iter().filter(|option| wanted(option));
    chosen.map(|option| format!("{}={}", option.name(), option.value_in(options).unwrap())).collect()
}

#[track_caller]
fn assert_same<T: Tunable>(one: &Resolved<T>, other: &Resolved<T>, context: &str) {
    assert_eq!(values(one, |_| true), values(other, |_| true), "{context}");
    assert_eq!(one.fingerprint(), other.fingerprint(), "{context}");
}

fn equal_keys_stay_equal<T: Tunable>(random: &mut Random, counts: &mut Counts) {
    let mut by_key = HashMap::new();
    for _ in 0..200 {
        let mut input = Input::random::<T>(random);
        input.overrides.truncate(random.below(4) / 3);
        let Ok(mut options) = input.parse::<T>() else { continue };
        if random.one_in(3) {
            options = options.with_restricted(words(&pragma::<T>(random))).unwrap_or(options);
        }
        let (first_input, first) = by_key.entry(options.fingerprint()).or_insert((input.clone(), options.clone()));
        if first.to_args().unwrap() == options.to_args().unwrap() && first_input.tuning == input.tuning {
            continue;
        }
        for _ in 0..6 {
            let (said, function, kind) = (pragma::<T>(random), random.pick(&["f", "g"]), random.below(3));
            let any = [setting(random)];
            let changed = [&*first, &options].map(|options| match kind {
                0 => options.with_restricted(words(&said)),
                1 => options.with(words(&any)),
                _ => options.for_function(function).map(|it| it.into_owned()),
            });
            if let [Ok(one), Ok(other)] = changed {
                counts.equal_keys += 1;
                let context = format!("{}: {first_input:?} and {input:?}; {kind} {said:?} {any:?}", std::any::type_name::<T>());
                assert_eq!(values(&one, |it| it.is_tracked()), values(&other, |it| it.is_tracked()), "{context}");
                assert_eq!(one.values_fingerprint(), other.values_fingerprint(), "{context}");
                assert_eq!(one.fingerprint(), other.fingerprint(), "{context}");
            }
        }
    }
}

fn assert_replays<T: Tunable>(options: &Resolved<T>, input: &Input, context: &str) {
    let args = options.to_args().unwrap_or_else(|error| panic!("{context}: {error}"));
    for input in [input, &Input { tuning: input.tuning, ..Input::default() }] {
        let replayed = input.parse_with::<T>(&args).unwrap_or_else(|error| panic!("{context}: {args:?}: {error}"));
        assert_same(options, &replayed, &format!("{context}: {args:?}"));
    }
}

fn changes_equal_a_fresh_parse<T: Tunable>(random: &mut Random, counts: &mut Counts) {
    let first = Input::random::<T>(random);
    let Ok(mut options) = first.parse::<T>() else { return };
    let mut input = first.clone();
    for _ in 0..5 {
        let (mut next, mut changed, said @ (name, text)) = (input.clone(), options.clone(), setting(random));
        let whole_program = values(&options, |it| !it.is_per_function());
        let kind = random.below(5);
        let outcome = match kind {
            0 => {
                if !text.starts_with(['+', '-']) {
                    next.forget(name);
                }
                next.said.push(said);
                changed.set(name, text).map(|()| changed)
            }
            1 => {
                next.forget(name);
                changed.unset(name).map(|()| changed)
            }
            2 => {
                next.said.push(said);
                options.with(words(&[said]))
            }
            3 => {
                let said = pragma::<T>(random);
                next.said.extend(&said);
                options.with_restricted(words(&said))
            }
            _ => {
                let matching = next.overrides.drain(..).filter(|(filter, _)| *filter != "g");
                next.said.extend(matching.flat_map(|(_, said)| said));
                options.for_function("f").map(|it| it.into_owned())
            }
        };
        let context = format!("{}: {input:?} to {next:?} by {kind}", std::any::type_name::<T>());
        let is_for_function = kind >= 3;
        if let Ok(changed) = &outcome {
            assert_replays(changed, &first, &context);
            if is_for_function {
                assert_eq!(values(changed, |it| !it.is_per_function()), whole_program, "{context}");
            }
        }
        match (outcome, next.parse::<T>()) {
            (Ok(changed), Ok(fresh)) if is_for_function && values(&fresh, |it| !it.is_per_function()) != whole_program => {
                counts.kept_values += 1;
                // No plain parse says the same, but its replay must go on as it does.
                let replayed = first.parse_with::<T>(changed.to_args().unwrap()).unwrap();
                let more = words(&[setting(random), setting(random)]);
                if let (Ok(one), Ok(other)) = (changed.with(&more), replayed.with(&more)) {
                    assert_same(&one, &other, &format!("{context}, then {more:?}"));
                }
                return;
            }
            (Ok(changed), Ok(fresh)) => {
                counts.changes += 1;
                assert_same(&changed, &fresh, &context);
                (options, input) = (changed, next);
            }
            (Err(_), Err(_)) => counts.refused_changes += 1,
            // A value that is kept can break a rule, or mend one.
            _ if is_for_function => return,
            (changed, fresh) => panic!("{context}: {:?}, but a parse gives {:?}", changed.err(), fresh.err()),
        }
    }
}

/// Start-up has tried each override alone, so one alone never fails later.
fn a_lone_override_is_sound<T: Tunable>(random: &mut Random) {
    let mut input = Input::random::<T>(random);
    input.overrides.retain(|(filter, _)| *filter == "f");
    input.overrides.truncate(1);
    let without = Input { overrides: Vec::new(), ..input.clone() };
    let (Ok(plain), Some((_, said))) = (without.parse::<T>(), input.overrides.first()) else { return };
    let context = format!("{}: {input:?}", std::any::type_name::<T>());
    match (input.parse::<T>(), plain.with_restricted(words(said))) {
        (Ok(options), Ok(expected)) => {
            assert_same(&options.for_function("f").unwrap(), &expected, &context);
            assert_same(&options.for_function("other").unwrap(), &plain, &context);
        }
        (parsed, expected) => assert_eq!(parsed.is_ok(), expected.is_ok(), "{context}"),
    }
}

fn check<T: Tunable>(random: &mut Random, counts: &mut Counts) {
    equal_keys_stay_equal::<T>(random, counts);
    for _ in 0..100 {
        changes_equal_a_fresh_parse::<T>(random, counts);
        a_lone_override_is_sound::<T>(random);
    }
}

fn check_all(declarations: &[fn(&mut Random, &mut Counts)]) {
    let (random, counts) = (&mut Random(1), &mut Counts::default());
    declarations.iter().for_each(|check| check(random, counts));
    let Counts { equal_keys, changes, refused_changes, kept_values } = *counts;
    assert!(equal_keys.min(changes).min(refused_changes).min(kept_values) > 100, "{counts:?}");
}
