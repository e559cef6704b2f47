//! The explicit settings, as files that read back.

use toml_writer::{ToTomlKey, ToTomlValue};

use super::replay::unwritable;
use super::{OptionSet, Resolved, View};
use crate::error::{Error, Mistake, MistakeKind};
use crate::source::quoting;
use crate::syntax::Quoting;
use crate::text::quoted;
use crate::value::Value;

impl<T: OptionSet> Resolved<T> {
    /// [`to_args`](Self::to_args) as the text of a response file, one argument a line.
    ///
    /// # Errors
    ///
    /// If the quoting cannot hold an argument: none holds a carriage return or text that is not
    /// Unicode, and [`Quoting::Lines`] holds no line break and no blank argument.
    pub fn to_response_file(&self, quoting: Quoting) -> Result<String, Error> {
        self.view(|view| view.to_response_file(quoting))
    }

    /// The explicit settings, the unlock and the overrides, as the text of a TOML file.
    ///
    /// ```
    /// # use options_core::CompilerOptions;
    /// # #[derive(CompilerOptions)]
    /// # struct Options { jobs: u32, define: Vec<String> }
    /// let options = Options::from_args(["--jobs=4", "--define=A", "--define=B"])?;
    /// assert_eq!(options.to_toml()?, "jobs = 4\ndefine = [\"A\", \"B\"]\n");
    /// # Ok::<(), options_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If TOML cannot hold a value, such as a path that is not Unicode.
    pub fn to_toml(&self) -> Result<String, Error> {
        self.view(|view| view.to_toml())
    }
}

impl View<'_, '_> {
    pub(crate) fn to_response_file(self, quoting: Quoting) -> Result<String, Error> {
        let mut text = String::new();
        for argument in self.to_args()? {
            let bytes = argument.as_encoded_bytes();
            text += &argument.to_str().and_then(|word| quoting::quote(word, quoting)).ok_or_else(|| {
                let message = format!("{} cannot be written in a response file so that it reads back", quoted(bytes));
                Mistake::new(MistakeKind::Unwritable, message).with_text(bytes)
            })?;
            text.push('\n');
        }
        Ok(text)
    }

    pub(crate) fn to_toml(self) -> Result<String, Error> {
        const FORM: &str = "TOML";
        let mut text = String::new();
        let mut line = |key: &str, value: &str| text += &format!("{} = {value}\n", key.to_toml_key());
        if self.state.is_unlocked() {
            line("unlock-experimental", "true");
        }
        for (option, value) in self.explicit() {
            match value {
                Value::None => line(&format!("no-{}", option.name()), "true"),
                value => line(option.name(), &toml(&value).ok_or_else(|| unwritable(Some(option), FORM))?),
            }
        }
        if !self.state.overrides().is_empty() {
            let texts = self.state.overrides().iter().map(|added| str::from_utf8(&added.text).map(Value::from));
            let texts = texts.collect::<Result<Vec<_>, _>>().ok().and_then(|texts| toml(&Value::List(texts)));
            line("override", &texts.ok_or_else(|| unwritable(None, FORM))?);
        }
        self.verify(FORM, &|reader| reader.toml_text(&text))?;
        Ok(text)
    }
}

fn toml(value: &Value<'_>) -> Option<String> {
    Some(match value {
        Value::None | Value::OsText(_) => return None,
        // TOML's integers have 64 bits, and any value may be a string.
        Value::Number(number)
            if number.is_integer() && number.as_i128().is_none_or(|integer| i64::try_from(integer).is_err()) =>
        {
            number.to_string().to_toml_value()
        }
        Value::Bool(_) | Value::Number(_) => value.to_string(),
        Value::Text(text) => toml_writer::TomlStringBuilder::new(text).as_basic().to_toml_value(),
        Value::List(items) => format!("[{}]", items.iter().map(toml).collect::<Option<Vec<_>>>()?.join(", ")),
        Value::Map(entries) => {
            let entries = entries.iter().map(|(key, value)| Some(format!(" {} = {}", key.to_toml_key(), toml(value)?)));
            format!("{{{} }}", entries.collect::<Option<Vec<_>>>()?.join(","))
        }
    })
}
