"""Exact distributions, by integer convolution."""

from collections import Counter
from itertools import accumulate

from tracker.dice.expression import Dice, Pool


def ways(dice: Dice) -> dict[int, int]:
    """Count the ways to roll each total."""
    totals = {dice.total_add: 1}
    for pool, times in dice.weighted_pools:
        combined: Counter[int] = Counter()
        for pips, pool_ways in enumerate(_pool_ways(pool), start=pool.number):
            for total, total_ways in totals.items():
                combined[total + pips * times] += pool_ways * total_ways
        totals = combined
    return dict(sorted(totals.items()))


def _pool_ways(pool: Pool) -> list[int]:
    counts = [1]
    for _ in range(pool.number):
        # Adding a die sums a sliding window, which running totals give in one pass.
        running = list(accumulate(counts + [0] * (pool.sides - 1)))
        counts = [a - b for a, b in zip(running, [0] * pool.sides + running, strict=False)]
    return counts
