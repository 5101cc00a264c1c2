"""A session between rounds: the deal, the scoreboard, the seats and the result."""
