"""Joins the setting `options` to a workflow's defaults."""

import argparse
import sys

HIT_DEFAULTS = {
    "--mode": "edit",
    "--free-ends": "target",
    "--min-similarity": "0.8",
    # A shorter read would tie with most references, and get a row for each.
    "--min-length": "8",
}
NAMING_SIMILARITY = "0.97"
ALIGNMENT_COLUMNS = ["query_start", "query_end", "target_start", "target_end", "identity", "cigar"]


def parse(words: list[str], *names: str) -> tuple[argparse.Namespace, list[str]]:
    """Returns the values of these options, each spelled as in `-m --mode`, and the other words."""
    parser = argparse.ArgumentParser(prog="options", add_help=False, allow_abbrev=False)
    for name in names:
        parser.add_argument(*name.split())
    return parser.parse_known_args(words)


def has_any(words: list[str], *names: str) -> bool:
    return any(word.partition("=")[0] in names for word in words)


def has_own_mode(given: list[str]) -> bool:
    return any(vars(parse(given, "-m --mode", "--preset")[0]).values())


def defaults_left(defaults: dict[str, str], given: list[str]) -> list[str]:
    """pairwave refuses an option that is given twice."""
    return [word for name, value in defaults.items() if not has_any(given, name) for word in (name, value)]


def hit_options(given: list[str], align: bool) -> list[str]:
    """Asks for each query's best references. The leading columns are those of hits.Hit, and the rest are the user's."""
    own_mode = has_own_mode(given)
    words = given if own_mode else [*defaults_left(HIT_DEFAULTS, given), *given]
    values, _ = parse(words, "-m --mode", "--strand", "--columns")
    measures = {
        "lcs": ["score", "similarity"],
        "edit": ["distance", "similarity"],
        "hamming": ["distance", "similarity"],
    }.get(values.mode, ["score"])
    strand_first = values.strand == "both" or not own_mode
    shown = ["query", "target", "query_length", "target_length", *(["strand"] if strand_first else []), *measures]
    if values.columns:
        shown = values.columns.split(",")
    if has_any(given, "-a", "--align") or (align and not own_mode and not values.columns):
        shown += ALIGNMENT_COLUMNS
    if not (strand_first or values.columns):
        shown.append("strand")
    likeness = "similarity" if "similarity" in measures else "identity"
    leading = ["query_index", "query", "query_header", "query_length", "target", "target_length", "distance", likeness]
    others = [word for word in parse(words, "--columns")[1] if word not in ("-a", "--align")]
    return [*others, "--top", "1", "--keep-ties", "--keep-unmatched", "--columns", ",".join(leading + shown)]


def screen_options(given: list[str]) -> list[str]:
    """The table of presence is counted from the column `query` of the hits."""
    values, _ = parse(given, "-f --format", "--columns", "--counts", "--pattern")
    for name in ("format", "counts", "pattern"):
        if getattr(values, name) is not None:
            sys.exit(f"screen chooses its own inputs and outputs, so leave --{name} out of the options")
    columns = (values.columns or "query").split(",")
    if "query" not in columns or has_any(given, "--no-header"):
        sys.exit("screen counts the hits by their column 'query', so keep that column and the header")
    if "sample" in columns:
        sys.exit("the column 'sample' would hold the assembly's file name, not the sheet's sample; leave it out")
    return given if has_own_mode(given) else ["--preset", "genes", *given]


def length_options(given: list[str]) -> list[str]:
    """The user's own --min-length replaces the counting scripts' rule for short reads."""
    return ["--any-length"] if has_any(given, "--min-length") else []


def naming_options(given: list[str]) -> list[str]:
    """The user's own threshold has already chosen the references that are close enough."""
    return ["--name-from", "0" if has_any(given, "--min-similarity", "--min-identity") else NAMING_SIMILARITY]
