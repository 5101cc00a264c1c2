"""What people see. Each screen draws itself from its own state."""
