"""Adversarial versions of SQuAD-style examples."""
