import numpy as np
import pytest

from witsend.odds.hashing import Cache, HashTable
from witsend.odds.methods.distribution import Distribution

BATCHES = [1, 30, 5, 3_000, 150, 200_000, 2]


def batches():
    generator = np.random.default_rng(0)
    return [generator.integers(-size, size, size, np.int64) << 20 for size in BATCHES]


def test_a_hash_table_numbers_keys_as_a_dict_would():
    table, seen = HashTable(), []
    for keys in batches():
        numbers, new = table.numbers(keys)
        seen += keys[new].tolist()
        assert np.array(seen)[numbers].tolist() == keys.tolist()
    assert len(seen) == len(set(seen))


def test_a_cache_gives_each_key_its_own_result_though_they_share_slots():
    cache, asked = Cache(), []
    for keys in batches() * 2:
        results = cache.get(keys, lambda missing, keys=keys: asked.append(len(missing)) or keys[missing] // 3)
        assert np.array_equal(results, keys // 3)
    assert sum(asked) < 2 * sum(BATCHES)


def test_distributions_merge_by_key():
    one = Distribution.of(np.array([7, 2, 7], np.int64), np.array([[0.25], [0.5], [0.25]]))
    other = Distribution.certain(5)
    assert Distribution.sum([one, other, one]).chances.tolist() == [[1.0], [1.0], [1.0]]
    both = Distribution.beside([one, other])
    assert both.at(np.array([5, 6, 7, 9], np.int64)).tolist() == [[0, 1], [0, 0], [0.5, 0], [0, 0]]
    assert both.totals == pytest.approx([1, 1])
