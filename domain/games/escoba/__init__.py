"""La Escoba: capture table cards that make fifteen with one from the hand."""
