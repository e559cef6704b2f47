//! The options of one function.

use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering};

use once_cell::race::OnceBox;

use super::{OptionSet, Record, Resolved, Setting};
use crate::error::Error;
use crate::grammar::read::Reader;
use crate::schema::built_in::Access;
use crate::value::filter::Signature;

/// The most options and settings that one [`Memo`] holds, over all its entries.
const MOST_REMEMBERED: usize = 1 << 20;

/// The most entries whose first matching override is the same.
const LONGEST_CHAIN: usize = 16;

/// The result for each combination of overrides that has matched, so that their values are parsed once.
pub(super) struct Memo<T> {
    /// By the first override that matches, and last for none.
    chains: Box<[Link<T>]>,
    size: AtomicUsize,
}

type Link<T> = OnceBox<Entry<T>>;

struct Entry<T> {
    matching: Vec<usize>,
    options: Resolved<T>,
    next: Link<T>,
}

impl<T: OptionSet + Clone> Resolved<T> {
    /// The options for one function: every override that matches it, in order, as a new top layer.
    ///
    /// Only `per_function` options differ, and the result has no overrides of its own. It takes no lock. Functions
    /// that match the same overrides borrow one result, up to a limit on memory.
    ///
    /// ```
    /// use options_core::CompilerOptions;
    ///
    /// #[derive(Clone, CompilerOptions)]
    /// struct Options {
    ///     #[option(default = 4, per_function)]
    ///     unroll: u32,
    /// }
    ///
    /// let options = Options::from_args(["--override=Matrix.* => unroll=16"])?;
    /// assert_eq!(options.for_function("linalg::Matrix::multiply")?.unroll, 16);
    /// assert_eq!(options.for_function("main")?.unroll, 4);
    /// # Ok::<(), options_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If overrides that are each sound break a rule together.
    pub fn for_function(&self, name: &str) -> Result<Cow<'_, Self>, Error> {
        let overrides = self.record.decisions.overrides();
        if overrides.is_empty() {
            return Ok(Cow::Borrowed(self));
        }
        let matching = self.record.matching(name);
        let memo = self.memo.get_or_init(|| {
            Box::new(Memo { chains: (0..=overrides.len()).map(|_| Link::new()).collect(), size: AtomicUsize::new(0) })
        });
        let (mut link, mut length) = (&memo.chains[matching.first().copied().unwrap_or(overrides.len())], 0);
        while let Some(entry) = link.get() {
            if entry.matching == matching {
                return Ok(Cow::Borrowed(&entry.options));
            }
            (link, length) = (&entry.next, length + 1);
        }
        let options = self.changed(Access::Function, |mut reader: Reader<'_>| {
            reader.settings().spend_overrides(matching.iter().map(|&number| overrides[number]));
        })?;
        let size = options.record.settings.len() + options.options.__schema().table().total() as usize;
        let reserve = |used: usize| Some(used + size).filter(|&used| used <= MOST_REMEMBERED);
        let has_room = || memo.size.fetch_update(Ordering::Relaxed, Ordering::Relaxed, reserve).is_ok();
        if !(matching.is_empty() || length < LONGEST_CHAIN && has_room()) {
            return Ok(Cow::Owned(options));
        }
        Ok(match link.set(Box::new(Entry { matching, options, next: Link::new() })) {
            Ok(()) => Cow::Borrowed(&link.get().expect("it has just been set").options),
            Err(second) => Cow::Owned(second.options),
        })
    }
}

impl<T: OptionSet> Resolved<T> {
    /// The overrides that no function has matched so far, here or in any copy. They are likely to be misspelt.
    ///
    /// ```
    /// # use options_core::CompilerOptions;
    /// # #[derive(Clone, CompilerOptions)]
    /// # struct Options { #[option(per_function)] unroll: u32 }
    /// let options = Options::from_args(["--override=main => unroll=2", "--override=mian => unroll=4"])?;
    /// options.for_function("main")?;
    /// let unused: Vec<_> = options.unmatched_overrides().collect();
    /// assert_eq!((unused.len(), unused[0].text()), (1, "mian => unroll=4".as_ref()));
    /// # Ok::<(), options_core::Error>(())
    /// ```
    pub fn unmatched_overrides(&self) -> impl Iterator<Item = Setting> {
        let (schema, Record { settings, decisions, .. }) = (self.options.__schema(), &self.record);
        let is_unmatched =
            |&&index: &&usize| settings.override_at(index).is_some_and(|it| !it.has_matched.load(Ordering::Relaxed));
        decisions.overrides().iter().filter(is_unmatched).map(move |&index| Setting::at(&schema, settings, index))
    }
}

impl Record {
    /// The places, among the overrides, of those that match a function.
    fn matching(&self, name: &str) -> Vec<usize> {
        let (signature, mut matching) = (Signature::new(name), Vec::new());
        let overrides = self.decisions.overrides().iter().filter_map(|&index| self.settings.override_at(index));
        for (number, found) in overrides.enumerate().filter(|(_, it)| it.filter.matches_signature(&signature)) {
            // Writing every time would have threads take the cache line from each other.
            if !found.has_matched.load(Ordering::Relaxed) {
                found.has_matched.store(true, Ordering::Relaxed);
            }
            matching.push(number);
        }
        matching
    }
}
