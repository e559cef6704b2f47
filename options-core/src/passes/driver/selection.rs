//! The passes that the driver's flags name.

use std::collections::BTreeSet;

use super::options::DriverOptions;
use crate::error::{Error, Mistakes};
use crate::passes::descriptor::PassKind;
use crate::passes::diagnose;
use crate::passes::element::Element;
use crate::passes::parse::parse_at;
use crate::passes::pipeline::Pipeline;
use crate::passes::tree::ElementKind;

/// Passes, by their ids.
pub(super) struct Selection {
    pub(super) print_before: BTreeSet<usize>,
    pub(super) print_after: BTreeSet<usize>,
    pub(super) disabled: BTreeSet<usize>,
}

impl Selection {
    pub(super) fn new<P>(pipeline: &Pipeline<P>, options: &DriverOptions) -> Result<Self, Error> {
        let (index, mut mistakes) = (&*pipeline.passes().index, Mistakes::default());
        if let Some(alias) = pipeline.first_alias() {
            mistakes.add(|| diagnose::unexpanded_alias(alias));
        }
        let mut select = |option: &str, names: &[String]| {
            let (mut ids, mut seen) = (BTreeSet::new(), BTreeSet::new());
            for name in names.iter().filter(|name| seen.insert(*name)) {
                match passes_named(pipeline, name) {
                    Ok(Some(named)) => ids.extend(named),
                    Ok(None) => mistakes.add(|| diagnose::flag_names_no_pass(index, option, name)),
                    Err(error) => mistakes.append(error.map(|mistake| mistake.with_option(option)).into_mistakes()),
                }
            }
            ids
        };
        let selection = Self {
            print_before: select("print-before", &options.print_before),
            print_after: select("print-after", &options.print_after),
            disabled: select("disable-pass", &options.disable_pass),
        };
        for name in &options.disable_pass {
            let passes = index.named(name).map(|(_, pass)| pass).filter(|pass| !pass.kind.is_analysis());
            if passes.map(|pass| pass.is_required).min() == Some(true) {
                mistakes.add(|| diagnose::disables_required_pass(name));
            }
        }
        mistakes.into_result().map(|()| selection)
    }
}

/// The passes with this name and those in the aliases with this name, or `None` if there is no such name.
///
/// An alias leaves no trace in canonical text, so it selects its passes wherever they run.
fn passes_named<P>(pipeline: &Pipeline<P>, name: &str) -> Result<Option<BTreeSet<usize>>, Error> {
    let passes = pipeline.passes();
    let mut found: Option<BTreeSet<usize>> = None;
    for level in passes.index.levels() {
        let Some(leaf) = passes.index.leaf(name, level) else { continue };
        let descriptor = &passes.index.passes[leaf.id];
        let is_bare_name = descriptor.name() == name;
        match descriptor.kind {
            PassKind::Pass if is_bare_name => found.get_or_insert_default().extend([leaf.id]),
            PassKind::Alias if is_bare_name && descriptor.definition.is_none() => {
                found.get_or_insert_default().extend(replacements(pipeline, leaf.id, None));
            }
            PassKind::Alias => {
                let ids = found.get_or_insert_default();
                for element in Pipeline::new(passes, parse_at(passes, name, level)?).elements().descendants() {
                    match element.kind() {
                        ElementKind::Pass => ids.extend([element.id()]),
                        ElementKind::Alias => ids.extend(replacements(pipeline, element.id(), Some(&element))),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }
    Ok(found)
}

/// The passes that `expand` put in the place of an alias: with any parameters, or with those of `like`.
fn replacements<P>(pipeline: &Pipeline<P>, alias: usize, like: Option<&Element<'_, P>>) -> Vec<usize> {
    let passes = pipeline.passes();
    let level = passes.index.level_of(&passes.index.passes[alias]);
    let has_parameters_of = |word: &str, like: &Element<'_, P>| {
        parse_at(passes, word, level).is_ok_and(|parsed| {
            Pipeline::new(passes, parsed).elements().descendants().last().is_some_and(|own| own.word() == like.word())
        })
    };
    let matching = pipeline.replacements().iter().filter(|(word, _)| {
        passes.index.leaf(word, level).is_some_and(|leaf| leaf.id == alias)
            && like.is_none_or(|like| has_parameters_of(word, like))
    });
    matching.flat_map(|(_, ids)| ids.iter().copied()).collect()
}
