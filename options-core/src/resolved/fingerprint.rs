//! A cache key for a set of options.

use std::collections::BTreeMap;
use std::fmt;

use sha2::{Digest, Sha256};

use super::{OptionSet, Resolved, View};
use crate::engine::{self, Standing};
use crate::schema::Schema;
use crate::settings::{Faults, Location, Operation, Settings};
use crate::table::fields::Fields;
use crate::value::flag_set::{edit_spellings, split_sign};
use crate::value::number::Repr;
use crate::value::{Container, Value};

/// Any change to the encoding needs a new version, and empties users' caches.
const VERSION: &[u8] = b"options-core fingerprint 2";
const VALUES_VERSION: &[u8] = b"options-core values 2";

/// A SHA-256 digest of options. `Display` writes it in hexadecimal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(pub(crate) [u8; 32]);

impl Fingerprint {
    /// The digest.
    pub const fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fingerprint({self})")
    }
}

impl<T: OptionSet> Resolved<T> {
    /// A cache key for a whole compilation. Options with one key have the same tracked values, now and after the same
    /// [`with`](Self::with), [`with_restricted`](Self::with_restricted) or [`for_function`](Self::for_function).
    ///
    /// It does not depend on which source set a value, on spelling, on the order of different
    /// options, or on the platform. It does not cover the program's version or the contents of files.
    ///
    /// ```
    /// # use options_core::CompilerOptions;
    /// #[derive(CompilerOptions)]
    /// struct Options {
    ///     unroll: u32,
    ///     #[option(untracked)]
    ///     verbose: bool,
    /// }
    ///
    /// let key = |args: &[&str]| Options::from_args(args).unwrap().fingerprint();
    /// assert_eq!(key(&["--unroll=16"]), key(&["--verbose", "--unroll", "0x10"]));
    /// assert_ne!(key(&["--unroll=16"]), key(&["--unroll=8"]));
    /// ```
    pub fn fingerprint(&self) -> Fingerprint {
        self.view(|view| view.fingerprint())
    }

    /// A cache key for one function's code: the final values of the tracked options, and nothing else.
    ///
    /// ```
    /// # use options_core::CompilerOptions;
    /// # #[derive(Clone, CompilerOptions)]
    /// # struct Options { #[option(default = 4, per_function)] unroll: u32 }
    /// let plain = Options::from_args([""; 0])?;
    /// let tuned = Options::from_args(["--unroll=4", "--override=hot => unroll=8"])?;
    /// assert_eq!(tuned.for_function("main")?.values_fingerprint(), plain.values_fingerprint());
    /// assert_ne!(tuned.for_function("hot")?.values_fingerprint(), plain.values_fingerprint());
    /// # Ok::<(), options_core::Error>(())
    /// ```
    pub fn values_fingerprint(&self) -> Fingerprint {
        self.view(|view| view.values_fingerprint())
    }
}

impl View<'_, '_> {
    fn values_fingerprint(self) -> Fingerprint {
        let mut encoder = Encoder::new(VALUES_VERSION, self.schema);
        for option in self.schema.descriptors_by_name().filter(|option| option.is_tracked()) {
            encoder.bytes(option.name().as_bytes());
            encoder.value(&self.value(&option.option));
        }
        encoder.finish()
    }

    pub(crate) fn fingerprint(self) -> Fingerprint {
        let (schema, decisions) = (self.schema, &self.record.decisions);
        let (mut encoder, mut defaults) = (Encoder::new(VERSION, schema), None);
        for descriptor in schema.descriptors_by_name() {
            let option = &descriptor.option;
            if !schema.affects_tracked(option) {
                continue;
            }
            let standing = self.standing(option);
            encoder.tag(match standing {
                Standing::Open => b'U',
                Standing::Edited { .. } => b'E',
                Standing::KeptDefault => b'K',
                Standing::Fixed => b'S',
            });
            encoder.bytes(descriptor.name().as_bytes());
            encoder.value(&self.value(option));
            if let Standing::Edited { added, removed } = standing {
                let edits = edit_spellings(option.value_type().choices(), added, removed);
                encoder.value(&Value::List(edits.map(Value::from).collect()));
            }
            if decisions.is_implied(option.id()) {
                encoder.tag(b'D');
                let defaults = defaults.get_or_insert_with(|| decisions.defaults(schema));
                encoder.value(&defaults.slot(schema.table(), option).value());
            }
        }
        if self.needs_unlock() && schema.declarations().any(|it| it.is_per_function() && it.option.may_need_unlock()) {
            encoder.tag(b'X');
        }
        let mut scratch = None;
        for &index in self.record.decisions.overrides() {
            let effects = self.effects_of(index, &mut **scratch.get_or_insert_with(|| schema.defaults()));
            if let Some(added) = self.record.settings.override_at(index).filter(|_| !effects.is_empty()) {
                encoder.tag(b'O');
                encoder.bytes(added.filter.to_string().as_bytes());
            }
            for (name, effect) in effects {
                encoder.tag(b'o');
                encoder.bytes(name.as_bytes());
                encoder.value(&Value::List(effect));
            }
        }
        encoder.finish()
    }

    /// What an override does to each option that matters, in a form that does not depend on spelling.
    fn effects_of(self, index: usize, scratch: &mut dyn Fields) -> BTreeMap<String, Vec<Value<'static>>> {
        let (schema, settings) = (self.schema, &self.record.settings);
        let mut effects: BTreeMap<String, Vec<Value<'static>>> = BTreeMap::new();
        for setting in settings.inside(index).map(|index| settings.get(index)) {
            let Some(option) = setting.target.option().map(|option| schema.root().store_of(option)) else { continue };
            if !schema.affects_tracked(&option) {
                continue;
            }
            let (name, text) = (schema.describe(option.id()).name(), settings.text(setting));
            let mut alone = |text: &[u8]| {
                let mut only = Settings::default();
                only.push(setting.target, setting.operation, [b"", text], Location::Code);
                engine::apply(schema, &mut *scratch, &only, &mut Faults::default());
                scratch.slot(schema.table(), &option).value().into_owned()
            };
            if schema.plan().features.contains(&option) {
                let on = alone(text) == Value::Bool(true);
                for feature in schema.plan().features.followers(&option, on).iter().chain([&option]) {
                    effects.insert(schema.describe(feature.id()).name().to_owned(), vec![on.into()]);
                }
                continue;
            }
            let effect = effects.entry(name.to_owned()).or_default();
            if setting.operation == Operation::Bare && option.attributes.is_count {
                effect.push(Value::Bool(true));
                continue;
            }
            if setting.operation == Operation::Value && option.value_type().container() == Container::Set {
                // What `+x` and `-x` do depends on what came before, so each is kept with its sign.
                let (sign, name) = split_sign(text);
                effect.extend([sign.map_or(Value::None, Value::Bool), alone(name)]);
                continue;
            }
            match alone(text) {
                Value::List(items) if !items.is_empty() => effect.extend(items),
                Value::Map(entries) if !entries.is_empty() => {
                    effect.extend(entries.into_iter().map(|entry| Value::Map(vec![entry])))
                }
                replacement => *effect = vec![replacement],
            }
        }
        effects
    }
}

/// Every part has a tag or a length, so that no two sets of options encode alike.
struct Encoder(Vec<u8>);

impl Encoder {
    fn new(version: &[u8], schema: &Schema) -> Self {
        let mut encoder = Self(Vec::with_capacity(schema.descriptors().len() * 64));
        encoder.bytes(version);
        encoder
    }

    fn finish(self) -> Fingerprint {
        Fingerprint(Sha256::digest(&self.0).into())
    }

    fn tag(&mut self, tag: u8) {
        self.0.push(tag);
    }

    /// In LEB128.
    fn number(&mut self, mut number: u128) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    fn tagged(&mut self, tag: u8, number: u128) {
        self.tag(tag);
        self.number(number);
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u128);
        self.0.extend_from_slice(bytes);
    }

    fn value(&mut self, value: &Value<'_>) {
        match value {
            Value::None => self.tag(b'_'),
            Value::Bool(on) => self.tag(if *on { b't' } else { b'f' }),
            Value::Number(number) => match number.0 {
                Repr::Natural(natural) => self.tagged(b'+', natural),
                Repr::Negative(negative) => self.tagged(b'-', negative.unsigned_abs()),
                Repr::Single(_) | Repr::Double(_) => self.tagged(b'.', number.as_f64().to_bits().into()),
            },
            Value::Text(_) | Value::OsText(_) => {
                self.tag(b's');
                self.bytes(&value.spelling());
            }
            Value::List(items) => {
                self.tagged(b'[', items.len() as u128);
                items.iter().for_each(|item| self.value(item));
            }
            Value::Entry(name, value) => {
                self.tag(b'e');
                self.bytes(name.as_bytes());
                self.value(value);
            }
            Value::Map(entries) => {
                self.tagged(b'{', entries.len() as u128);
                for (key, value) in entries {
                    self.bytes(key.as_bytes());
                    self.value(value);
                }
            }
        }
    }
}
