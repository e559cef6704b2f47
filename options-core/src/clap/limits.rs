//! The declarations that clap would read differently, and that are therefore refused.

use super::flags::{can_spell, is_one_flag};
use crate::error::{Error, Mistake, MistakeKind, Mistakes};
use crate::schema::Schema;
use crate::syntax::Syntax;

pub(super) fn check(schema: &Schema) -> Result<(), Error> {
    let mut mistakes = Mistakes::default();
    let mut refuse = |what: String, help: &str| {
        let message = format!("clap cannot read {what}, which `{}` declares", schema.table().declaring_type);
        mistakes.add(|| Mistake::new(MistakeKind::Unwritable, message).with_help(help));
    };
    if *schema.syntax() != Syntax::GNU {
        refuse(format!("the syntax `{}`", schema.syntax().name()), "use the syntax `gnu`, or parse without clap");
    }
    if schema.response_files().is_some() {
        refuse("`response_files`".to_owned(), "remove the key, and expand `@PATH` before clap sees the arguments");
    }
    for word in schema.shorthands().iter().map(|shorthand| shorthand.word()).filter(|word| !is_one_flag(schema, word)) {
        refuse(format!("the shorthand `{word}`"), "write it as an `-x` or a `--word` that no option has");
    }
    for option in schema.declarations() {
        let name = option.name();
        for spelling in option.spellings().iter().filter(|spelling| !can_spell(schema, option, spelling)) {
            refuse(format!("the spelling `{spelling}` of `{name}`"), "use `short` or `alias`");
        }
        if option.takes_unknown() && option.family().is_none() {
            refuse(format!("unknown options for `{name}`"), "move it into a family, or use `remainder`");
        }
        match option.short() {
            Some(short) if option.bare().is_some() => refuse(
                format!("`-{short}` both with a joined value and alone, for `{name}`"),
                "remove either `bare` or `short`",
            ),
            Some(short) if option.is_count() && has_digit_flag(schema) => refuse(
                format!("a number after `-{short}` beside a short flag that is a digit, for `{name}`"),
                "give the other option a letter",
            ),
            _ => {}
        }
    }
    mistakes.into_result()
}

pub(super) fn has_digit_flag(schema: &Schema) -> bool {
    let is_spelled = |digit: u8| schema.plan().spellings_in(&[b'-', digit]).next().is_some();
    (b'0'..=b'9').any(|digit| schema.plan().short(digit.into()).is_some() || is_spelled(digit))
}
