"""The groups and the sessions in memory, and how they are read and saved."""
