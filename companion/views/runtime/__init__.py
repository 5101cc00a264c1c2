"""What runs the screens: the device, the stack of screens, and the tie to a Flet page."""
