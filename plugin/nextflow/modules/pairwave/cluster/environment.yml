# pairwave has no conda package: the program comes from the PATH.
channels:
  - conda-forge
dependencies:
  - conda-forge::sed=4.9
