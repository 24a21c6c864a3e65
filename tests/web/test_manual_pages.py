import re
from urllib.parse import urljoin

import pytest


def test_every_link_and_picture_of_the_manual_leads_somewhere(gm):
    first = gm.get("/manual").headers["location"]
    pages, waiting, anchors = {}, [first, "/manual/README.md"], set()
    while waiting:
        if (path := waiting.pop()) in pages:
            continue
        pages[path] = gm.get(path).raise_for_status().text if path.endswith(".md") else gm.get(path).raise_for_status()
        for link in re.findall(r'(?:href|src)="(?!https?:|/)([^"]+)"', pages[path] if path.endswith(".md") else ""):
            target, _, anchor = urljoin(path, link).partition("#")
            waiting.append(target)
            anchors |= {(target, anchor)} if anchor else set()
    assert len(pages) > 20
    assert [(page, anchor) for page, anchor in anchors if f'id="{anchor}"' not in pages[page]] == []


@pytest.mark.parametrize("path", ["nothing.md", "%2e%2e/witsend/__init__.py", "docs"])
def test_only_the_manuals_own_files_are_served(gm, path):
    assert gm.get(f"/manual/{path}").status_code == 404
