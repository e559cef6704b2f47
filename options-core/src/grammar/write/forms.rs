//! The ways to type one option: its spellings, its short flag, its place in a family and its name.

use options_table::name::{NEGATION, negated};

use super::Optional;
use crate::items;
use crate::schema::plan::Spelled;
use crate::schema::{OptionDescriptor, Schema};
use crate::syntax::{SingleDash, Syntax};
use crate::table::Found;

const NO_SIGNS: [&str; 2] = ["", NEGATION];

/// One way to type an option. In its texts, a space ends a word.
pub(crate) struct Form {
    pub(crate) kind: Kind,
    /// `-MF`, `-ftree-vrp`, `-C opt-level` or `--jobs`.
    pub(crate) stem: String,
    /// What stands between the stem and a value, if one can follow: nothing, a space or `=`.
    pub(crate) joint: Option<&'static str>,
    /// The option with no value: the stem, or `-G:+Inline`.
    pub(crate) alone: String,
    pub(crate) negation: Option<String>,
    /// How much of the first word tells the reader what it is. Anything longer that the word starts with would win.
    known: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Spelling,
    Short,
    Member,
    Name,
}

/// The usual form first. The last is the full name, which can say anything.
pub(crate) fn forms(schema: &Schema, option: &OptionDescriptor) -> Vec<Form> {
    let mut forms = schema.linked::<Optional>().other_forms.map_or(Vec::new(), |forms| forms(schema, option));
    forms.push(Form::name(schema.syntax(), option.name(), option.value_type().is_switch()));
    forms
}

/// All but its name.
pub(super) fn other_forms(schema: &Schema, option: &OptionDescriptor) -> Vec<Form> {
    let mut forms: Vec<Form> = option.spellings().iter().map(|spelling| Form::spelling(option, spelling)).collect();
    if *schema.syntax() == Syntax::GCC && !option.value_type().is_compound() {
        forms.extend(Form::short(option));
    }
    // To a family, the name of what takes its unknown settings is one more of those.
    if option.family().is_some() && !option.takes_unknown() {
        forms.extend(Form::member(schema, option.name(), option.value_type().is_switch()));
    }
    forms.retain(|form| !form.is_misread(schema, form.alone.as_bytes()));
    forms
}

/// How the option is usually typed.
pub(crate) fn usual(schema: &Schema, option: &OptionDescriptor) -> Form {
    forms(schema, option).swap_remove(0)
}

/// How a family is typed before one of its settings: `-f`, `-C ` or `--param `.
pub(crate) fn opening(schema: &Schema, family: &OptionDescriptor) -> Form {
    let usual = usual(schema, family);
    let takes_next_word = schema.syntax().prefixes.is_empty() && family.delimiter().is_none();
    match (usual.kind, Form::short(family)) {
        (Kind::Member | Kind::Name, Some(short)) => Form { joint: Some(" "), ..short },
        (Kind::Name, None) if takes_next_word => Form { joint: Some(" "), ..usual },
        _ => usual,
    }
}

/// What goes before the name of a family's boolean to turn it on, and off. A list after `=` has signs, as in LLVM.
pub(crate) fn signs(schema: &Schema, family: &OptionDescriptor) -> [&'static str; 2] {
    if family.delimiter().is_some() && opening(schema, family).head().ends_with('=') { ["+", "-"] } else { NO_SIGNS }
}

impl Form {
    fn spelling(option: &OptionDescriptor, spelling: &str) -> Self {
        let is_one_letter = spelling.chars().count() == 2;
        let is_joined = option.bare().is_some() || is_one_letter || !spelling.ends_with(char::is_alphanumeric);
        Self::word(Kind::Spelling, option, spelling.to_owned(), if is_joined { "" } else { " " })
    }

    fn short(option: &OptionDescriptor) -> Option<Self> {
        let joint = if option.is_output() && option.bare().is_none() { " " } else { "" };
        Some(Self::word(Kind::Short, option, format!("-{}", option.short()?), joint))
    }

    fn word(kind: Kind, option: &OptionDescriptor, stem: String, joint: &'static str) -> Self {
        let joint = (!option.value_type().is_switch() && !option.is_count()).then_some(joint);
        Self { kind, joint, alone: stem.clone(), negation: None, known: stem.len(), stem }
    }

    /// A full name in the innermost family that it starts with.
    pub(super) fn member(schema: &Schema, name: &str, is_switch: bool) -> Option<Self> {
        let (family, own) = schema.families().filter_map(|family| Some((family, own_name(family, name)?))).last()?;
        let (opening, [on, off]) = (opening(schema, family), if is_switch { signs(schema, family) } else { NO_SIGNS });
        let [stem, alone, negation] = ["", on, off].map(|sign| [&opening.head(), sign, own].concat());
        Some(Self { kind: Kind::Member, stem, joint: Some("="), alone, negation: Some(negation), known: opening.known })
    }

    pub(super) fn name(syntax: &Syntax, name: &str, is_switch: bool) -> Self {
        let [alone, negation] = match is_switch {
            true => [true, false].map(|on| syntax.spell_switch(name, on)),
            false => NO_SIGNS.map(|sign| syntax.spell(&[sign, name].concat())),
        };
        let stem = syntax.spell(name);
        Self { kind: Kind::Name, joint: Some("="), alone, negation: Some(negation), known: stem.len(), stem }
    }

    /// All that is typed before a value.
    pub(crate) fn head(&self) -> String {
        [&self.stem, self.joint.unwrap_or("")].concat()
    }

    /// The words that give the option this text, unless they would be read as something else.
    pub(super) fn with(&self, schema: &Schema, option: &OptionDescriptor, text: &[u8]) -> Option<Vec<Vec<u8>>> {
        let is_safe = match self.joint? {
            " " => !matches!(text, [b'-' | b'@', ..]),
            "" => !text.is_empty(),
            _ => true,
        };
        let holders = schema.families().filter(|it| self.kind == Kind::Member && own_name(it, option.name()).is_some());
        let is_split = holders.filter_map(|it| it.option.delimiters()).any(|it| items::join([text], it) != text);
        let words = words(&self.head(), text);
        (is_safe && !is_split && !self.is_misread(schema, &words[0])).then_some(words)
    }

    /// Whether a longer spelling, shorthand or name would take the first word, as `-undef` does from `-u`.
    pub(super) fn is_misread(&self, schema: &Schema, typed: &[u8]) -> bool {
        let word = typed.get(..self.known).filter(|_| self.stem.contains(' ')).unwrap_or(typed);
        let is_spelled = schema.plan().spellings_in(word).any(|(text, spelled)| {
            let takes_value = matches!(spelled, Spelled::Option(option) if !option.value_type().is_switch());
            text.len() > self.known && (takes_value || text.len() == word.len())
        });
        let start = word.split(|byte| b"=:".contains(byte)).next().unwrap_or(word);
        let one_dash = || start.strip_prefix(b"-").filter(|_| schema.syntax().single_dash_names != SingleDash::None);
        let name = start.strip_prefix(b"--").or_else(one_dash).filter(|_| start.len() > self.known);
        let mut names = name.into_iter().chain(name.and_then(negated));
        self.kind != Kind::Name && (is_spelled || names.any(|it| !matches!(schema.root().find(it), Found::Nothing)))
    }
}

/// What a full name is inside a family or a compound, if it is in there.
pub(crate) fn own_name<'n>(holder: &OptionDescriptor, name: &'n str) -> Option<&'n str> {
    name.strip_prefix(holder.name())?.strip_prefix('.')
}

/// The words of a form's text, with a value at the end of the last.
pub(super) fn words(head: &str, value: &[u8]) -> Vec<Vec<u8>> {
    match head.split_once(' ') {
        Some((first, second)) => vec![first.into(), [second.as_bytes(), value].concat()],
        None => vec![[head.as_bytes(), value].concat()],
    }
}
