"""The project's one family of exceptions."""


class AscDataError(Exception):
    """A failure that the user can act on: its message names the thing, cause and next step."""


class SchemaError(AscDataError):
    """Rows don't fit their table's declaration."""
