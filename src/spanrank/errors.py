"""The exception for a user's mistake, and the warning for a surprise."""


class SpanrankError(Exception):
    """Bad input or settings. The message names the file, the record, the fault and the fix."""


class SpanrankWarning(UserWarning):
    """The work goes on, but the result is not quite what a user may expect."""
