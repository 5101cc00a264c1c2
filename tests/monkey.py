"""What a seeded monkey taps and types, on a headless screen or in Chromium."""

NAMES = ("Åse", "åse ", "Bo", "=1+1", "pile", 'A "B", C', "王小明", "x" * 41, "", "{name}", "Kim🔥", "W" * 40)
PASTED = ("rules: norwegian, jokers=wild, sequences=3, snap=yes", "rules: low=2", "hello")


def next_tap(random, buttons, visits):
    """Leans towards what has been tapped least, so that every screen is reached."""
    weights = [(3 if id in ("next", "confirm") else 1) / (1 + visits[id]) ** 0.7 for id in buttons]
    (id,) = random.choices(buttons, weights)
    visits[id] += 1
    return id


def next_text(random):
    return random.choice(NAMES + PASTED)
