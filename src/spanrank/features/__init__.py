"""Feature matrices made from candidate dumps."""
