//! `@PATH`.

use std::path::PathBuf;

use super::{Reader, quoting};
use crate::error::{Mistake, MistakeKind};
use crate::resolve::Mark;
use crate::schema::built_in::Access;
use crate::syntax::Quoting;
use crate::value::OptionValue;

impl Reader<'_> {
    pub(super) fn expands_response_files(&self) -> bool {
        self.access >= Access::Files && self.engine.schema.response_files().is_some()
    }

    /// The file's words stand where it was named, and belong to that layer.
    #[inline(never)]
    pub(super) fn response_file(&mut self, path: &[u8], mark: Mark) {
        let quoting = self.rare().files.quoting.or(self.engine.schema.response_files()).unwrap_or(Quoting::HOST);
        let path = PathBuf::__from_bytes(path).unwrap_or_else(|_| String::from_utf8_lossy(path).into_owned().into());
        self.with_file(&path, true, mark, |reader, mut file| {
            let text = file.text.clone();
            for (word, span) in quoting::split(&text, quoting) {
                let mark = reader.mark_span(&mut file, span);
                match word {
                    Some(word) => reader.word(word.as_bytes(), mark),
                    None => {
                        reader.forget_pending();
                        reader.engine.report(mark, &|_| Mistake::new(MistakeKind::Syntax, "this quote is never closed"))
                    }
                }
            }
        });
    }

    /// Chooses a quoting other than the declared one.
    pub(crate) fn quote_response_files(&mut self, quoting: Quoting) {
        self.rare().files.quoting = Some(quoting);
    }
}
