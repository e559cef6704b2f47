//! The options that hand their text on to others: families, ordered lists and takers of unknown options.

use super::names::{Context, Lookup, split_name};
use super::{Given, Reader, Request, Target};
use crate::items::{Delimiters, split_once};
use crate::schema::built_in::{Access, BuiltIn};
use crate::settings::{FormProblem, Problem};
use crate::table::{Found, OptionRef};
use crate::value::Shape;

impl Reader<'_> {
    /// The value of a family or a list, or what follows the colon of a compound.
    pub(super) fn hand_on(&mut self, holder: &OptionRef, text: &[u8]) {
        match (holder.value_type().shape, holder.delimiters()) {
            (Shape::Ordered, _) => self.entry(holder, text),
            (Shape::Compound, _) => self.items(text, Some(holder), Delimiters::COMMA),
            (_, Some(delimiters)) => self.items(text, Some(holder), delimiters),
            (_, None) => self.member(holder, text),
        }
    }

    /// `name`, `no-name`, `name=value`, `+name`, `-name` or `help`.
    pub(super) fn member(&mut self, family: &OptionRef, text: &[u8]) {
        let context = Context { holder: Some(family.id()), ..Context::ITEM };
        let (sign, unsigned) = text.split_at(usize::from(matches!(text, [b'+' | b'-', ..])));
        let (name, rest) = split_name(unsigned);
        let lookup = self.look_up(name, context.holder);
        let is_unknown = match lookup {
            Lookup::Plain(Target::Option(option)) => option.attributes.takes_unknown,
            _ => matches!(lookup, Lookup::Failed(Found::Nothing)),
        };
        if is_unknown && text == BuiltIn::Help.name().as_bytes() && self.access == Access::Process {
            self.requests.print = Some(Request::Help { topic: self.schema.describe(family.id()).name().into() });
        } else if is_unknown && self.take_unknown(text, context.holder, "", name) {
        } else if sign.is_empty() {
            self.looked_up(lookup, text, rest, &context);
        } else {
            self.head.extend_from_slice(if self.head.is_empty() { b"" } else { sign });
            self.signed(sign == b"+", lookup, unsigned, rest, &context);
        }
    }

    /// An item of an ordered list that is given by the list's own name: `variant=value`, or `variant`.
    fn entry(&mut self, list: &OptionRef, text: &[u8]) {
        let (name, given) = split_once(text, b'=').map_or((text, Given::Nothing), |(name, it)| (name, Given::Item(it)));
        match self.schema.root().inside(list.id()).and_then(|variants| variants.variant(name)) {
            Some(variant) => self.give(Target::Option(variant), given),
            None => self.report(Problem::Form(FormProblem::UnknownEntry { list: list.id(), name: name.into() })),
        }
    }

    /// Gives an unknown option, as it was written, to what takes those. Returns whether anything does.
    pub(super) fn take_unknown(
        &mut self,
        written: &[u8],
        holder: Option<u32>,
        lead: &'static str,
        name: &[u8],
    ) -> bool {
        let Some(taker) = self.plan.taker(holder).filter(|taker| self.may_set(taker)) else { return false };
        self.report(Problem::Form(FormProblem::TakenAsUnknown { lead, name: name.into(), holder }));
        self.give(Target::Option(taker), Given::Item(written));
        true
    }
}
