"""The table and the scoreboard for a phone that lies flat among the players."""
