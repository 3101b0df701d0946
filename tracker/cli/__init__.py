"""The command line. No subcommand imports Qt."""
