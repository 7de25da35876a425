"""Models that choose among the candidates."""
