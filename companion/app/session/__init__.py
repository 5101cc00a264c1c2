"""A session: starting it, the commands that change it, and its scoreboard."""
