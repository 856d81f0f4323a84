"""Running Tapete: its processes, its data folder and its private Redis."""
