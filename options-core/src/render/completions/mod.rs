//! Shell completions. A script is a table of quoted words and one fixed function, so no text becomes code.

mod keys;
mod table;

use std::io;

use self::table::{Offer, Offers, Word};
use crate::schema::Schema;
use crate::text::printable;

/// A shell that [`completions`] can write for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shell {
    /// Source the script, or install it for `bash-completion`.
    Bash,
    /// Source the script after `compinit`, or save it as `_PROGRAM` in `$fpath`.
    Zsh,
    /// Source the script, or save it as `PROGRAM.fish` in a completions folder.
    Fish,
}

/// Writes a script that completes names, `no-` forms, choices, sub-options and paths, as `--completions` does.
///
/// ```
/// # use options_core::CompilerOptions;
/// use options_core::render::{self, Shell};
/// # #[derive(CompilerOptions)]
/// # struct Options { lto: bool }
///
/// let mut script = Vec::new();
/// render::completions(Options::schema(), "cc", Shell::Bash, &mut script)?;
/// assert!(String::from_utf8(script)?.contains("'--no-lto'"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the writer fails.
pub fn completions(schema: &Schema, program: &str, shell: Shell, mut out: impl io::Write) -> io::Result<()> {
    out.write_all(script(schema, program, shell).as_bytes())
}

fn script(schema: &Schema, program: &str, shell: Shell) -> String {
    let Offers { offers } = Offers::new(schema);
    let identifier: String = program.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    let is_one_word = program.chars().all(|c| c.is_alphanumeric() || "+-._".contains(c)) && !program.starts_with('-');
    let offers: String = offers.iter().map(|(keys, offer)| shell.arm(keys, offer)).collect();
    let template = match shell {
        Shell::Bash => include_str!("script.bash"),
        Shell::Zsh => include_str!("script.zsh"),
        Shell::Fish => include_str!("script.fish"),
    };
    // In one pass, so that nothing filled in is looked at again.
    let fill = |piece: &'static str| match piece {
        "NAME" => identifier.clone(),
        "WORD" => if is_one_word { program } else { &identifier }.to_owned(),
        "PROGRAM" => shell.quote(program),
        "OFFERS" => offers.trim_end().to_owned(),
        text => text.to_owned(),
    };
    template.split("%%").map(fill).collect()
}

impl Shell {
    fn quote(self, text: &str) -> String {
        let text = printable(text);
        match self {
            Self::Bash | Self::Zsh => format!("'{}'", text.replace('\'', r"'\''")),
            Self::Fish => format!("'{}'", text.replace('\\', r"\\").replace('\'', r"\'")),
        }
    }

    /// A word, with its description in the form that the shell shows.
    fn word(self, Word { text, help }: &Word) -> String {
        let for_describe = |text: &str| text.replace('\\', r"\\").replace(':', r"\:");
        match self {
            Self::Zsh if help.is_empty() => self.quote(&for_describe(text)),
            Self::Zsh => self.quote(&format!("{}:{}", for_describe(text), help.replace('\\', r"\\"))),
            Self::Fish if !help.is_empty() => format!(r"{}\t{}", self.quote(text), self.quote(help)),
            Self::Bash | Self::Fish => self.quote(text),
        }
    }

    /// The branch of the script's table for these keys.
    fn arm(self, keys: &[String], Offer { words, has_paths, delimiter }: &Offer) -> String {
        let keys: Vec<String> = keys.iter().map(|key| self.quote(key)).collect();
        let (paths, delimiter) = (u8::from(*has_paths), self.quote(&delimiter.iter().collect::<String>()));
        let separator = if self == Self::Fish { " \\\n            " } else { "\n                " };
        let words: String = words.iter().flat_map(|word| [separator.to_owned(), self.word(word)]).collect();
        match self {
            Self::Bash | Self::Zsh => {
                format!(
                    "        {})\n            paths={paths} delimiter={delimiter} offers=({words}) ;;\n",
                    keys.join("|")
                )
            }
            Self::Fish => {
                format!(
                    "    else if contains -- $argv[1] {}\n        printf '%s\\n' {paths} {delimiter}{words}\n",
                    keys.join(" ")
                )
            }
        }
    }
}
