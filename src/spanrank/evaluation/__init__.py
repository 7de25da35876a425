"""Scores of answers and of confidences."""
