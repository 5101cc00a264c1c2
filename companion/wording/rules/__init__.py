"""The house rules in words: the crib, the lesson, the rule sheet and a set that is shared."""
