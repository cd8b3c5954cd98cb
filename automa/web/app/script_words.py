"""The words that the app's scripts show, with those of every page."""

from automa.web.pages import script_words as pages
from dsl.text.i18n import _


def script_words() -> dict[str, str]:
    return pages.script_words() | {
        "loading": _("Loading: {loaded} of {total} MB"),
        "starting": _("Starting…"),
        "working": _("Working…"),
        "tryAgain": _("Try again"),
        "notLoaded": _("The app did not load"),
        "stopped": _("The app has stopped"),
        "movesAreSafe": _("The moves that it had stored are safe."),
        "fromFolder": _(
            "A browser does not run it from a folder. "
            "Put the folder on a web host, or run `python -m http.server` in it."
        ),
        "tooOld": _("This browser is too old, or has WebAssembly switched off, as in Lockdown Mode."),
        "noScripts": _("Its scripts could not be fetched. Check the connection."),
        "stalled": _("The connection stalled while fetching {path}. Check it, then try again."),
        "cutOff": _("The connection failed while fetching {path}. Check it, then try again."),
        "notOnHost": _("The host answered {status} for {path}. Its upload may be incomplete."),
        "damaged": _("{path} arrived damaged or cut short."),
        "noEngine": _("This browser cannot run the engine. It may be too old, or short of memory ({cause})."),
        "full": _(
            "This browser's storage is full, so your moves are not being stored. "
            "Download the game before you leave."
        ),
        "refused": _(
            "This browser refuses to store games, so your moves last only until you leave. "
            "Download the game first."
        ),
        "download": _("Download"),
        "files": _("Files"),
        "pending": _("Getting ready to play offline…"),
        "ready": _("Ready to play offline."),
        "howToInstall": _(
            "To install it, choose “Add to Home Screen”, then start it once from there while online."
        ),
        "unsupported": _(
            "This app needs the connection to start: here, the browser cannot keep it for playing offline."
        ),
        "failed": _(
            "This app needs the connection to start: it could not be stored. It will try again next time."
        ),
        "updated": _("A new version is ready. Games in progress keep their rules."),
        # Translators: a button that starts the app again, in its new version.
        "restart": _("Restart"),
    }
