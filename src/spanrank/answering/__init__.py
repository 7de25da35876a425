"""Answers and calibrators for users' own data, outside the workflow."""
