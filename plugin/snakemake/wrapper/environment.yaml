# pairwave has no conda package: the program comes from the PATH.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python =3.11
