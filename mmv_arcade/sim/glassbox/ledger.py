"""The ledger: what each of a game's `ledger` lines has earned or cost."""

from dataclasses import dataclass, field

from mmv_arcade.engine.fields import SignedTotal, Unhashed


@dataclass
class Ledger:
    """In dollars, by line. What is spent is below 0."""

    today: Unhashed[dict[str, SignedTotal]] = field(default_factory=dict)
    yesterday: Unhashed[dict[str, SignedTotal]] = field(default_factory=dict)

    def __copy__(self) -> "Ledger":
        return Ledger(self.today.copy(), self.yesterday.copy())

    def enter(self, line: str, dollars: int) -> None:
        if dollars:
            self.today[line] = self.today.get(line, 0) + dollars
