"""Networks of any size, in shapes that strain different parts of a kernel."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

Links = list[tuple[int, int]]


def path(size: int) -> Links:
    return [(node, node + 1) for node in range(size)]


def tree(size: int) -> Links:
    chance = random.Random(1)
    return [(chance.randrange(node), node) for node in range(1, size + 1)]


def grid(size: int) -> Links:
    side = math.isqrt(size // 2)
    across = [(node - 1, node) for node in range(side * side) if node % side]
    return across + [(node - side, node) for node in range(side, side * side)]


def hubs(size: int) -> Links:
    """Every other node points at two of five hubs."""
    chance = random.Random(1)
    return [(node, hub) for node in range(5, size // 2) for hub in chance.sample(range(5), 2)]


def triangles(size: int) -> Links:
    return [(node, node - node % 3 + (node + 1) % 3) for node in range(size - size % 3)]


def scattered(size: int, degree: int = 4) -> Links:
    """No link is repeated, either way round."""
    chance = random.Random(1)
    links: dict[frozenset[int], tuple[int, int]] = {}
    while len(links) < size:
        tail, head = chance.randrange(size // degree), chance.randrange(size // degree)
        links.setdefault(frozenset((tail, head)), (tail, head))
    return list(links.values())


def dense(size: int) -> Links:
    return scattered(size, math.isqrt(size) // 2)


@dataclass(frozen=True)
class Shape:
    name: str
    links: Callable[[int], Links]  # About as many as asked for.
    directed: bool

    def write(self, size: int, file: Path) -> int:
        """Returns how many links it wrote."""
        links = self.links(size)
        file.write_text("".join(f"{tail} {head}\n" for tail, head in links))
        return len(links)


REGULAR = [
    Shape("Path", path, True),
    Shape("Path, undirected", path, False),
    Shape("Tree", tree, True),
    Shape("Tree, undirected", tree, False),
    Shape("Grid", grid, True),
    Shape("Grid, undirected", grid, False),
    Shape("Five hubs", hubs, True),
    Shape("Separate triangles, undirected", triangles, False),
]
RANDOM = [
    Shape("Random", scattered, True),
    Shape("Random, undirected", scattered, False),
    Shape("Dense", dense, True),
]
