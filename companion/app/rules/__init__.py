"""Agreeing the house rules: the answers so far, the saved sets, and the wizard that joins the two."""
