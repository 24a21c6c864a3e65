"""Reading the forms of a page, to send them as a browser would."""

from html.parser import HTMLParser


class Untouched(HTMLParser):
    """What each form would send if nobody touched it."""

    def __init__(self, response):
        super().__init__()
        assert response.status_code == 200, response.text
        self.forms, self._select = [], None
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self.forms.append({})
        if tag == "select":
            self._select = attributes.get("name")
        if tag == "option" and self._select and ("selected" in attributes or self._select not in self.forms[-1]):
            self.forms[-1][self._select] = [attributes.get("value", "")]
        ticked = attributes.get("type") not in ("checkbox", "radio") or "checked" in attributes
        if tag == "input" and "name" in attributes and ticked:
            self.forms[-1].setdefault(attributes["name"], []).append(attributes.get("value") or "")

    def handle_endtag(self, tag):
        if tag == "select":
            self._select = None

    def having(self, name):
        return next(form for form in self.forms if name in form)
