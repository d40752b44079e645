"""The one way in which an import fails."""


class ImportFailedError(Exception):
    """Its message is for the user."""
