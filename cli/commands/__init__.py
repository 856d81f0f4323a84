"""The subcommands of `tapete`, a file each."""
