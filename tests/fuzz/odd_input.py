"""Input that is nearly right, which reaches further into a parser than noise does. Every run makes the same."""

import copy
from random import Random

from witsend.core.errors import WitsEndError

_SCRAPS = [
    *" \t\n\r\0.,;:-+()[]{}<>=!%&*#|'\"\\/d09",
    *(
        "..",
        " to ",
        " by ",
        "1e999",
        "nan",
        "9" * 30,
        "-1",
        "0",
        "all",
        "\u2212",
        "\u00b2",
        "\u0663",
        "\u0130",
        "\ud800",
    ),
]
_VALUES = [None, True, 0, -1, 2.5, 10**30, 1e308, "", "nan", "all", "\0", "x" * 3_000, [], [None], [[1]], {}, {"a": {}}]


def mistyped(texts, count):
    """Each with a few characters cut, or with a scrap or a piece of another put in."""
    random = Random(0)
    for _ in range(count):
        text = random.choice(texts)
        for _ in range(random.randint(1, 3)):
            start = random.randint(0, len(text))
            scrap = random.choice(["", random.choice(_SCRAPS), random.choice(texts)[-random.randint(1, 8) :]])
            text = text[:start] + scrap + text[start + random.randint(0, 2) :]
        yield text


def misshapen(document, count):
    """Copies with one or two values taken out, made odd, mistyped or taken from elsewhere in the document."""
    random = Random(0)
    for _ in range(count):
        changed = copy.deepcopy(document)
        for _ in range(random.randint(1, 2)):
            places = list(_places_in(changed))
            if not places:
                break
            (parent, key), (other, other_key) = random.choices(places, k=2)
            slip = str(parent[key])[: random.randint(0, 9)] + random.choice(_SCRAPS)
            parent[key] = copy.deepcopy(random.choice([*random.choices(_VALUES, k=3), slip, other[other_key]]))
            if random.random() < 0.15:
                del parent[key]
        yield changed


def _places_in(value):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield value, key
        yield from _places_in(child)


def read_or_refused(read, inputs):
    """What was read. Any error but ours fails the test, and so do inputs that were all read or all refused."""
    results, refusals = [], 0
    for given in inputs:
        try:
            results.append(read(given))
        except WitsEndError:
            refusals += 1
        except Exception as error:
            error.add_note(f"The input was {given!a}")
            raise
    assert results
    assert refusals
    return results
