"""Failures that a person can act on. Each message is one sentence that names the cause."""


class RulesPalError(Exception):
    """A failure with a message fit to show, and a stable code for programs."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class BadInputError(RulesPalError):
    """The message, file or argument cannot be used as it is."""


class TooLargeError(BadInputError):
    """The input is past a stated limit."""


class NotFoundError(RulesPalError):
    """No such game, document, table or reply."""


class ConflictError(RulesPalError):
    """The request clashes with what the library already holds."""


class UnavailableError(RulesPalError):
    """The library, the model or a port cannot be used right now."""
