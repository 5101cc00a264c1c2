"""The season's table, and each player's page."""
