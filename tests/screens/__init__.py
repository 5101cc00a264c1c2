"""The screens, driven without a browser."""
