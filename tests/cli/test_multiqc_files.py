"""The two files that --multiqc writes beside the run's own section."""

import json

from sequences import fasta
from tool import USAGE_ERROR, Tool

JOB = "cross q.fa t.fa -m edit --max-distance 1"


def write_inputs(pairwave: Tool) -> None:
    pairwave.write("q.fa", fasta([("a", "AAAA"), ("b", "AAAC"), ("c", "CCCC"), ("d", "GGGG")]))
    pairwave.write("t.fa", fasta([("t", "AAAA")]))


def test_share_matched_and_cumulative_line(pairwave: Tool) -> None:
    write_inputs(pairwave)
    pairwave.run(f"{JOB} --multiqc whole_mqc.json")
    for shard in [1, 2]:
        pairwave.run(f"{JOB} --shard {shard}/2 -o {shard}.part")
    pairwave.run("merge 1.part 2.part --multiqc merged_mqc.json")
    for name in ["whole", "merged"]:
        assert json.loads(pairwave.read(f"{name}.general_stats_mqc.json"))["data"] == {name: {"matched": 50, "rows": 2}}
        assert json.loads(pairwave.read(f"{name}.overlay_mqc.json"))["data"] == {name: [[0.75, 50], [1, 100]]}


def test_another_name_gets_only_the_section(pairwave: Tool) -> None:
    write_inputs(pairwave)
    pairwave.run(f"{JOB} --multiqc section.json")
    assert [file.name for file in pairwave.folder.glob("*.json")] == ["section.json"]


def test_they_replace_no_other_file_of_the_job(pairwave: Tool) -> None:
    write_inputs(pairwave)
    assert "two outputs" in pairwave.refusal(f"{JOB} --multiqc s_mqc.json --stats s.overlay_mqc.json", USAGE_ERROR)
