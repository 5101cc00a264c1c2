"""What comes in from outside. A sheet becomes a backup, a backup is merged, and the result is shown first."""
