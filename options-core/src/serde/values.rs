//! The provided value types. Each is written as it is typed, and is parsed again when read.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::text::quoted;
use crate::{Choices, Compound, FlagSet, MethodFilter, OptionValue};

fn parse<T: OptionValue, E: Error>(text: &str) -> Result<T, E> {
    T::parse(text).map_err(|cause| E::custom(format_args!("invalid {} {}: {cause}", T::TYPE, quoted(text))))
}

macro_rules! as_text {
    ($name:ty $(, $parameter:ident: $bound:path)?) => {
        impl<$($parameter: $bound + 'static)?> Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&self.to_value().to_string())
            }
        }

        impl<'de, $($parameter: $bound + 'static)?> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                parse(&String::deserialize(deserializer)?)
            }
        }
    };
}

as_text!(MethodFilter);
#[cfg(feature = "regex")]
as_text!(crate::Regex);
#[cfg(feature = "passes")]
as_text!(crate::passes::Pipeline<P>, P: crate::passes::PassProvider);
#[cfg(feature = "passes")]
as_text!(crate::passes::AliasAnalyses<P>, P: crate::passes::PassProvider);
#[cfg(feature = "stats")]
as_text!(crate::stats::EventName<E>, E: crate::stats::Events);

/// The names of its flags, so that reordering the enum does not change what was saved.
impl<E: Choices> Serialize for FlagSet<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.iter().map(|flag| flag.to_value().to_string()).collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de, E: Choices> Deserialize<'de> for FlagSet<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<String>::deserialize(deserializer)?.iter().map(|name| parse::<E, _>(name)).collect()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Compound", deny_unknown_fields)]
struct Parts<T> {
    enabled: bool,
    options: T,
}

impl<T: Serialize> Serialize for Compound<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Parts { enabled: self.is_enabled(), options: &**self }.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Compound<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Parts::deserialize(deserializer).map(|Parts { enabled, options }| Self::new(enabled, options))
    }
}

/// Hexadecimal in a format for people, and 32 bytes in any other.
#[cfg(feature = "fingerprint")]
impl Serialize for crate::Fingerprint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() { serializer.collect_str(self) } else { self.0.serialize(serializer) }
    }
}

#[cfg(feature = "fingerprint")]
impl<'de> Deserialize<'de> for crate::Fingerprint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return Deserialize::deserialize(deserializer).map(Self);
        }
        let text = String::deserialize(deserializer)?;
        let digits: Option<Vec<u32>> = text.chars().map(|digit| digit.to_digit(16)).collect();
        match digits.filter(|digits| digits.len() == 64) {
            Some(digits) => Ok(Self(std::array::from_fn(|at| (digits[2 * at] * 16 + digits[2 * at + 1]) as u8))),
            None => Err(Error::custom(format_args!(
                "invalid fingerprint {}: expected 64 hexadecimal digits",
                quoted(&text)
            ))),
        }
    }
}
