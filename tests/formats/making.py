"""Small files of our own, and short ways to read them."""

import io
import json

import pytest
from openpyxl import Workbook

from witsend.core.errors import InvalidInput
from witsend.formats import read
from witsend.rules import rule_set


def contents_of(content, rules="stability", filename="upload", **keywords):
    if not isinstance(content, str | bytes):
        content = json.dumps(content)
    return read(content.encode() if isinstance(content, str) else content, filename, rule_set(rules), **keywords)


def character_in(content, rules="stability", **keywords):
    (character,) = contents_of(content, rules, **keywords).characters
    return character


def refusal_of(content, rules="stability", **keywords):
    with pytest.raises(InvalidInput) as refusal:
        contents_of(content, rules, **keywords)
    return str(refusal.value)


def workbook(**worksheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in worksheets.items():
        worksheet = book.create_sheet(title)
        for row in rows:
            worksheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def gcs_sheet(*traits, version=5, **more):
    """Ada, with IQ 12 and Will 13. It has no calc, so the scores have to be worked out."""
    base = "base" if version == 5 else "attribute_base"
    bases = {"iq": "10", "will": "$iq", "per": "$iq", "fright_check": "$will", "ht": "10"}
    return {
        "version": version,
        "profile": {"name": "Ada", "tech_level": "6"},
        "settings": {"attributes": [{"id": name, base: formula} for name, formula in bases.items()]},
        "attributes": [{"attr_id": name, "adj": {"iq": 2, "will": 1}.get(name, 0)} for name in bases],
        "traits" if version > 2 else "advantages": list(traits),
        **more,
    }


def bonus(attribute, amount, **more):
    return [{"type": "attribute_bonus", "attribute": attribute, "amount": amount, **more}]
