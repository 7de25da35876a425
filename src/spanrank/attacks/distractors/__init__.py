"""Sentences that look like the answer to a question and are not (after Jia & Liang 2017)."""
