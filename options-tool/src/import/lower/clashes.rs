//! Names that cannot be in one struct together.

use std::collections::HashMap;

use options_table::name::{MOST_IN_A_STRUCT, folded, negated};

use crate::diagnostic::{Result, quoted};
use crate::import::document::Name;
use crate::import::limits::{Budget, VALUE_SIZE};
use crate::import::model::{Field, Type};

/// Twins and sub-options count under their full names: `ets.gc-type`, `dump.folder`.
pub(super) fn check(fields: &[Field], budget: &mut Budget) -> Result<()> {
    check_count(fields)?;
    let mut names: Vec<(Name, bool)> = Vec::with_capacity(fields.len());
    for field in fields {
        names.push((field.name.clone(), field.is_switch()));
        let Type::Compound(compound) = &field.ty else { continue };
        for child in &compound.fields {
            let text = format!("{}.{}", field.name.text, child.name.text);
            budget.spend(VALUE_SIZE + text.len(), &field.name.place)?;
            names.push((Name { text, place: child.name.place.clone() }, child.is_switch()));
        }
    }
    Name::check_distinct(names.iter().map(|(name, _)| name), "option")?;

    let switches: HashMap<Vec<u8>, &Name> = names
        .iter()
        .filter(|&&(_, is_switch)| is_switch)
        .map(|(name, _)| (folded(&name.text).into_bytes(), name))
        .collect();
    for (Name { text, place }, _) in &names {
        if let Some(switch) = negated(folded(text).as_bytes()).and_then(|name| switches.get(name)) {
            let (name, other, there) = (quoted(text), quoted(&switch.text), &switch.place);
            return Err(
                place.diagnostic(format!("{name} is also how {other} at {there} is turned off; remove or rename one"))
            );
        }
    }
    Ok(())
}

pub(super) fn check_count(fields: &[Field]) -> Result<()> {
    fields.get(MOST_IN_A_STRUCT).map_or(Ok(()), |Field { name, .. }| {
        Err(name.place.diagnostic(format!(
            "with its twins, the module is over the limit of {MOST_IN_A_STRUCT} options; split it"
        )))
    })
}
