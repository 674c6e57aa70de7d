from collections import Counter

from graphs import seeds
from hypothesis import given
from hypothesis import strategies as st
from plain_draws import GAMMA, Draws, mix
from scipy.stats import chisquare

from netsec_core.graph.draws import Purpose, derived_seed, permutation


def test_the_oracle_is_splitmix64():
    assert [mix(GAMMA), mix(2 * GAMMA)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


@given(seeds, st.integers(0, 10**12))
def test_derived_seeds_follow_from_seed_and_number(seed, replicate):
    assert derived_seed(seed, replicate) == Draws(seed, Purpose.REPLICATE, replicate).below(10**15)


@given(seeds, st.integers(0, 40))
def test_permutation(seed, count):
    assert permutation(count, seed).tolist() == Draws(seed, Purpose.SHUFFLE, 0).sample(range(count), count)


def test_consecutive_seeds_give_all_orders_equally_often():
    counts = Counter(tuple(permutation(4, seed)) for seed in range(4800))
    assert len(counts) == 24
    assert chisquare(list(counts.values())).pvalue > 0.001
