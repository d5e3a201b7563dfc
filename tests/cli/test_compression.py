"""Every compression, whole and damaged."""

import pytest
from sequences import family, fasta
from tool import INPUT_ERROR, Tool

COMPRESSORS = ["gzip", "bgzip", "bzip2", "xz", "zstd"]


def compress(pairwave: Tool, compressor: str, text: str) -> bytes:
    return pairwave.shell(f"{compressor} <{pairwave.write('plain', text)}").stdout


@pytest.mark.parametrize(
    ("first", "second"), [*zip(COMPRESSORS, COMPRESSORS, strict=True), ("bgzip", "gzip"), ("gzip", "bgzip")]
)
def test_joined_streams_read_as_one_whatever_the_name(pairwave: Tool, first: str, second: str) -> None:
    text = fasta(family(600, 600))
    pairwave.write("s.txt", compress(pairwave, first, text[:200_001]) + compress(pairwave, second, text[200_001:]))
    assert pairwave.run("pairs s.txt") == pairwave.run(f"pairs {pairwave.write('plain.gz', text)}")


@pytest.mark.parametrize("compressor", COMPRESSORS)
def test_an_empty_stream_is_an_empty_file(pairwave: Tool, compressor: str) -> None:
    pairwave.write("s", compress(pairwave, compressor, ""))
    assert pairwave.warnings("all s") == ["pairwave: warning: s holds no records"]


@pytest.mark.parametrize("compressor", [*COMPRESSORS, "samtools view --no-PG -b"])
def test_cut_at_every_byte(pairwave: Tool, compressor: str) -> None:
    packed = compress(pairwave, compressor, "@HD\tVN:1.6\n" + "r\t4\t*\t0\t0\t*\t*\t0\t0\tACGT\t*\n" * 2)
    assert pairwave.rows(f"pairs {pairwave.write('cut', packed)}", "score") == ["4"]
    for length in range(1, len(packed)):
        pairwave.write("cut", packed[:length])
        assert "cut: " in pairwave.refusal("pairs cut -o out.tsv", INPUT_ERROR), length


@pytest.mark.parametrize("compressor", COMPRESSORS)
def test_a_second_stream_cut_in_its_header(pairwave: Tool, compressor: str) -> None:
    packed = compress(pairwave, compressor, ">a\nAC\n>b\nAG\n")
    for length in range(1, 20):
        assert "standard input: " in pairwave.refusal("pairs -", INPUT_ERROR, stdin=packed + packed[:length]), length


@pytest.mark.parametrize("compressor", COMPRESSORS)
def test_damage_in_a_large_file(pairwave: Tool, compressor: str) -> None:
    packed = compress(pairwave, compressor, fasta(family(600, 600)))
    middle = len(packed) // 2
    flipped = packed[:middle] + bytes([packed[middle] ^ 16]) + packed[middle + 1 :]
    for damaged in (packed[:middle], packed[:-1], packed[:-8], packed[:-28], flipped):
        assert "bad: " in pairwave.refusal(f"pairs {pairwave.write('bad', damaged)} -o out.tsv", INPUT_ERROR)


@pytest.mark.parametrize("compressor", ["gzip", "bgzip"])
@pytest.mark.parametrize("zeros", [1, 100_000])
def test_gzip_padded_with_zeros(pairwave: Tool, compressor: str, zeros: int) -> None:
    padded = compress(pairwave, compressor, ">a\nAC\n>b\nAG\n") + bytes(zeros)
    assert pairwave.rows(f"pairs {pairwave.write('s.gz', padded * 2)}", "query,target,score") == ["a b 1"] * 2
    assert "corrupt" in pairwave.refusal(f"pairs {pairwave.write('s.gz', padded + b'more text')}", INPUT_ERROR)


def test_gzip_whose_damage_derails_the_decoder(pairwave: Tool) -> None:
    damaged = bytes.fromhex("1f8b0800034e4342492e737261b4ab2fcf4be57274000ff1e3523053484cd64d2fe5b24b00")
    assert "corrupt" in pairwave.refusal(f"pairs {pairwave.write('s.gz', damaged)}", INPUT_ERROR)
