"""What all charts share. Each is SVG or PNG bytes, for a page, a file or a chat message."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib import rc_context
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from witsend.core.errors import InvalidInput, quoted
from witsend.planning.chart_lock import DRAWING

IMAGE_FORMATS = ("svg", "png")
INK, ACCENT = "#2f6db0", "#d1491f"
OTHER_COLOURS = ("#1b9478", "#b98500", "#9a55b5", "#76808a", "#d1559b", "#3f9fd0")
"""All of middling lightness, so that they stay apart on a dark page too."""
MOST_CHARACTERS = 12
"""In one picture. Of a larger party, those most at risk are drawn."""

_WIDTH = 8.0
_STYLE: Any = {
    "text.parse_math": False,  # a $ in a name is just that
    "svg.fonttype": "none",  # text stays text, in the reader's fonts
    "svg.hashsalt": "witsend",  # so the same forecast gives the same file
    "font.size": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlesize": 11,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
}


@contextmanager
def new_figure(height: float, image_format: str, width: float = _WIDTH) -> Iterator[Figure]:
    if image_format not in IMAGE_FORMATS:
        raise InvalidInput(f"A chart can be {' or '.join(IMAGE_FORMATS)}, not {quoted(image_format)}.")
    # Matplotlib's settings belong to the whole process, so a server draws one chart at a time.
    with DRAWING, rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield Figure((width, height), dpi=130, layout="constrained")


def image_of(figure: Figure, image_format: str) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format=image_format, metadata={"Date": None} if image_format == "svg" else None)
    return image.getvalue()


def show_percentages(axis: Axis, top: float) -> None:
    """For chances from 0 up to `top`."""
    axis.set_major_formatter(PercentFormatter(1, decimals=0 if top > 0.1 else 1))
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))


def shortened(text: str, most: int = 26) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "\u2026"
