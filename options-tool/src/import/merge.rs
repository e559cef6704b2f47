//! Merges plug-in files into their module, by option name.

use std::collections::HashMap;

use super::document::{Declaration, Document, read_description};
use super::place::Notes;
use super::yaml::Node;
use crate::diagnostic::{Result, quoted};

pub(super) fn plugins(module: &mut Document, plugins: Vec<Document>, notes: &mut Notes) -> Result<()> {
    let mut positions: HashMap<String, usize> =
        module.options.iter().map(|option| option.name.text.clone()).zip(0..).collect();
    for plugin in plugins {
        if let Some(name) = plugin.module_name.filter(|name| Some(name) != module.module_name.as_ref()) {
            notes.add(name.diagnostic("this file has a module of its own, but is merged into the first file's"));
        }
        for added in plugin.options {
            let position = *positions.entry(added.name.text.clone()).or_insert(module.options.len());
            match module.options.get_mut(position) {
                Some(first) => option(first, added, notes)?,
                None => module.options.push(added),
            }
        }
        module.events.extend(plugin.events);
        module.tags.extend(plugin.tags);
    }
    Ok(())
}

fn option(first: &mut Declaration, added: Declaration, notes: &mut Notes) -> Result<()> {
    // No `..`: a new key must be given its rule here.
    #[rustfmt::skip]
    let Declaration {
        name, ty, description, target_defaults, range, recommended, delimiter, tags, deprecated, sub_options,
        defaults, possible_values, languages,
    } = added;
    let differs = |key: &str| format!("the `{key}` of {} is not the one at {}", quoted(&name.text), first.name.place);

    if let Some(ty) = ty.filter(|ty| Some(ty) != first.ty.as_ref()) {
        return Err(ty.diagnostic(format!("{}; a plug-in must agree with its module", differs("type"))));
    }
    if let Some(description) = description
        && read_description(Some(&description))? != read_description(first.description.as_ref())?
    {
        return Err(description.diagnostic(format!("{}; a plug-in must agree with its module", differs("description"))));
    }
    let kept_from_the_first: [(&str, Option<&Node>, Option<Node>); 7] = [
        ("default_target_specific", first.target_defaults.as_ref(), target_defaults),
        ("range", first.range.as_ref(), range),
        ("recommended_values", first.recommended.as_ref(), recommended),
        ("delimiter", first.delimiter.as_ref(), delimiter),
        ("tags", first.tags.as_ref(), tags),
        ("deprecated", first.deprecated.as_ref(), deprecated),
        ("sub_options", first.sub_options.as_ref().map(|kept| &kept.written), sub_options.map(|added| added.written)),
    ];
    for (key, kept, added) in kept_from_the_first {
        if let Some(ignored) = added.filter(|added| Some(added) != kept) {
            notes.add(ignored.diagnostic(format!("{}, and is ignored", differs(key))));
        }
    }
    first.defaults.extend(defaults);
    first.possible_values.extend(possible_values);
    first.languages.extend(languages);
    Ok(())
}
