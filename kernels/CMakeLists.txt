find_package(PkgConfig REQUIRED)
pkg_check_modules(HIGHWAY REQUIRED IMPORTED_TARGET GLOBAL libhwy)

add_library(pairwave_types INTERFACE)
target_include_directories(pairwave_types INTERFACE include)

# A source cannot share a unit if it has its own copy of the recurrences, or is included for each instruction set.
set(apart cpu/bucket_scan.cpp cpu/close_pairs.cpp cpu/encode.cpp cpu/grid_task.cpp cpu/hamming_kernels.cpp
  cpu/lane_scanner.cpp cpu/long_sweep.cpp cpu/pair_bits.cpp cpu/pair_cells.cpp cpu/short_pattern.cpp cpu/sieve.cpp)
add_layer(pairwave_kernels FOLDERS . EXCEPT cuda/ ${apart})
target_sources(pairwave_kernels PRIVATE ${apart})
target_link_libraries(pairwave_kernels PUBLIC pairwave_types PRIVATE PkgConfig::HIGHWAY)
# Each target costs compile time. SSSE3 is within a few years of SSE4, and the lower bits are later forms of AVX-512.
target_compile_definitions(pairwave_kernels PUBLIC "HWY_DISABLED_TARGETS=(HWY_SSSE3+HWY_AVX3-1)")

if(PAIRWAVE_CUDA)
  find_sources(host cuda)
  list(REMOVE_ITEM host cuda/absent.cpp)
  compile_as_one(pairwave_kernels gpu_host.cpp ${host})
  compile_as_one(pairwave_kernels grids.cu
    cuda/grid_best.cu cuda/grid_bits.cu cuda/grid_cells.cu cuda/hamming_grid.cu cuda/scanner.cu)
  compile_as_one(pairwave_kernels lists.cu
    cuda/bundle_fill.cu cuda/bundle_walk.cu cuda/hamming_list.cu cuda/pair_fill.cu cuda/pair_finish.cu cuda/pair_layout.cu)
  # Without machine code, the driver compiles a whole unit at its first use. The probe must say so before that.
  target_sources(pairwave_kernels PRIVATE cuda/probe.cu)
  target_include_directories(pairwave_kernels SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
else()
  target_sources(pairwave_kernels PRIVATE cuda/absent.cpp)
endif()
