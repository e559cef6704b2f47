//! Why a name means nothing where it stands.

use super::index::{Entry, Index, Leaf};
use super::parameters::Values;
use super::scanner::Word;
use crate::error::{Error, Mistake, MistakeKind};
use crate::name;
use crate::text::{clipped, quoted};

/// For a word without parentheses.
#[cold]
pub(super) fn leaf(index: &Index, word: Word<'_>, level: usize) -> Mistake {
    if word.text.is_empty() {
        return word.mistake(MistakeKind::Syntax, "the name of a pass is missing here");
    }
    let inner_first = index.levels().skip(level).chain(index.levels().take(level).rev());
    let mut elsewhere = inner_first.filter_map(|home| index.leaf(word.text, home));
    if let Some(Leaf { id, .. }) = elsewhere.next() {
        let Entry { descriptor, level: home, .. } = &index.entries[id];
        let what = format!("{} is {} {}", quoted(descriptor.name()), a(descriptor.level), descriptor.kind.noun());
        return misplaced(index, word, &what, word.text, level, *home);
    }
    if index.level_of_nest(word).is_some() {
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
    let message = match index.named(analysis.text).next() {
        Some((_, entry)) => {
            format!("{} is {}, not an analysis", quoted(analysis.text), a(entry.descriptor.kind.noun()))
        }
        None => format!("unknown analysis {}", quoted(analysis.text)),
    };
    let analyses = index.entries.iter().map(|entry| &entry.descriptor).filter(|known| known.kind.is_analysis());
    let suggestions = name::suggest(analysis.text.as_bytes(), analyses.map(|known| known.name()));
    Some(analysis.mistake(MistakeKind::UnknownPass, message).with_suggestions(suggestions))
}

fn unknown_pass(index: &Index, word: Word<'_>) -> Mistake {
    let stem = word.stem();
    let passes = || index.entries.iter().map(|entry| &entry.descriptor).filter(|known| !known.kind.is_analysis());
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

/// For a word with parentheses.
#[cold]
pub(super) fn container(index: &Index, word: Word<'_>, level: usize) -> Mistake {
    let stem = word.part(0..word.stem().len());
    if word.text.is_empty() {
        return word.mistake(MistakeKind::Syntax, "the name of a container is missing before `(`");
    } else if let Some(mistake) = unclosed_bracket(word) {
        return mistake;
    }
    if let Some(home) = index.level_of_nest(word) {
        let what = format!("{} belongs in {} pipeline", quoted(word.text), a(index.level_name(home)));
        return misplaced(index, word, &what, &format!("{}(...)", word.text), level, home);
    } else if index.level_of_nest(stem).is_some() {
        return no_parameters(word);
    } else if index.level_of_leaf(word.text).is_some() {
        return word
            .mistake(MistakeKind::Syntax, format!("{} is no container, so it cannot hold passes", quoted(word.text)));
    }
    let containers = index.nests.iter().map(|nest| nest.container.name);
    let names = containers.chain(index.levels().map(|level| index.level_name(level)));
    stem.mistake(MistakeKind::UnknownPass, format!("unknown container {}", quoted(stem.text)))
        .with_suggestions(name::suggest(stem.text.as_bytes(), names))
}

/// Points to the level, if there is one, on which the container takes these parameters.
#[cold]
pub(super) fn container_parameters(index: &Index, word: Word<'_>, error: Error) -> Error {
    let accepts = |&level: &usize| {
        let Some((id, parameters)) = index.nest(word, level) else { return false };
        index.nests[id].container.parameters().is_some_and(|schema| Values::read(schema, "", parameters).is_ok())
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
    let openings: String = route.iter().flat_map(|&nest| [index.nests[nest].container.name, "("]).collect();
    mistake.with_help(format!("write `{openings}{}{}`", clipped(written.as_bytes()), ")".repeat(route.len())))
}

#[cold]
pub(super) fn unmet_need(word: Word<'_>, needed: &str, around: Option<&str>) -> Mistake {
    let instead = around.map(|around| format!(", and is in `{around}(...)`")).unwrap_or_default();
    word.mistake(
        MistakeKind::MisplacedPass,
        format!("{} needs `{needed}(...)` around it{instead}", quoted(word.stem())),
    )
}

#[cold]
pub(super) fn undefined_alias(word: Word<'_>) -> Mistake {
    word.mistake(MistakeKind::UnknownPass, format!("the alias {} has no definition", quoted(word.text)))
}

fn a(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" })
}
