"""Train a small network to predict the next move, and measure it on games that it has not seen.

    pip install . torch
    fivescan generate --count 20000 --rule renju -o games.five
    python examples/train_policy.py games.five

It takes about two minutes of CPU time.
"""

import sys
from collections import Counter
from collections.abc import Iterator

import torch
from torch import nn
from torch.utils.data import DataLoader, IterableDataset

import fivescan

EPOCHS = 1
SPLIT = (80, 10, 10)


class Positions(IterableDataset[fivescan.PositionBatch]):
    """Each worker of the loader iterates over this, and fivescan gives each its own games."""

    def __init__(self, path: str, part: str, epoch: int = 0) -> None:
        self.path, self.part, self.epoch = path, part, epoch

    def __iter__(self) -> Iterator[fivescan.PositionBatch]:
        return fivescan.positions(
            self.path, 256, mask=True, split=SPLIT, part=self.part, shuffle=True, symmetries="random", epoch=self.epoch
        )


def loader(path: str, part: str, epoch: int = 0) -> DataLoader[fivescan.PositionBatch]:
    # The positions come in batches already.
    return DataLoader(Positions(path, part, epoch), batch_size=None, num_workers=2)


def scores(network: nn.Module, planes: torch.Tensor, legal: torch.Tensor) -> torch.Tensor:
    return network(planes.float()).flatten(1).masked_fill(~legal.flatten(1), -torch.inf)


def main(path: str) -> None:
    torch.manual_seed(0)
    network = nn.Sequential(
        nn.Conv2d(2, 24, 9, padding=4), nn.ReLU(), nn.Conv2d(24, 16, 3, padding=1), nn.ReLU(), nn.Conv2d(16, 1, 1)
    )
    optimizer = torch.optim.Adam(network.parameters(), lr=0.003)
    played: Counter[int] = Counter()
    for epoch in range(EPOCHS):
        for batch in loader(path, "train", epoch):
            optimizer.zero_grad()
            nn.functional.cross_entropy(scores(network, batch.planes, batch.legal), batch.move).backward()
            optimizer.step()
            played.update(batch.move.tolist())

    [(commonest, _)] = played.most_common(1)
    positions = by_network = by_commonest = 0
    with torch.no_grad():
        for batch in loader(path, "test"):
            positions += len(batch.move)
            by_network += int((scores(network, batch.planes, batch.legal).argmax(1) == batch.move).sum())
            by_commonest += int((batch.move == commonest).sum())
    print(f"Of {positions:,} test positions, the network predicts {by_network / positions:.1%} of the moves,")
    print(f"and the commonest move {by_commonest / positions:.1%}.")


if __name__ == "__main__":
    main(sys.argv[1])
