"""Looking after a host: its backups, what it may keep, and its way to Discord."""
