"""One request by someone who has been let in. It is all that a view is given."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from starlette.datastructures import FormData, UploadFile
from starlette.requests import Request
from starlette.responses import Response

from witsend.core.errors import InvalidInput, OutOfDate, Refused, quoted
from witsend.core.game_time import YEAR
from witsend.core.rule_set import AnyRuleSet
from witsend.table import Campaign, Report, Viewer
from witsend.table.play.requests import read_audience
from witsend.table.safety_pause import PauseFlag
from witsend.table.state.current import Audience
from witsend.web.access.seats import LAST_SEAT_COOKIE, home_of
from witsend.web.framework.errors import NoCampaignYet
from witsend.web.framework.rendering import render
from witsend.web.framework.site import Site


@dataclass
class PageRequest:
    http: Request
    site: Site
    seat: str
    viewer: Viewer
    form: FormData = field(default_factory=FormData)
    revision: int | None = None
    """For a whole page of the GM's: the campaign's, from before the view read anything."""

    @cached_property
    def campaign(self) -> Campaign:
        """Limited to this viewer, so that nothing can be read from it that they may not see."""
        if self.site.campaign is None:
            raise NoCampaignYet
        file_id, _, campaign_id = self.http.headers.get("x-campaign", "").partition(":")  # see `gm_page`
        if file_id not in ("", self.site.file_id):
            raise OutOfDate("Another campaign has been opened since this page was. Nothing was changed.")
        request_id = self.text("request")[:64]
        return self.site.campaign.used_by(
            self.viewer,
            author="the GM's screen" if self.viewer.is_gm else f"{', '.join(self.viewer.characters)}'s player",
            # Tied to the seat, so that nobody can use up another's id or fetch the report that it gave.
            request_id=f"{self.seat}:{request_id}" if request_id else None,
            last_seen=self.number("seen") if self.viewer.is_gm else None,
            exact_names=True,
            campaign_id=campaign_id or None,
        )

    @cached_property
    def rules(self) -> AnyRuleSet:
        """`campaign.rules` reads the file each time."""
        return self.campaign.rules

    @property
    def pause(self) -> PauseFlag:
        return PauseFlag(self.site.config, self.campaign.path)

    def refuse_if_paused(self) -> None:
        """The pages disable their buttons too, but a tap can cross with the request for a pause."""
        if self.site.paused:
            raise Refused("Someone has asked for a pause. Play goes on when the GM taps Carry on.")

    def text(self, name: str) -> str:
        """A value from the path, the form or the query. Of several, the last counts."""
        values = [*self.http.query_params.getlist(name), *self.texts(name)]
        return str(self.http.path_params.get(name, values[-1] if values else "")).strip()

    def texts(self, name: str) -> list[str]:
        return self._texts.get(name, [])

    @cached_property
    def _texts(self) -> dict[str, list[str]]:
        """`getlist` goes through the whole form each time, and a large party's has thousands of fields."""
        texts: dict[str, list[str]] = {}
        for name, value in self.form.multi_items():
            if isinstance(value, str):
                texts.setdefault(name, []).append(value)
        return texts

    def flag(self, name: str) -> bool:
        return self.text(name) == "true"

    def number(self, name: str) -> int | None:
        text = self.text(name)
        if text and not (text.isdecimal() and len(text) < 19):
            raise InvalidInput(f"{name}: {quoted(text)} is not a whole number from 0 up.")
        return int(text) if text else None

    def one_roll(self, name: str) -> list[str]:
        """A box for dice holds one roll or none, however its faces are separated."""
        return [typed] if (typed := self.text(name)) else []

    def characters(self, name: str = "who") -> list[str]:
        """Names that a page sent, which must be whole: a page that says Ada never means Adam.

        With `opened_at`, a namesake who has joined since that entry is refused too.
        """
        party, opened_at = self.campaign.state().characters, self.number("opened_at")
        names = [*self.http.query_params.getlist(name), *self.texts(name)]
        for one in names:
            if one not in party or (opened_at is not None and party[one].profile.joined > opened_at):
                raise OutOfDate(f"{one} has left the campaign, or been renamed, since you opened this. Look again.")
        return names

    def audience(self) -> Audience:
        return read_audience(self.text("audience") or "table")

    def uploads(self) -> list[tuple[str, bytes]]:
        files = [one for one in self.form.getlist("files") if isinstance(one, UploadFile) and one.filename]
        if not files:
            raise InvalidInput("Choose a file first.")
        return [(str(one.filename), one.file.read()) for one in files]

    def render(self, template: str, **context: Any) -> str:
        return render(template, path=self.http.url.path, paused=self.site.paused, **context)

    def notice(self, report: Report | str) -> str:
        """Tell in passing what a write did. A player, who may just have tapped Roll, is also told their dice."""
        return self.render("notice.html", report=report, with_rolls=not self.viewer.is_gm)

    def sign_in(self, response: Response, token: str) -> Response:
        """Each seat has a cookie of its own, so that one browser can show both the GM's screen and the display."""
        public = self.site.addresses.public
        response.set_cookie(
            cookie_name(self.site, self.seat),
            token,
            max_age=YEAR,
            path=home_of(self.seat),
            secure=public == f"https://{self.http.headers['host']}",
            httponly=True,
            samesite="lax",  # with strict, a link that was tapped in a chat would arrive without it
        )
        response.set_cookie(LAST_SEAT_COOKIE, self.seat, max_age=YEAR, httponly=True, samesite="lax")
        return response


def cookie_name(site: Site, seat: str) -> str:
    return f"witsend-{site.seat_id(seat)}"
