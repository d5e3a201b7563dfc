#!/usr/bin/env python3
"""Counts each gene's hits in each sample, from files named SAMPLE.hits.tsv, and draws them for MultiQC."""

import argparse
import html
import json
import sys
from collections import Counter
from pathlib import Path

from names import open_text, printable, unquoted, write_table

# The first step is steep, so that one hit stands out from none beside a gene with many copies.
COLOURS = [[0, "#f5f5f5"], [0.001, "#9ecae1"], [1, "#08519c"]]


def queries(table: Path) -> list[str]:
    """The names stay as pairwave spells them in TSV."""
    with open_text(table) as lines:
        header, *rows = (line.rstrip("\n").split("\t") for line in lines)
    column = header.index("query")
    return [row[column] for row in rows]


def label(gene: str) -> str:
    """Plotly reads tags in a label. It decodes &lt;, &gt; and &amp;, but not &quot;."""
    return html.escape(printable(unquoted(gene)), quote=False)


def heat_map_section(genes: list[str], samples: dict[str, Counter[str]]) -> dict[str, object]:
    found = [gene for gene in genes if any(hits[gene] for hits in samples.values())]
    section = {
        "id": "gene_presence",
        "section_name": "Gene presence",
        "description": f"Hits of the genes found in some sample: {len(found):,} of the {len(genes):,}"
        " in <code>presence.tsv</code>.",
    }
    if not found:
        return {**section, "plot_type": "html", "data": "<p>No gene was found in any sample.</p>"}
    return {
        **section,
        "plot_type": "heatmap",
        "pconfig": {
            "id": "gene_presence_plot",
            "title": "Hits per gene and sample",
            "xlab": "Sample",
            "ylab": "Gene",
            "zlab": "Hits",
            "min": 0,
            "colstops": COLOURS,
            "tt_decimals": 0,
            "square": False,
            "ycats_samples": False,
        },
        "xcats": list(samples),
        "ycats": [label(gene) for gene in found],
        "data": [[hits[gene] for hits in samples.values()] for gene in found],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("genes", type=Path, help="from pairwave search --counts, of which only the names are read")
    parser.add_argument("hits", type=Path, nargs="+", help="from pairwave search, in the order of the columns")
    parser.add_argument("--folder", type=Path, default=Path(), help="where to write the table and the section")
    arguments = parser.parse_args()
    folder: Path = arguments.folder

    # A hit gives only its gene's name, so genes of one name share a row.
    genes = list(dict.fromkeys(queries(arguments.genes)))
    if not genes:
        sys.exit("the file of genes holds no records")
    # The numbers of --counts would include the alleles that lost their locus to a better one.
    samples = {hits.name.removesuffix(".hits.tsv"): Counter(queries(hits)) for hits in arguments.hits}
    rows = ([gene, *(str(hits[gene]) for hits in samples.values())] for gene in genes)
    write_table(folder / "presence.tsv", [["gene", *samples], *rows])
    (folder / "presence.tsv_mqc.json").write_text(json.dumps(heat_map_section(genes, samples)))


if __name__ == "__main__":
    main()
