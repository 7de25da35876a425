"""The one exception that stands for a user's mistake."""


class SpanrankError(Exception):
    """Bad input or settings. The message names the file, the record, the fault and the fix."""
