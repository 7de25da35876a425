"""Examples, candidates and their stored forms: the types through which the stages meet."""
