#!/usr/bin/env python3
"""Builds a neighbour-joining tree from a PHYLIP matrix with QuickTree, and draws it for MultiQC."""

import argparse
import html
import json
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from names import open_text, printable, write_text

# QuickTree rounds to five decimals, which is a third of a SNP in a viral genome. So it gets magnified distances.
MAGNIFICATION = 1000
MOST_LEAVES_DRAWN = 500
ROW_HEIGHT = 16
TREE_WIDTH = 600
LETTER_WIDTH = 8


@dataclass
class Node:
    name: str = ""
    length: float = 0.0
    children: list["Node"] = field(default_factory=list)

    def height(self) -> float:
        return self.length + max((child.height() for child in self.children), default=0.0)


def join_neighbours(matrix: Path) -> tuple[str, list[str]]:
    """Returns a Newick tree whose leaves are numbers, and their names. QuickTree would not quote a name."""
    names: list[str] = []
    with open_text(matrix) as rows, tempfile.NamedTemporaryFile("w") as numbered:
        count = int(rows.readline())
        numbered.write(f"{count}\n")
        for row in rows:
            # Counting from the right leaves the name whole, whatever kind of space it holds.
            name, *distances = row.rsplit(" ", count)
            print(len(names), " ".join(f"{float(cell) * MAGNIFICATION:.5f}" for cell in distances), file=numbered)
            names.append(name)
        numbered.flush()
        if len(names) < 2:
            sys.exit(f"{matrix}: a tree needs at least two sequences, but there are {len(names)}")
        command = ["quicktree", "-in", "m", "-out", "t", numbered.name]
        try:
            tree = subprocess.check_output(command, text=True).replace("\n", "")
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"{matrix}: could not run quicktree: {error}")
    return re.sub(r"(?<=:)[^,);]+", lambda length: f"{float(length[0]) / MAGNIFICATION:.8f}", tree), names


def with_names(numbered_tree: str, names: list[str]) -> str:
    def label(leaf: re.Match[str]) -> str:
        name = names[int(leaf[0])]
        return "'" + name.replace("'", "''") + "'" if re.search(r"[][(),:;'\s]", name) else name

    return re.sub(r"(?<=[(,])\d+(?=:)", label, numbered_tree)


def parse(numbered_tree: str, names: list[str]) -> Node:
    open_nodes = [Node()]
    for token in re.findall(r"[()]|:[^,);]+|\d+", numbered_tree):
        siblings = open_nodes[-1].children
        if token == "(":
            siblings.append(Node())
            open_nodes.append(siblings[-1])
        elif token == ")":
            open_nodes.pop()
        elif token.startswith(":"):
            siblings[-1].length = max(0.0, float(token[1:]))
        else:
            siblings.append(Node(name=names[int(token)]))
    return open_nodes[0].children[0]


def draw(root: Node, names: list[str]) -> str:
    scale = TREE_WIDTH / (root.height() or 1.0)
    strokes: list[str] = []
    labels: list[str] = []

    def add_label(text: str, x: float) -> float:
        y = ROW_HEIGHT * (len(labels) + 1)
        labels.append(f'<text x="{x + 4:.1f}" y="{y + 4}">{html.escape(text)}</text>')
        return y

    def add_branch(node: Node, start: float) -> float:
        end = start + node.length * scale
        rows = []
        for child in node.children:
            rows.append(add_branch(child, end))
        if rows:
            strokes.append(f"M{end:.1f} {rows[0]:.1f}V{rows[-1]:.1f}")
        y = (rows[0] + rows[-1]) / 2 if rows else add_label(node.name, end)
        strokes.append(f"M{start:.1f} {y:.1f}H{end:.1f}")
        return y

    add_branch(root, 1.0)
    add_label("", 0.0)
    bar = float(f"{TREE_WIDTH / scale / 5:.1g}")
    strokes.append(f"M1 {add_label(f'distance {bar:g}', bar * scale + 1)}h{bar * scale:.1f}")
    width = TREE_WIDTH + LETTER_WIDTH * (max(map(len, names)) + 2)
    return (
        f'<svg width="{width}" height="{ROW_HEIGHT * (len(labels) + 1)}" font-size="12" fill="currentColor">'
        f'<path d="{"".join(strokes)}" fill="none" stroke="currentColor"/>{"".join(labels)}</svg>'
    )


def multiqc_section(tree_file: Path, numbered_tree: str, names: list[str]) -> dict[str, str]:
    drawable = len(names) <= MOST_LEAVES_DRAWN
    names = [printable(name) for name in names]
    return {
        "id": f"tree_{tree_file.stem.encode().hex()}",  # MultiQC would merge ids that differ in case or punctuation.
        "parent_id": "trees",
        "parent_name": "Trees",
        "parent_description": "Unrooted neighbour-joining trees, built by QuickTree from pairwave's distances.",
        "section_name": tree_file.stem,
        "description": f"{len(names)} sequences. The tree is in <code>{html.escape(tree_file.name)}</code>.",
        "plot_type": "html",
        "data": draw(parse(numbered_tree, names), names) if drawable else "<p>It is too large to draw here.</p>",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matrix", type=Path)
    parser.add_argument("--tree", type=Path, required=True, help="the Newick file to write")
    parser.add_argument("--multiqc", type=Path, required=True, help="the report's section to write (*_mqc.json)")
    arguments = parser.parse_args()

    sys.setrecursionlimit(10 * MOST_LEAVES_DRAWN)
    numbered_tree, names = join_neighbours(arguments.matrix)
    write_text(arguments.tree, with_names(numbered_tree, names) + "\n")
    arguments.multiqc.write_text(json.dumps(multiqc_section(arguments.tree, numbered_tree, names)))


if __name__ == "__main__":
    main()
