"""The data folder and the backup file."""
