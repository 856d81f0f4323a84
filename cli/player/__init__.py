"""The subcommands of `tapete player`, by topic."""
