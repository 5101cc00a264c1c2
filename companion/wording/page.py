"""What the web page says by itself, before Python runs or while it is out of reach."""

from companion.wording.translator import Translator


def page_words(t: Translator) -> dict[str, str | list[str]]:
    check = t("Check that this phone is on the same Wi-Fi, and that the computer running Palace is awake.")
    return {
        "lost": [t("The connection is lost"), check, t("The session is safe, and comes back by itself.")],
        "stalled": [t("The connection has stalled"), check],
        "too_large": [t("That was too much to send at once, so it was left out.")],
        "restarting": t("The browser has dropped Palace’s screen. Starting again …"),
        "screen_lost": t("The browser keeps dropping Palace’s screen. Closing other tabs or apps may help."),
        "storage_restart": t("The browser’s storage has stopped. Nothing is lost. Starting again …"),
        "restart": t("Start again"),
        "restart_unsaved": t("The latest changes are not saved yet. Starting again now may lose them."),
        "file_ready": t("{name} is ready.", name="#"),
        "file_failed": t("The file could not be saved. Try again."),
        "save": t("Save"),
        "close": t("Close"),
        "starting": t("Shuffling the cards …"),
        "failed": t("Palace could not start. Check the connection and try again. Your scores are untouched."),
        "retry": t("Try again"),
        "outdated": t(
            "This browser is too old for Palace. It needs Safari 16.4 (iOS 16.4), Chrome 112 or Firefox 114."
        ),
        "insecure": t("Palace needs an https address to keep your scores safe."),
        "elsewhere": t("Palace is open in another tab or window. Only one can keep the scores."),
        "use_here": t("Use it here"),
        "no_storage": t(
            "This browser will not let Palace store anything. Allow site data, or leave private browsing."
        ),
        "storage_stalled": t(
            "The browser’s storage does not answer. If this goes on, close the browser completely and "
            "open it again."
        ),
        "downloading": t("Saving Palace on this device: {percent}%", percent="#"),
        "unsaved": t("A download failed, so Palace is not saved for offline use yet. Shuffling the cards …"),
        "saved": t("Ready for offline use. Shuffling the cards …"),
    }
