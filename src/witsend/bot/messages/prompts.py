"""Asking for pending rolls and choices, with a row of buttons or a menu for each character."""

from collections.abc import Iterator, Sequence
from typing import Any

import discord

from witsend.bot.bindings import Binding
from witsend.bot.messages.layout import named
from witsend.bot.messages.pages import (
    MOST_OPTIONS,
    MOST_ROWS,
    PAGE_LENGTH,
    SHORT_TEXT,
    Page,
    Row,
    button,
    clipped,
    plain,
)
from witsend.core.play import ChoiceWanted
from witsend.table import Pending
from witsend.table.views.sentences import question_in_words

_FORM_LABEL_LENGTH = 45


def batches(pending: Sequence[Pending]) -> Iterator[Sequence[Pending]]:
    """As many at a time as one message has rows for."""
    return (pending[start : start + MOST_ROWS] for start in range(0, len(pending), MOST_ROWS))


def prompt(binding: Binding, batch: Sequence[Pending]) -> Page:
    lines = (f"{named(one.character, binding)}, {plain(f'{one.title}: {_asked(one)}')}" for one in batch)
    share = PAGE_LENGTH // len(batch) - 1
    return Page("\n".join(clipped(line, share) for line in lines), [_row(binding, one) for one in batch])


def form(binding: Binding, pending: Pending) -> discord.ui.Modal:
    """For typing real dice, or the answer to a choice that has too many for a menu."""
    question = pending.question
    label = "Your answer" if isinstance(question, ChoiceWanted) else "The total, such as 12, or the faces: 4 5 3"
    modal = discord.ui.Modal(
        title=clipped(pending.character, _FORM_LABEL_LENGTH), custom_id=binding.button_id("typed", pending.ticket)
    )
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(custom_id="answer", max_length=400)
    modal.add_item(discord.ui.Label(text=label, description=clipped(_asked(pending)), component=box))
    modal.stop()  # it is answered by its id, so that it outlives a restart
    return modal


def _asked(pending: Pending) -> str:
    question = pending.question
    if isinstance(question, ChoiceWanted) and _fits_a_menu(question):
        return f"{question.choice.figures} {question.choice.question}".strip()  # the menu has the answers
    return question_in_words(question)


def _fits_a_menu(question: ChoiceWanted) -> bool:
    answers = dict(question.choice.options)
    return len(answers) <= MOST_OPTIONS and max(map(len, answers)) <= SHORT_TEXT


def _row(binding: Binding, pending: Pending) -> Row:
    name, question, ticket = pending.character, pending.question, pending.ticket
    if not isinstance(question, ChoiceWanted):
        return [
            button(f"Roll: {name}", binding.button_id("roll", ticket), main=True),
            button("Type dice", binding.button_id("type", ticket)),
            button("Roll the rest too", binding.button_id("roll-all", ticket)),
        ]
    if not _fits_a_menu(question):
        return [button(f"Choose: {name}", binding.button_id("type", ticket), main=True)]
    options = [
        discord.SelectOption(label=clipped(answer), value=answer, description=clipped(meaning) or None)
        for answer, meaning in question.choice.options
    ]
    custom_id = binding.button_id("typed", ticket)
    return [discord.ui.Select(custom_id=custom_id, placeholder=clipped(f"Choose: {name}"), options=options)]
