//! `lang`: a twin of the option for each language, which is unset until a user sets it.

use std::collections::{HashMap, HashSet};

use super::Lowering;
use crate::diagnostic::{Result, quoted};
use crate::import::document::{Declaration, Name};
use crate::import::identifier::Scope;
use crate::import::limits::VALUE_SIZE;
use crate::import::model::{Field, Language, Twin, Type, Variant};

impl Lowering<'_> {
    /// Puts each option's twins after it.
    pub(super) fn with_twins(
        &mut self,
        common: Vec<(&Declaration, Field)>,
        idents: &mut Scope,
    ) -> Result<(Vec<Field>, Vec<Language>)> {
        let (mut fields, mut languages) = (Vec::with_capacity(common.len()), Vec::new());
        let (mut positions, mut variants) = (HashMap::new(), Scope::of_variants());
        for (declaration, field) in common {
            let common = fields.len();
            fields.push(field);
            for language in languages_of(declaration)? {
                let twin = self.twin(&fields[common], &language, idents)?;
                let position = *positions.entry(language.text).or_insert_with_key(|name| {
                    let variant = Variant { ident: variants.claim(name), name: name.clone(), members: Vec::new() };
                    languages.push(Language { variant, twins: Vec::new() });
                    languages.len() - 1
                });
                languages[position].twins.push(Twin { own: fields.len(), common });
                fields.push(twin);
                super::clashes::check_count(&fields)?;
            }
        }
        Ok((fields, languages))
    }

    fn twin(&mut self, common: &Field, language: &Name, idents: &mut Scope) -> Result<Field> {
        let name = Name::new(format!("{}.{}", language.text, common.name.text), &language.place)?;
        let tags: usize = common.tags.iter().map(|tag| VALUE_SIZE + tag.len()).sum();
        self.budget.spend(common.possible_numbers.len() * VALUE_SIZE + tags, &name.place)?;

        let is_compound = matches!(common.ty, Type::Compound(_));
        if is_compound {
            let note =
                format!("the twin {} has sub-options, so it counts as set only while it is on", quoted(&name.text));
            self.notes.add(name.place.diagnostic(note));
        }
        Ok(Field {
            ident: idents.claim(&name.text),
            name,
            help: format!("If set, takes the place of `--{}` for the language `{}`.", common.name.text, language.text),
            ty: common.ty.clone(),
            is_optional: !is_compound,
            default: Vec::new(),
            possible_numbers: common.possible_numbers.clone(),
            tags: common.tags.clone(),
            ..*common
        })
    }
}

fn languages_of(declaration: &Declaration) -> Result<Vec<Name>> {
    let (mut languages, mut seen) = (Vec::new(), HashSet::new());
    for list in &declaration.languages {
        for language in list.list("a list of languages")? {
            if seen.insert(language.text("a language")?) {
                languages.push(Name::read(language)?);
            }
        }
    }
    Ok(languages)
}
