"""Counts the runs that picire's ddmin takes.

Each argument after the first is a list of culprits, such as `3,77`, among as many parts as the first says. A
configuration that picire tests again is counted once.
"""

import sys

from picire import DD, Outcome  # type: ignore[import-untyped]


def runs(parts: int, culprits: set[int]) -> int:
    tested: set[frozenset[int]] = set()

    def test(config: list[int], _id: tuple[str, ...]) -> Outcome:
        tested.add(frozenset(config))
        return Outcome.FAIL if culprits <= set(config) else Outcome.PASS

    result: list[int] = DD(test)(list(range(parts)))
    if set(result) != culprits:
        sys.exit(f"ddmin found {result} for {culprits}")
    return len(tested)


if __name__ == "__main__":
    for case in sys.argv[2:]:
        print(runs(int(sys.argv[1]), {int(number) for number in case.split(",")}))
