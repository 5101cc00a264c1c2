"""What earlier releases promised."""
