"""Holds each measured figure to the one in test/scores/figures.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

TESTS = Path(__file__).resolve().parents[1]
FIGURES = TESTS / "scores/figures.toml"


@dataclass
class Share:
    key: str
    good: int
    total: int
    what: str
    goal: float

    def __str__(self) -> str:
        return f"{self.good} of {self.total} {self.what}"

    def entry(self) -> Any:
        return [self.good, self.total]

    def meets_goal(self) -> bool:
        return self.total > 0 and self.good >= self.goal * self.total

    def holds(self, held: Any) -> bool:
        """The share counts too, or new misses could hide behind a set that grows."""
        good, total = map(int, held)
        return self.good >= good and self.good * total >= good * self.total


@dataclass
class Amount:
    """A figure of which less is better."""

    key: str
    value: float
    what: str
    goal: float

    def __str__(self) -> str:
        return f"{self.value:g} {self.what}"

    def entry(self) -> Any:
        return self.value

    def meets_goal(self) -> bool:
        return self.value <= self.goal

    def holds(self, held: Any) -> bool:
        return self.value <= float(held)


Figure = Share | Amount


def judge(figures: list[Figure], score: str, data: Path) -> bool:
    """Prints the figures, and says whether all hold. Data from elsewhere has only the goals."""
    if not data.is_relative_to(TESTS / "data"):
        return judge_by_goals(figures)
    names = [*data.relative_to(TESTS / "data").parts, score]
    held = tomllib.loads(FIGURES.read_text())
    for name in names:
        held = held.get(name, {})
    place = f"[{'.'.join(names)}] in {FIGURES.relative_to(TESTS.parent)}"
    holds = True
    for each in figures:
        print(each)
        entry = f"{each.key} = {each.entry()}"
        if each.key not in held:
            print(f"error: nothing holds this figure; put `{entry}` under {place}")
            holds = False
        elif not each.holds(held[each.key]):
            print(f"error: accuracy fell to `{entry}`; {place} holds {held[each.key]}")
            holds = False
        elif each.entry() != held[each.key]:
            print(f"better than {held[each.key]}; to hold it, put `{entry}` under {place}")
    return holds


def judge_by_goals(figures: list[Figure]) -> bool:
    for each in figures:
        goal = f"{each.goal:.0%}" if isinstance(each, Share) else f"{each.goal:g} at most"
        print(f"{each} (goal {goal})")
    return all(each.meets_goal() for each in figures)
