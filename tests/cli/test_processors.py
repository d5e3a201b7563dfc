"""Another processor's build gives the same bytes. `./dev test arm` names the two programs."""

import os
from pathlib import Path

import pytest
from example import write_example
from tool import Tool

JOBS = [
    "all genes.fa -m global -o out.phy",
    "all amplicons.fa -m edit --min-similarity 0.97 -a -o out.tsv",
    "all outbreak.fa --preset genomes -f matrix -o out.tsv",
    "all peptides.fa -m hamming --max-distance 4 -o out.tsv",
    "all gene_orders.fa --alphabet tokens -a -o out.tsv",
    "all families.fa --preset needle -o out.svg",
    "cross reads.fq references.fa -m local --top 1 --columns query,target,cigar,identity,evalue,bit_score -o out.tsv",
    "cross enzymes.fa proteome.fa --preset blast -o out.m8",
    "cross shotgun.fq targets.faa --translate --preset blast -o out.m8",
    "cross clones.fa plasmid.fa --preset genomes --circular --columns query,differences -o out.tsv",
    "search resistance.fa isolate_1.fa isolate_2.fa --preset genes -o out.gff",
    "search guides.fa genome.fa --max-distance 4 -o out.bed",
    "cluster amplicons.fa --min-similarity 0.97 -o out.tsv",
    "cluster dataset.fa --preset proteins --min-identity 0.5 -o out.tsv",
]


@pytest.mark.skipif("PAIRWAVE_REFERENCE" not in os.environ, reason="PAIRWAVE_REFERENCE names no second program")
@pytest.mark.parametrize("job", JOBS)
def test_same_bytes_on_another_processor(pairwave: Tool, job: str) -> None:
    write_example(pairwave.folder)
    outputs = []
    for tool in (pairwave, Tool(Path(os.environ["PAIRWAVE_REFERENCE"]), pairwave.folder)):
        tool.run(job)
        outputs.append(tool.read(job.split()[-1]))
    assert outputs[0].count(b"\n") > 1
    assert outputs[0] == outputs[1]
