//! How two sets of options differ.

use super::{OptionSet, Resolved};
use crate::value::Value;

/// An option whose value is not the same in two sets of options.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference<'a> {
    /// The option's full name.
    pub name: String,
    /// Its value in the options that were asked.
    pub before: Value<'a>,
    /// Its value in the others.
    pub after: Value<'a>,
}

impl<T: OptionSet> Resolved<T> {
    /// The options whose values differ in `other`, in declaration order. Origins are not compared.
    ///
    /// ```
    /// # use options_core::{CompilerOptions, Value};
    /// # #[derive(CompilerOptions)]
    /// # struct Options { jobs: u32, lto: bool }
    /// let (one, other) = (Options::from_args(["--jobs=2", "--lto"])?, Options::from_args(["--lto"])?);
    /// let [difference] = &one.diff(&other)[..] else { panic!() };
    /// assert_eq!((&*difference.name, &difference.after), ("jobs", &Value::from(0)));
    /// # Ok::<(), options_core::Error>(())
    /// ```
    pub fn diff<'a>(&'a self, other: &'a Self) -> Vec<Difference<'a>> {
        let schema = self.options.__schema();
        let differences = schema.descriptors().iter().filter_map(|option| {
            let before = option.value_in(self)?;
            // The sets of two registries have different descriptors.
            let after = option.value_in(other).or_else(|| other.get(option.name())).unwrap_or(Value::None);
            (!before.is_identical(&after)).then(|| Difference { name: option.name().to_owned(), before, after })
        });
        differences.collect()
    }
}
