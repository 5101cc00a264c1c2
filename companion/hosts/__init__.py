"""Where the app runs: on a server, in a browser or in a phone package."""
