"""One whole game for each game and preset, as text, so that a change of rule shows as a diff."""
