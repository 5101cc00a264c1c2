"""The season: its table, each player's page and the story of a year."""
