c_stdlib:
  - sysroot
c_stdlib_version:
  - "2.28"
cuda_compiler:
  - cuda-nvcc
cuda_compiler_version:
  - "13.0"
cxx_compiler:
  - gxx
cxx_compiler_version:
  - "14"
