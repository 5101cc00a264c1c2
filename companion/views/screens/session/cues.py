"""What is felt, heard and said aloud after a ruling."""

from companion.app.game import Outcome, Refused, Stale
from companion.scores.replay import Change
from companion.views.screens.session.visit import Visit
from companion.wording.speech import for_a_voice, spoken_refusal, spoken_score, spoken_step
from companion.wording.table_news import set_changed


class Cues:
    """One device's vibrations, sounds and speech in one session."""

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
        if isinstance(news, Change) and news.changed_set:
            device.say(set_changed(device.t, news.changed_set))
        device.feedback.sound(news)
        if isinstance(news, Refused | Stale):
            device.feedback.vibrate("refusal")
        elif news and news.frame and news.frame.ruled and news.kind == "step":
            if news.frame.ruled[-1].ruling.burn:
                device.feedback.vibrate("burn")
            elif clerk.own_seat is not None and clerk.own_seat == news.frame.table.next:
                device.feedback.vibrate("turn")
        if news and device.settings.speech != "off" and (words := self._spoken(news)):
            device.feedback.speak(for_a_voice(words))

    def _spoken(self, news: Outcome) -> str:
        device, table, narrator = self._visit.device, self._visit.game.table, self._visit.words.narrator
        t, every_turn = device.t, device.settings.speech == "turns"
        if table is None:
            made = news.step if isinstance(news, Change) and news.kind == "step" else None
            return spoken_score(t, self._visit.game.standings, self._visit.words.names, made) if made else ""
        match news:
            case Stale():
                return t("Not entered: another phone was first.")
            case Refused(ruled):
                return spoken_refusal(narrator, ruled)
            case Change(kind="step", frame=frame) if frame:
                return spoken_step(narrator, frame, every_turn=every_turn)
        return f"{narrator.standing(table)}." if every_turn else ""
