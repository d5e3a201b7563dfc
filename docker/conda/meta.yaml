{% set version = "0.3.0" %}

package:
  name: pairwave
  version: {{ version }}

source:
  git_url: ../..  # The committed source. docker/bioconda.sh puts a published archive in its place.

build:
  number: 0
  skip: true  # [not linux or py < 310]
  run_exports:
    - {{ pin_subpackage("pairwave", max_pin="x.x") }}
  ignore_run_exports_from:
    # CUDA's runtime is linked statically, so a user needs only the driver, and not even that for the CPU.
    - {{ compiler("cuda") }}

requirements:
  build:
    - {{ compiler("cxx") }}
    - {{ compiler("cuda") }}
    - {{ stdlib("c") }}
    - cmake >=3.22
    - ninja
    - pkg-config
  host:
    - bzip2
    - htslib >=1.13
    - isa-l
    - libboost-devel
    - libdeflate
    - libhwy
    - libiconv
    - liblzma-devel
    - nanobind >=3.1,<4
    - nlohmann_json
    - numpy
    - python
    - re2
    - tbb-devel
    - xxhash
    - zlib
    - zstd
  run:
    - htslib >=1.13
    - numpy >=1.23
    - python

test:
  imports:
    - pairwave
  commands:
    - pairwave --version | grep -Fx "pairwave {{ version }}"
    - pairwave doctor
    - pairwave pairs --literal GATTACA GCATGCT -m edit --columns distance --no-header | grep -x 4
    - python -c "import pairwave; assert pairwave.align('GATTACA', 'GCATGCT', mode='edit').distance == 4"

about:
  license: MIT
  license_family: MIT
  license_file: LICENSE
  summary: Exact comparison of many sequence pairs, on a GPU or on CPU vector units
