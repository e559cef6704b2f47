//! Cutting something that fails down to the parts that make it fail, whatever those parts are.

mod search;

use std::collections::HashMap;
use std::hash::Hash;

use self::search::Verdict;
use crate::error::{Error, Mistake, MistakeKind};

/// Gives a candidate that fails, and that stops failing or being valid if any one of its parts is left out.
///
/// The parts are numbered from zero, and `group_sizes` divides them into groups that are cut down one after another.
/// Put what is large first and its details after it, or have only one group.
///
/// `build` is given the parts to keep, in rising order. It gives `None` if they make nothing valid, or else a key and
/// the candidate. `fails` is the costly step: it runs at most once for each key, first with all the parts. Its error
/// ends the search.
pub(crate) fn reduce<Key: Eq + Hash, Candidate, E: From<Error>>(
    group_sizes: &[usize],
    mut build: impl FnMut(&[usize]) -> Option<(Key, Candidate)>,
    mut fails: impl FnMut(&Candidate) -> Result<bool, E>,
) -> Result<Candidate, E> {
    let (mut outcomes, mut smallest) = (HashMap::new(), None);
    search::minimize::<E>(group_sizes, &mut |parts| {
        let Some((key, candidate)) = build(parts) else { return Ok(Verdict::Invalid) };
        let has_failed = match outcomes.get(&key) {
            Some(&known) => known,
            None => fails(&candidate)?,
        };
        outcomes.insert(key, has_failed);
        if !has_failed {
            return Ok(Verdict::Passes);
        }
        smallest = Some(candidate);
        Ok(Verdict::Fails)
    })?;
    smallest.ok_or_else(|| {
        Error::from(Mistake::new(MistakeKind::Validation, "there is nothing to reduce, as the start does not fail"))
            .into()
    })
}

#[cfg(test)]
mod tests {
    use std::hash::{DefaultHasher, Hasher};

    use super::*;

    /// The result, and the number of runs. It checks that no run is invalid or a repeat.
    fn reduced(
        groups: &[usize],
        is_valid: impl Fn(&[usize]) -> bool,
        fails: impl Fn(&[usize]) -> bool,
    ) -> (Vec<usize>, usize) {
        let mut runs = Vec::new();
        let build = |parts: &[usize]| is_valid(parts).then(|| (parts.to_vec(), parts.to_vec()));
        let result = reduce::<_, _, Error>(groups, build, |parts| {
            assert!(parts.is_sorted() && !runs.contains(parts));
            runs.push(parts.clone());
            Ok(fails(parts))
        });
        (result.unwrap(), runs.len())
    }

    fn has_all(wanted: &[usize]) -> impl Fn(&[usize]) -> bool {
        |parts| wanted.iter().all(|part| parts.contains(part))
    }

    #[test]
    fn each_culprit_costs_about_one_bisection() {
        for culprits in [&[][..], &[0], &[149], &[3, 77], &[10, 11, 140], &[0, 50, 100, 149]] {
            let (result, runs) = reduced(&[150], |_| true, has_all(culprits));
            assert_eq!(result, culprits);
            assert!(runs <= 2 + 10 * culprits.len().max(1), "{runs} runs for {culprits:?}");
        }
    }

    #[test]
    fn many_culprits_cost_little_more_than_removing_one_part_at_a_time() {
        for (step, most_runs) in [(1, 200), (3, 250), (10, 120)] {
            let culprits: Vec<usize> = (0..150).step_by(step).collect();
            let (result, runs) = reduced(&[150], |_| true, has_all(&culprits));
            assert_eq!(result, culprits);
            assert!(runs <= most_runs, "{runs} runs for every {step}");
        }
    }

    #[test]
    fn parts_that_need_each_other_stay_or_go_together() {
        let requires = |parts: &[usize], a, b| !parts.contains(&a) || parts.contains(&b);
        let is_valid =
            |parts: &[usize]| [(5, 140), (140, 5), (70, 2), (60, 120)].iter().all(|&(a, b)| requires(parts, a, b));
        let (result, runs) = reduced(&[150], is_valid, has_all(&[60, 70]));
        assert_eq!(result, [2, 60, 70, 120]);
        assert!(runs < 50, "{runs} runs");
    }

    #[test]
    fn the_result_is_minimal_however_failures_and_validity_are_scattered() {
        for seed in 0..500_u64 {
            let chance = |purpose: u8, parts: &[usize], one_in: u64| {
                let mut hasher = DefaultHasher::new();
                (seed, purpose, parts).hash(&mut hasher);
                parts.len() == 12 || hasher.finish().is_multiple_of(one_in)
            };
            let (is_valid, fails) =
                (|parts: &[usize]| chance(0, parts, 1 + seed % 2), |parts: &[usize]| chance(1, parts, 3));
            let (result, _) = reduced(&[7, 0, 5], is_valid, fails);
            assert!(is_valid(&result) && fails(&result));
            for place in 0..result.len() {
                let smaller = [&result[..place], &result[place + 1..]].concat();
                assert!(!is_valid(&smaller) || !fails(&smaller), "seed {seed}");
            }
        }
    }
}
