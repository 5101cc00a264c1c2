"""The house rules: learning them, agreeing them in the wizard, and saving and sharing them."""
