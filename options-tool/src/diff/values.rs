//! Changes to what one option takes, and to what it makes of it.

use serde_json::Value;

use super::comparison::Comparison;
use super::description::Declaration;
use super::value_type::{Range, Type};
use crate::diagnostic::quoted;

impl<'d> Comparison<'d> {
    pub(super) fn values(&mut self, old: &'d Declaration, new: &'d Declaration) {
        if old.type_name != new.type_name {
            let what = format!("changed its type from {} to {}", quoted(&old.type_name), quoted(&new.type_name));
            self.report(!reads_alike(old, new), &new.name, what);
        }
        self.range(old, new);
        self.possible_values(old, new);
        self.choices(old, new);
        for (key, was, is) in [("default", &old.default, &new.default), ("bare", &old.bare, &new.bare)] {
            let (was, is) = old.text.get(key).zip(new.text.get(key)).unwrap_or((was, is));
            if self.translate(was, new) != *is {
                self.report(true, &new.name, format!("changed its {key} value from {} to {}", shown(was), shown(is)));
            }
        }
        if old.delimiter != new.delimiter {
            let [was, is] = [old, new].map(|it| it.delimiter.map_or("none".to_owned(), |c| quoted(&c.to_string())));
            self.report(true, &new.name, format!("changed its delimiter from {was} to {is}"));
        }
        if old.list.as_ref().map(|list| self.successor(list).map_or(list, |it| &it.name)) != new.list.as_ref() {
            self.report(true, &new.name, "moved into or out of an ordered list");
        }
        self.marks(old, new);
    }

    fn range(&mut self, old: &Declaration, new: &Declaration) {
        let (was, is) = (Range::of(old), Range::of(new));
        let keeps_all = match &*old.possible_values {
            [] => is.covers(was),
            values => values.iter().all(|value| is.admits(value)),
        };
        if was != is && (!keeps_all || old.range != new.range) {
            let verb = if keeps_all { "changed" } else { "narrowed" };
            self.report(!keeps_all, &new.name, format!("{verb} its range from `{was}` to `{is}`"));
        }
    }

    fn possible_values(&mut self, old: &Declaration, new: &'d Declaration) {
        let name = &new.name;
        match (&*old.possible_values, &*new.possible_values) {
            ([], []) => {}
            ([], is) => self.report(true, name, format!("now takes only {}", shown(&is.into()))),
            (_, []) => self.report(false, name, "is no longer limited to a list of values"),
            (was, is) => {
                let kept: Vec<Value> = was.iter().map(|value| self.translate(value, new)).collect();
                for (was, now) in was.iter().zip(&kept) {
                    if !is.contains(now) {
                        self.report(true, name, format!("lost the choice {}", shown(was)));
                    } else if was != now {
                        self.report(false, name, format!("renamed the choice {} to {}", shown(was), shown(now)));
                    }
                }
                for gained in is.iter().filter(|value| !kept.contains(value)) {
                    self.report(false, name, format!("gained the choice {}", shown(gained)));
                }
            }
        }
    }

    fn choices(&mut self, old: &Declaration, new: &'d Declaration) {
        for word in old.possible_values.iter().filter_map(Value::as_str) {
            let (was, subject) = (old.choices.iter().find(|it| it.name == word), format!("{}={word}", new.name));
            let is = self.choice(new, word);
            if is.is_none() && !new.possible_values.contains(&word.into()) {
                continue;
            }
            for lost in was.iter().flat_map(|choice| choice.names().skip(1)) {
                if self.choice(new, lost).zip(is).is_none_or(|(found, is)| found.name != is.name) {
                    self.report(true, &subject, format!("lost the name {}", quoted(lost)));
                }
            }
            let Some(is) = is else { continue };
            if is.experimental && !old.experimental && !was.is_some_and(|was| was.experimental) {
                self.report(true, &subject, "is now `experimental`");
            }
            if let (None, Some(note)) = (was.and_then(|was| was.deprecated.as_ref()), &is.deprecated) {
                self.report(false, &subject, format!("is now deprecated: {note}"));
            }
        }
    }

    fn marks(&mut self, old: &Declaration, new: &Declaration) {
        let both = |mark: fn(&Declaration) -> bool| Some((mark(old), mark(new)));
        // Each key, its two values if both versions give one, and whether it breaks to gain it and to lose it.
        let marks = [
            ("experimental", both(|it| it.experimental), true, false),
            ("required", old.required.zip(new.required), true, false),
            ("validate", old.validated.zip(new.validated), true, false),
            ("output", both(|it| it.output), true, false),
            ("per_function", both(|it| it.per_function), false, true),
            ("hyphen_values", old.hyphen_values.zip(new.hyphen_values), false, true),
            ("bare_word", old.bare_word.zip(new.bare_word), false, true),
            ("unknown", both(|it| it.unknown), false, true),
            ("count", both(|it| it.count), true, true),
            ("trailing", both(|it| it.trailing), true, true),
            ("ordered", both(|it| it.ordered), true, true),
            ("replaces", both(|it| it.replaces), true, true),
            ("relative_to_file", both(|it| it.relative_to_file), true, true),
            ("untracked", both(|it| !it.tracked), false, false),
        ];
        for (key, values, breaks_if_gained, breaks_if_lost) in marks {
            match values {
                Some((false, true)) => self.report(breaks_if_gained, &new.name, format!("now has `{key}`")),
                Some((true, false)) => self.report(breaks_if_lost, &new.name, format!("no longer has `{key}`")),
                _ => {}
            }
        }
        if let (None, Some(note)) = (&old.deprecated, &new.deprecated) {
            self.report(false, &new.name, format!("is now deprecated: {note}"));
        }
    }
}

/// Whether the new type reads what the old one did, ranges and choices apart.
fn reads_alike(old: &Declaration, new: &Declaration) -> bool {
    let (was, is) = (Type::of(old), Type::of(new));
    let is_listed = |option: &Declaration| option.possible_values.first().is_some_and(Value::is_string);
    let keeps_negation = !was.is_optional || is.is_optional;
    let keeps_zero = !is.excludes_zero() || was.excludes_zero() || !Range::of(old).admits(&0.into());
    let keeps_items = was.item == is.item
        || was.bounds().is_some() && is.bounds().is_some() && keeps_zero
        || was.is_text() && is.is_text()
        || (was.is_text() || was.is_os_text()) && is.is_os_text()
        || is_listed(old) && is_listed(new)
        || old.ordered && new.ordered
        || matches!((was.item, is.item), ("f32", "f64") | ("bool", "Compound"));
    was.container == is.container && keeps_negation && keeps_items
}

pub(super) fn shown(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::String(text) if !text.is_empty() => quoted(text),
        _ => quoted(&value.to_string()),
    }
}
