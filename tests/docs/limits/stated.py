from pathlib import Path

DOCS = Path(__file__).parents[3] / "docs"
MB = 1_000_000


def missing_from(page, phrases):
    text = " ".join((DOCS / page).read_text(encoding="utf-8").split())
    return [words for words in phrases if words not in text]
