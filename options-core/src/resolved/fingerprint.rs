//! A cache key for a set of options.

use std::collections::BTreeMap;
use std::fmt;

use sha2::{Digest, Sha256};

use super::{OptionSet, Resolved, View};
use crate::items;
use crate::resolve::overrides::Override;
use crate::resolve::{Engine, Input, Mark};
use crate::schema::OptionDescriptor;
use crate::table::Site;
use crate::value::number::Repr;
use crate::value::{Container, Value};

/// Any change to the encoding needs a new version, and empties users' caches.
const VERSION: &[u8] = b"options-core fingerprint 1";

/// A SHA-256 digest of options. `Display` writes it in hexadecimal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint([u8; 32]);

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
    /// A cache key: every tracked option's name, its final value and whether it was set, and the overrides in order.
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
}

impl View<'_, '_> {
    pub(crate) fn fingerprint(self) -> Fingerprint {
        let mut encoder = Encoder(Vec::with_capacity(self.schema.descriptors().len() * 64));
        encoder.bytes(VERSION);
        for option in self.schema.descriptors_by_name().filter(|option| option.is_tracked()) {
            encoder.tag(if self.was_set(&option.site) { b'S' } else { b'U' });
            encoder.bytes(option.name().as_bytes());
            encoder.value(&self.value(&option.site));
        }
        for added in self.state.overrides() {
            let effects = self.effects_of(added);
            if !effects.is_empty() {
                encoder.tag(b'O');
                encoder.bytes(added.filter.to_string().as_bytes());
            }
            for (name, effect) in effects {
                encoder.tag(b'o');
                encoder.bytes(name.as_bytes());
                encoder.value(&Value::List(effect));
            }
        }
        Fingerprint(Sha256::digest(&encoder.0).into())
    }

    /// What an override does to each option that matters, in a form that does not depend on spelling.
    fn effects_of(self, added: &Override) -> BTreeMap<String, Vec<Value<'static>>> {
        let is_trigger = |site: &Site| self.schema.plan().weak_rules.iter().any(|rule| rule.trigger.id == site.id);
        let mut effects: BTreeMap<String, Vec<Value<'static>>> = BTreeMap::new();
        let mut scratch = self.schema.defaults();
        let mut engine = Engine::new(self.schema, &mut *scratch);
        for (site, input, _) in added.settings.iter() {
            let option: &OptionDescriptor = self.schema.describe(site.id);
            if !option.is_tracked() && !is_trigger(site) {
                continue;
            }
            let mut alone = |input: Input<&[u8]>| {
                engine.state.marks[site.id as usize] = Mark::DEFAULT;
                engine.apply(site, input, Mark::CODE);
                engine.value(site).into_owned()
            };
            let effect = effects.entry(option.name().to_owned()).or_default();
            match (input, site.delimiters().filter(|_| site.value_type.container() == Container::Set)) {
                // What `+x` and `-x` do depends on what came before, so each is kept with its sign.
                (Input::Text(text), Some(delimiters)) if items::split(text, delimiters).next().is_some() => {
                    for item in items::split(text, delimiters).filter_map(|item| item.text.ok()) {
                        let (sign, name) = item.split_at(usize::from(matches!(*item, [b'+' | b'-', ..])));
                        effect.extend([String::from_utf8_lossy(sign).into_owned().into(), alone(Input::Item(name))]);
                    }
                }
                _ => match alone(input) {
                    Value::List(items) if !items.is_empty() => effect.extend(items),
                    Value::Map(entries) if !entries.is_empty() => {
                        effect.extend(entries.into_iter().map(|entry| Value::Map(vec![entry])))
                    }
                    replacement => *effect = vec![replacement],
                },
            }
        }
        effects
    }
}

/// Every part has a tag or a length, so that no two sets of options encode alike.
struct Encoder(Vec<u8>);

impl Encoder {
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
