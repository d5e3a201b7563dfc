"""The two ways in which a benchmark goes wrong."""


class SetupError(Exception):
    """Nothing can be measured until the user acts."""


class JobError(Exception):
    """One job has no figure; the others go on."""
