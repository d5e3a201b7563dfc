# The program comes from the PATH. If one of your channels has the package that docker/conda builds, add that channel
# and `pairwave=0.3.0` here.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python =3.11
