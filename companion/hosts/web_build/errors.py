"""The one error that a build raises."""


class BuildError(Exception):
    """The build stopped, for the reason given in one line."""
