"""Every move of the round in play, newest first. A tap goes back to that move."""

from functools import partial

import flet as ft

from companion.app.commands import GoBack
from companion.referee import write_record
from companion.scores import Round
from companion.scores.replay import ReplayFrame, frames, record_of
from companion.views.screens.dialogs import ShareSheet
from companion.views.screens.session.part import SessionPart
from companion.views.screens.session.visit import Visit
from companion.views.widgets import theme
from companion.views.widgets.basics import note, text
from companion.views.widgets.buttons import Pages, icon_button, tile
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
        numbered = list(enumerate(self._frames()))
        rows = [self._row(words, number, frame) for number, frame in reversed(numbered[-self._pages.shown :])]
        rows += self._pages.more(t, len(numbered), "more-moves")
        round = self.game.standings.in_play
        share = partial(share_round, self.visit, round) if round else None
        actions = [icon_button(ft.Icons.IOS_SHARE, t("Share the round"), share, "share-round")]
        return self.frame(t("Log"), [note(t("Tap a move to go to just after it.")), *rows], actions=actions)

    def _frames(self) -> list[ReplayFrame]:
        """Those in force, and then those that are undone."""
        game, round = self.game, self.game.standings.in_play
        every = frames(round, game.session.steps) if round and game.session.can_redo else []
        return game.frames + [frame for frame in every if frame.cursor > game.session.cursor]

    def _row(self, words: SessionWords, number: int, frame: ReplayFrame) -> ft.Control:
        t, command = self.t, GoBack(frame.cursor)
        details = [news for ruled in frame.ruled for news in words.narrator.news(ruled)]
        undone = frame.cursor > self.game.session.cursor
        if undone:
            details = [t("Undone. Tap to bring it back.")]
        elif frame.by:
            details.append(t("By {phone}.", phone=words.phone(frame.by)))
        back = frame.cursor != self.game.session.cursor and self.visit.may(command)
        return tile(
            frame_words(words.narrator, frame) or t("This move could not be read.")
            if number
            else t("The deal"),
            partial(self.finish, command) if back else None,
            f"move-{number}",
            " ".join(details),
            leading=ft.Icons.REDO if undone else text(str(number), 14, theme.MUTED),
            selected=frame.cursor == self.game.session.cursor,
        )
