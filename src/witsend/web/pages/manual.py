"""The manual, which is the Markdown of `docs/` as it was installed."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.anchors import anchors_plugin
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, RedirectResponse, Response

from witsend.web.framework.request import PageRequest
from witsend.web.framework.routing import get

_FIRST_PAGE = "/manual/docs/web-table.md"


@cache
def _files() -> dict[str, Path]:
    """By the relative paths that the pages link to. Only these are served."""
    folder = Path(str(distribution("witsend").locate_file("witsend_manual")))
    return {file.relative_to(folder).as_posix(): file for file in folder.rglob("*") if file.is_file()}


def manual(request: PageRequest) -> str | Response:
    if not (file := _files().get(request.text("page"))):
        raise HTTPException(404, "The manual has no such page.")
    if file.suffix != ".md":
        return FileResponse(file)
    text = file.read_text("utf-8")
    html = MarkdownIt("commonmark", {"html": False}).enable("table").use(anchors_plugin, max_level=4).render(text)
    return request.render("manual.html", title=text.partition("\n")[0].lstrip("# "), content=Markup(html))


ROUTES = [get("/manual", lambda _: RedirectResponse(_FIRST_PAGE, 303)), get("/manual/{page:path}", manual)]
