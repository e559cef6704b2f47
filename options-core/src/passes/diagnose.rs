//! The wording of every mistake in a pipeline, apart from those in parameters.

use super::descriptor::PassDescriptor;
use super::index::{Index, Leaf};
use super::limits::{DEEPEST, DEEPEST_IN_PARAMETERS, MOST_BYTES, MOST_ELEMENTS, MOST_EXPANDED_BYTES};
use super::parameters::Values;
use super::scanner::{Scanner, Word};
use crate::error::{Error, Mistake, MistakeKind};
use crate::name;
use crate::text::{clipped, quoted};

/// For what follows an element and cannot, in the list that starts at `opening`.
pub(super) fn punctuation(next: Word<'_>, opening: Option<Word<'_>>) -> Mistake {
    match (next.text, opening) {
        ("", Some(opening)) => opening.mistake(MistakeKind::Syntax, "this `(` is never closed"),
        (")", _) => next.mistake(MistakeKind::Syntax, "this `)` closes nothing"),
        _ => next.mistake(MistakeKind::Syntax, "a `,` is missing after `)`"),
    }
}

/// For a word without parentheses that means nothing where it stands.
pub(super) fn leaf(index: &Index, word: Word<'_>, level: usize) -> Mistake {
    if word.text.is_empty() {
        return word.mistake(MistakeKind::Syntax, "the name of a pass is missing here");
    }
    let inner_first = index.levels().skip(level).chain(index.levels().take(level).rev());
    let mut elsewhere = inner_first.filter_map(|home| index.leaf(word.text, home));
    if let Some(Leaf { id, .. }) = elsewhere.next() {
        let descriptor = &index.passes[id];
        let what = format!("{} is {} {}", quoted(descriptor.name()), a(descriptor.level), descriptor.kind.noun());
        return misplaced(index, word, &what, word.text, level, index.level_of(descriptor));
    }
    if index.level_of_container(word).is_some() {
        return word
            .mistake(MistakeKind::Syntax, format!("{} needs passes in parentheses", quoted(word.text)))
            .with_help(format!("write {}", quoted(format!("{}(...)", word.text))));
    }
    if index.named(word.text).next().is_some() {
        let forms = ["require", "invalidate"].map(|verb| format!("{verb}<{}>", word.text));
        return word
            .mistake(MistakeKind::UnknownPass, format!("{} is an analysis, not a pass", quoted(word.text)))
            .with_suggestions(forms.into());
    }
    unclosed_bracket(word).or_else(|| unknown_analysis(index, word)).unwrap_or_else(|| unknown_pass(index, word))
}

fn unclosed_bracket(word: Word<'_>) -> Option<Mistake> {
    let bracket = word.text.find('<').filter(|_| !word.text.ends_with('>'))?;
    if let Some(closing) = word.text.rfind('>').filter(|&closing| closing > bracket) {
        let rest = word.part(closing + 1..word.text.len());
        return Some(rest.mistake(MistakeKind::Syntax, format!("unexpected {} after `>`", quoted(rest.text))));
    }
    let mistake = word.part(bracket..bracket + 1).mistake(MistakeKind::Syntax, "this `<` is never closed");
    let is_closed_later = word.source[word.end()..].split('<').next().is_some_and(|rest| rest.contains('>'));
    Some(if is_closed_later {
        mistake.with_help("`;` separates parameters, and they cannot hold `,`, `(` or `)`")
    } else {
        mistake
    })
}

fn unknown_analysis(index: &Index, word: Word<'_>) -> Option<Mistake> {
    let analysis = word.parameters_of("require").or_else(|| word.parameters_of("invalidate"))?;
    if analysis.text.is_empty() {
        let message = format!("{} needs the name of an analysis between `<` and `>`", quoted(word.stem()));
        return Some(word.mistake(MistakeKind::Syntax, message));
    }
    let message = match index.named(analysis.text).min_by_key(|&(id, _)| id) {
        Some((_, pass)) => {
            format!("{} is {}, not an analysis", quoted(analysis.text), a(pass.kind.noun()))
        }
        None => format!("unknown analysis {}", quoted(analysis.text)),
    };
    let analyses = index.passes.iter().filter(|known| known.kind.is_analysis());
    let suggestions = name::suggest(analysis.text.as_bytes(), analyses.map(|known| known.name()));
    Some(analysis.mistake(MistakeKind::UnknownPass, message).with_suggestions(suggestions))
}

fn unknown_pass(index: &Index, word: Word<'_>) -> Mistake {
    let stem = word.stem();
    let passes = || index.passes.iter().filter(|known| !known.kind.is_analysis());
    let has_stem = |name: &str| name.strip_prefix(stem).is_some_and(|rest| rest.starts_with('<'));
    let is_family = passes().any(|known| has_stem(known.name()));
    if !is_family && passes().any(|known| known.name() == stem) {
        return no_parameters(word);
    }
    // `print<loops>` and `default<O2>` are whole names; in `gvn<pre>` only the stem is one.
    let mut suggestions = name::suggest(word.text.as_bytes(), passes().map(|known| known.name()));
    if suggestions.is_empty() {
        suggestions = name::suggest(stem.as_bytes(), passes().map(|known| known.name()));
    }
    let unknown = if is_family || stem.is_empty() { word } else { word.part(0..stem.len()) };
    let mistake = unknown.mistake(MistakeKind::UnknownPass, format!("unknown pass {}", quoted(unknown.text)));
    if stem.trim_ascii().contains([' ', '\t', '\n', ';']) {
        return mistake.with_help("`,` separates passes");
    }
    mistake.with_suggestions(suggestions)
}

fn no_parameters(word: Word<'_>) -> Mistake {
    let stem = word.stem();
    word.part(stem.len()..word.text.len())
        .mistake(MistakeKind::UnexpectedValue, format!("{} takes no parameters", quoted(stem)))
}

/// For a word with parentheses that means nothing where it stands.
pub(super) fn container(index: &Index, word: Word<'_>, level: usize) -> Mistake {
    let stem = word.part(0..word.stem().len());
    if word.text.is_empty() {
        return word.mistake(MistakeKind::Syntax, "the name of a container is missing before `(`");
    } else if let Some(mistake) = unclosed_bracket(word) {
        return mistake;
    }
    if let Some(home) = index.level_of_container(word) {
        let what = format!("{} belongs in {} pipeline", quoted(word.text), a(index.level_name(home)));
        return misplaced(index, word, &what, &format!("{}(...)", word.text), level, home);
    } else if index.level_of_container(stem).is_some() {
        return no_parameters(word);
    } else if index.level_of_leaf(word.text).is_some() {
        return word
            .mistake(MistakeKind::Syntax, format!("{} is no container, so it cannot hold passes", quoted(word.text)));
    }
    let containers = index.containers.iter().map(|container| container.declared.name);
    let names = containers.chain(index.levels().map(|level| index.level_name(level)));
    stem.mistake(MistakeKind::UnknownPass, format!("unknown container {}", quoted(stem.text)))
        .with_suggestions(name::suggest(stem.text.as_bytes(), names))
}

/// Points to the level, if there is one, on which the container takes these parameters.
pub(super) fn container_parameters(index: &Index, word: Word<'_>, error: Error) -> Error {
    let accepts = |&level: &usize| {
        let Some((id, parameters)) = index.container(word, level) else { return false };
        index.containers[id].declared.parameters().is_some_and(|schema| Values::read(schema, "", parameters).is_ok())
    };
    let Some(home) = index.levels().find(accepts) else { return error };
    let help = format!("{} can stand only in {} pipeline", quoted(word.text), a(index.level_name(home)));
    error.map(|mistake| mistake.with_help(&help))
}

fn misplaced(index: &Index, word: Word<'_>, what: &str, written: &str, level: usize, home: usize) -> Mistake {
    let message = format!("{what}, but this is {} pipeline", a(index.level_name(level)));
    let mistake = word.mistake(MistakeKind::MisplacedPass, message);
    let Some(route) = index.route(level, home) else {
        return mistake.with_help(format!("move it out, to {} pipeline", a(index.level_name(home))));
    };
    let openings: String =
        route.iter().flat_map(|&container| [index.containers[container].declared.name, "("]).collect();
    mistake.with_help(format!("write `{openings}{}{}`", clipped(written.as_bytes()), ")".repeat(route.len())))
}

/// For a mistake on a level that no parentheses show.
pub(super) fn with_inferred_level(mistake: Mistake, word: Word<'_>) -> Mistake {
    if mistake.kind() != MistakeKind::MisplacedPass {
        return mistake;
    }
    let first = quoted(Scanner::new(word.source).word().stem());
    mistake.with_note(format!("the first name, {first}, sets the level of the whole text"))
}

pub(super) fn unmet_need(word: Word<'_>, needed: &str, around: Option<&str>) -> Mistake {
    let instead = around.map(|around| format!(", and is in `{around}(...)`")).unwrap_or_default();
    word.mistake(
        MistakeKind::MisplacedPass,
        format!("{} needs `{needed}(...)` around it{instead}", quoted(word.stem())),
    )
}

pub(super) fn undefined_alias(word: Word<'_>) -> Mistake {
    word.mistake(MistakeKind::UnknownPass, format!("the alias {} has no definition", quoted(word.text)))
}

pub(super) fn unexpanded_alias(alias: &str) -> Mistake {
    let message = format!("the alias {} must be expanded before it can run", quoted(alias));
    Mistake::new(MistakeKind::UnknownPass, message).with_text(alias)
}

pub(super) fn flag_names_no_pass(index: &Index, option: &str, typed: &str) -> Mistake {
    let passes = index.passes.iter().filter(|known| !known.kind.is_analysis());
    Mistake::new(MistakeKind::UnknownPass, format!("`--{option}` names {}, which is no pass", quoted(typed)))
        .with_option(option)
        .with_text(typed)
        .with_suggestions(name::suggest(typed.as_bytes(), passes.map(PassDescriptor::name)))
}

pub(super) fn disables_required_pass(name: &str) -> Mistake {
    Mistake::new(MistakeKind::InvalidValue, format!("`--disable-pass` names {}, which is required", quoted(name)))
        .with_option("disable-pass")
        .with_text(name)
}

pub(super) fn recursive_alias(word: Word<'_>) -> Mistake {
    word.mistake(MistakeKind::Limit, format!("the alias {} is part of its own definition", quoted(word.text)))
}

/// Names the alias, if any, whose text the caret is in.
pub(super) fn in_definition(error: Error, alias: Option<&str>) -> Error {
    let Some(alias) = alias else { return error };
    error.map(|mistake| mistake.with_note(format!("in the definition of {}", quoted(alias))))
}

pub(super) fn alias_analysis<'a>(
    index: &Index,
    word: Word<'_>,
    known: impl Iterator<Item = &'a PassDescriptor>,
) -> Mistake {
    let typed = quoted(word.text);
    let message = match index.named(word.text).next() {
        _ if word.text == "default" => format!("{typed} must be the whole list"),
        Some(_) => format!("{typed} is no alias analysis"),
        None => format!("unknown alias analysis {typed}"),
    };
    let suggestions = name::suggest(word.text.as_bytes(), known.map(PassDescriptor::name));
    word.mistake(MistakeKind::UnknownPass, message).with_suggestions(suggestions)
}

pub(super) fn expands_too_far(word: Word<'_>) -> Mistake {
    word.mistake(MistakeKind::Limit, format!("aliases can expand to at most {} MiB in all", MOST_EXPANDED_BYTES >> 20))
}

pub(super) fn too_long() -> Error {
    Mistake::new(MistakeKind::Limit, format!("a pipeline can be at most {} MiB long", MOST_BYTES >> 20)).into()
}

pub(super) fn prints_too_long() -> Error {
    too_long().map(|mistake| mistake.with_note("this one is longer with its containers and parameters written out"))
}

pub(super) fn too_many_elements(word: Word<'_>) -> Mistake {
    word.mistake(MistakeKind::Limit, format!("a pipeline can have at most {MOST_ELEMENTS} passes and containers"))
}

pub(super) fn too_deep(word: Word<'_>) -> Mistake {
    word.mistake(MistakeKind::Limit, format!("a pipeline can be nested only {DEEPEST} deep"))
}

pub(super) fn too_deep_in_parameters() -> Error {
    let message = format!("pipelines can be nested only {DEEPEST_IN_PARAMETERS} deep in parameters");
    Mistake::new(MistakeKind::Limit, message).into()
}

fn a(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" })
}
