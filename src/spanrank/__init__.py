"""Better answers and a trustworthy confidence from any extractive QA model."""
