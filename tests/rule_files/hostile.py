"""Reads and plays damaged and hostile rule files, under a cap on memory and time, and with a watch on what is touched.

Run as `python -m tests.rule_files.hostile SEED COUNT`. It fails on any error that is not one of ours.
"""

import re
import resource
import sys
import time
from contextlib import suppress
from random import Random

from tests.rule_files.small_files import HEAD, NERVES, Player, with_actions
from witsend.conformance.inputs import some_choices, some_values
from witsend.core.errors import WitsEndError
from witsend.core.names import public_name
from witsend.core.rulebook import rulebook_of
from witsend.rule_files import example_files

MOST_BYTES = 500_000_000
MOST_SECONDS_EACH = 5

SOUND = [NERVES, *(path.read_text("utf-8") for path in example_files().values())]
WORDS = [
    *("", "0", "-1", "9999", "9" * 30, "1.5", "true", "null", "[]", "{}", "[[1]]", "{a: b}", "'", "*a", "&a", "<<"),
    *("100d100", "d66", "1s", "100 years", "for good", "\x00", "\ud800", "é", "__class__", "__init__", "run", "rule"),
    *("9999 * 9999 * 9", "1 // 0", "open('x')", "!!python/object/apply:os.getcwd []", "conditions", "min", "not"),
]
LONG_TEST = " + ".join(["min(stress, luck, grit)"] * 19)


def doubling(levels):
    events = "".join(f"  e{level}: [{{event: e{level + 1}}}, {{event: e{level + 1}}}]\n" for level in range(levels))
    return with_actions("[{event: e0}]", f"{events}  e{levels}: [{{note: End}}]")


def every_second(actions, more=""):
    return f"{HEAD}events:\n  go: {{every: 1s, fields: {{}}, do: {actions}}}\n{more}"


CRAFTED = [
    doubling(40),
    with_actions("[{table: t}]", "tables: {t: {dice: d2, rows: [{roll: 1-2, name: A, do: [{table: t}, {table: t}]}]}}"),
    with_actions("[{set: {luck: 8}}]", "thresholds: [{when: luck == 8, do: [{set: {luck: 0}}, {set: {luck: 8}}]}]"),
    with_actions("[{pool: 9999, of: d100, count: 1, as: x}]"),
    with_actions(
        "[&a {if: 1, then: [&b {if: 1, then: [&c {note: x}" + ", *c" * 99 + "]}" + ", *b" * 99 + "]}, *a, *a]"
    ),
    every_second("[&a {roll: 100d100, as: x}" + ", *a" * 900 + "]"),
    every_second(f'[&a {{if: "{LONG_TEST} < 0", then: {{note: x}}}}' + ", *a" * 400 + "]"),
    every_second(
        "[{change: {luck: 1}}, {change: {luck: -1}}]",
        f'thresholds: [&a {{when: "{LONG_TEST} < 0", do: {{note: x}}}}' + ", *a" * 49 + "]",
    ),
    every_second("[" + ", ".join(f"{{start: C{number}, modifier: 1, lasts: 9h}}" for number in range(900)) + "]"),
    every_second(f"[&a {{note: {'x' * 1999}}}" + ", *a" * 900 + "]"),
    "rule_set: a\ncounters: " + "[" * 40_000,
    HEAD + "# x\n" * 100_000,
]


def damaged(random):
    words = re.split(r"([\w.+-]+)", random.choice(SOUND))
    for _ in range(random.randint(1, 3)):
        words[random.randrange(1, len(words), 2)] = random.choice(WORDS if random.random() < 0.5 else words[1::2])
    return "".join(words)


def read_and_play(text, random):
    with suppress(WitsEndError):
        player = Player(text)
        rules = player.rules
        rulebook_of(rules)
        for event in rules.events:
            with suppress(WitsEndError):
                fields = some_values(rules, event, random) | ({"duration": "13h"} if event.takes_time else {})
                player.do(public_name(event), choose=some_choices(rules, random), seed=1, **fields)
                rules.band(player.sheet, player.mind)
                rules.gauges(player.sheet, player.mind)


def forbid(event, arguments):
    """Python's own modules and the rulebooks may still be read, as they are first needed."""
    reads_our_own = event == "open" and str(arguments[0]).endswith((".py", ".pyc", "rulebook.toml"))
    if event.startswith(("open", "socket.", "subprocess.", "os.system", "os.exec", "ctypes.")) and not reads_our_own:
        raise SystemExit(f"A rule file led to {event} {arguments}")


if __name__ == "__main__":
    random = Random(int(sys.argv[1]))
    sys.dont_write_bytecode = True
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    sys.addaudithook(forbid)
    for text in [*CRAFTED, *(damaged(random) for _ in range(int(sys.argv[2])))]:
        started = time.process_time()
        try:
            read_and_play(text, random)
        except Exception as error:
            error.add_note(ascii(text[:5000]))
            raise
        if (taken := time.process_time() - started) > MOST_SECONDS_EACH:
            raise SystemExit(f"{taken:.1f} seconds for {text[:500]!a}")
