//! The IR as it is printed: filtered by function, under a banner, or as a diff.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use similar::TextDiff;

use super::compiler::Compiler;
use crate::passes::index::Index;
use crate::value::MethodFilter;

/// What `--filter-print-funcs` lets through of a unit.
#[derive(Clone, Copy)]
pub(super) enum Shown {
    Whole,
    Nothing,
    /// The unit holds functions, and this container is the first step towards them.
    SomeFunctions(usize),
}

pub(super) struct FunctionFilter<'a> {
    pub(super) index: &'a Index,
    pub(super) functions: &'a MethodFilter,
}

impl FunctionFilter<'_> {
    /// For a unit of this level, given what is shown of the one around it.
    pub(super) fn shown<C: Compiler>(&self, compiler: &C, unit: &C::Unit, level: usize, outer: Option<Shown>) -> Shown {
        if self.functions.is_empty() {
            return Shown::Whole;
        }
        let function_level = self.index.language.level_index(compiler.function_level());
        match (function_level.map(|functions| self.index.route(level, functions)), outer) {
            (Some(Some(&[container, ..])), _) => Shown::SomeFunctions(container),
            // The unit is part of a function.
            (Some(None), Some(function @ (Shown::Whole | Shown::Nothing))) => function,
            _ if self.functions.matches(&compiler.name(unit)) => Shown::Whole,
            _ => Shown::Nothing,
        }
    }

    /// The text of what is shown of the unit, or `None` if that is nothing.
    pub(super) fn ir<C: Compiler>(
        &self,
        compiler: &mut C,
        unit: &C::Unit,
        shown: Shown,
    ) -> io::Result<Option<Vec<u8>>> {
        let mut ir: Option<Vec<u8>> = None;
        match shown {
            Shown::Whole => compiler.print(unit, ir.insert(Vec::new()))?,
            Shown::Nothing => {}
            Shown::SomeFunctions(container) => {
                let container = &self.index.containers[container];
                for inner in compiler.units(container.declared.inner, unit) {
                    let shown = self.shown(compiler, &inner, container.inner, Some(shown));
                    if let Some(part) = self.ir(compiler, &inner, shown)? {
                        ir.get_or_insert_default().extend(part);
                    }
                }
            }
        }
        Ok(ir)
    }
}

/// It is one write, so that the dumps of threads stay whole.
pub(super) fn write(out: &mut dyn Write, comment_mark: &str, title: impl Display, ir: &[u8]) -> io::Result<()> {
    let banner = format!("{} *** IR Dump {title} ***\n", comment_mark.trim_end());
    let line_end: &[u8] = if ir.last().is_some_and(|&last| last != b'\n') { b"\n" } else { b"" };
    out.write_all(&[banner.trim_start().as_bytes(), ir, line_end].concat())
}

/// A unified diff.
pub(super) fn diff(before: &[u8], after: &[u8]) -> Vec<u8> {
    /// After this long the diff is still right, but may not be the shortest.
    const PATIENCE: Duration = Duration::from_secs(1);
    let [before, after] = [before, after].map(String::from_utf8_lossy);
    TextDiff::configure().timeout(PATIENCE).diff_lines(&*before, &*after).unified_diff().to_string().into_bytes()
}
