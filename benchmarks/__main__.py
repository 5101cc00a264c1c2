"""`python -m benchmarks [NAME ...]` prints each figure beside its baseline from the same run."""

import argparse
from importlib import import_module

NAMES = (
    "first_session",
    "clerk_taps",
    "learning",
    "own_taps",
    "story",
    "many_phones",
    "tapping",
    "season",
    "importing",
    "offline_start",
    "offline_scores",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(NAMES)} (default: all)")
    names = parser.parse_args().names
    if unknown := set(names) - set(NAMES):
        parser.error(f"there is no benchmark called {min(unknown)}")
    print("| Figure | Measured | Baseline | Ratio | Limit |\n|---|---|---|---|---|")
    for name in names or NAMES:
        for figure in import_module(f"benchmarks.{name}").measure():
            ratio = f"{figure.ratio:.2f}×" if figure.baseline else ""
            value, baseline = (
                f"{number:{',.0f' if number >= 100 else '.3g'}} {figure.unit}"
                for number in (figure.value, figure.baseline)
            )
            print(f"| {figure.name} | {value} | {baseline} | {ratio} | {figure.limit} |", flush=True)


if __name__ == "__main__":
    main()
