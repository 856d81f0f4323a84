"""Truco: three tricks, with bets on the tricks, the envido and the flor."""
