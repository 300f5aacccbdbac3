"""The errors that Quizwright raises. Each message names the file, the cause and what to do."""


class QuizwrightError(Exception):
    """Something went wrong that the teacher can act on."""


class InputError(QuizwrightError):
    """A document, infobox, saved file or option cannot be used."""


class PasswordError(InputError):
    """A document is locked, and its password is missing or wrong."""


class OutputError(QuizwrightError):
    """A result could not be written. Any file already at that path is unchanged."""


class ModelError(QuizwrightError):
    """A model could not be fetched, loaded or run."""


class Cancelled(Exception):
    """The caller's `should_stop` asked for the work to end. This is not a failure."""
