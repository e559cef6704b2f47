//! The explicit settings, as files that read back.

use super::{OptionSet, Resolved, View};
use crate::error::Error;
use crate::grammar::write::toml_line;
use crate::schema::built_in::BuiltIn;
use crate::source::{quoting, toml_file};
use crate::syntax::Quoting;
use crate::value::Value;
use crate::wording::{unwritable, unwritable_word};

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
            let quoted = argument.to_str().and_then(|word| quoting::quote(word, quoting));
            text += &quoted.ok_or_else(|| unwritable_word(argument.as_encoded_bytes()))?;
            text.push('\n');
        }
        Ok(text)
    }

    pub(crate) fn to_toml(self) -> Result<String, Error> {
        const FORM: &str = "TOML";
        let mut text = String::new();
        if self.needs_unlock() {
            text.extend(toml_line(BuiltIn::UnlockExperimental.name(), &Value::Bool(true)));
        }
        // The paths are relative to the working directory, wherever the text is saved.
        if self.explicit().any(|(option, _)| option.is_relative_to_file()) {
            text.extend(toml_line(BuiltIn::LiteralPaths.name(), &Value::Bool(true)));
        }
        for (flag, names) in self.preamble().into_iter().filter(|(_, names)| !names.is_empty()) {
            text.extend(toml_line(flag.name(), &Value::List(names.into_iter().map(Value::from).collect())));
        }
        for (option, value) in self.explicit() {
            text += &toml_line(option.name(), &value).ok_or_else(|| unwritable(Some(option), FORM))?;
        }
        if self.record.override_texts().len() > 0 {
            let texts: Option<Vec<_>> =
                self.record.override_texts().map(|text| str::from_utf8(text).ok().map(Value::from)).collect();
            let line = texts.and_then(|texts| toml_line(BuiltIn::Override.name(), &Value::List(texts)));
            text += &line.ok_or_else(|| unwritable(None, FORM))?;
        }
        self.verify(FORM, &|reader| toml_file::read_text(reader, &text))?;
        Ok(text)
    }
}
