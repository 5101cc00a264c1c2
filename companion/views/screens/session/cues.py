"""What is felt and heard after a ruling."""

from companion.app.game import Refused, Stale
from companion.views.screens.session.visit import Visit


class Cues:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._given_for: object = None

    def drawn(self) -> None:
        """Each piece of news is cued once, however often it is drawn."""
        device, clerk = self._visit.device, self._visit.clerk
        news = clerk.news
        if news is self._given_for:
            return
        self._given_for = news
        if isinstance(news, Refused | Stale):
            device.cue("refusal")
        elif news and news.frame and news.frame.ruled and news.kind == "step":
            if news.frame.ruled[-1].ruling.burn:
                device.cue("burn")
            elif clerk.own_seat is not None and clerk.own_seat == news.frame.table.next:
                device.cue("turn")
