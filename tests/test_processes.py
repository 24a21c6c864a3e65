import os

import pytest

from witsend.core.errors import UnknownName
from witsend.processes import Cancelled, Pool, ProcessStopped, Subprocess


def square(report, number):
    report(f"at {number}")
    if number < 0:
        raise UnknownName("square", number, [])
    return number * number


def count_for_ever(report):
    while True:
        report("still going")


def squares(report, numbers):
    with Pool(square, numbers, lambda place, news: report((place, news))) as pool:
        pool.start(2)
        pool.finish()
    return [result for _, result in sorted(pool.results.items())]


def die(report):
    os._exit(1)


def cancel(news):
    raise Cancelled


def test_one_process_serves_work_that_ends_in_each_way():
    news = []
    with Subprocess() as process:
        assert process.run(news.append, square, 3) == 9
        with pytest.raises(UnknownName, match="There is no square '-1'"):
            process.run(news.append, square, -1)
        with pytest.raises(Cancelled):
            process.run(cancel, count_for_ever)
        with pytest.raises(Cancelled):
            process.run(cancel, square, 4)  # which may be over before it hears
        assert process.run(news.append, square, 5) == 25
        assert news == ["at 3", "at -1", "at 5"]
        with pytest.raises(ProcessStopped):
            process.run(news.append, die)


def test_work_in_another_process_can_itself_use_several():
    news = []
    with Subprocess() as process:
        assert process.run(news.append, squares, [1, 2, 3]) == [1, 4, 9]
    assert sorted(news) == [(0, "at 1"), (1, "at 2"), (2, "at 3")]
