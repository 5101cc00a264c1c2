"""Every move of the round in play, newest first. A tap goes back to that move."""

from functools import partial

import flet as ft

from companion.app.commands import GoBack
from companion.referee import write_record
from companion.scores import Round
from companion.scores.replay import Frame, frames, record_of
from companion.views.screens.dialogs import ShareSheet
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import note, text
from companion.views.widgets.buttons import Pages, tile
from companion.wording.session import SessionWords
from companion.wording.table_news import frame_words


def share_round(visit: Visit, round: Round) -> None:
    t, device = visit.device.t, visit.device
    names = visit.words.of(round).narrator.names
    record = write_record(record_of(round, frames(round, visit.game.session.done), names))
    device.open(
        ShareSheet(device, t("Round {number}", number=round.number), record, f"round-{round.number}.txt")
    )


class Log(SessionPart):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._pages = Pages(30, 90)

    def outdated(self) -> bool:
        return super().outdated() or self.game.table is None

    def render(self) -> ft.Control:
        t, words = self.t, self.words
        numbered = list(enumerate(self.game.frames))
        rows = [self._row(words, number, frame) for number, frame in reversed(numbered[-self._pages.shown :])]
        rows += self._pages.more(t, len(numbered), "more-moves")
        return self.frame(
            t("Log"), [note(t("Tap a move to go back to just after it. Redo brings the rest back.")), *rows]
        )

    def _row(self, words: SessionWords, number: int, frame: Frame) -> ft.Control:
        t, command = self.t, GoBack(frame.cursor)
        details = words.narrator.news(frame.ruled[-1]) if frame.ruled else []
        if frame.by:
            details.append(t("By {phone}.", phone=words.phone(frame.by)))
        back = frame.cursor != self.game.session.cursor and self.visit.may(command)
        return tile(
            frame_words(words.narrator, frame) or t("This move could not be read.")
            if number
            else t("The deal"),
            partial(self.finish, command) if back else None,
            f"move-{number}",
            " ".join(details),
            leading=text(str(number), 14, theme.MUTED),
        )
