find_package(PkgConfig REQUIRED)
pkg_check_modules(HIGHWAY REQUIRED IMPORTED_TARGET GLOBAL libhwy)

add_library(pairwave_types INTERFACE)
target_include_directories(pairwave_types INTERFACE include)

# A source cannot share a unit if it has its own copy of the recurrences, or is included for each instruction set.
set(apart cpu/bucket_scan.cpp cpu/close_pairs.cpp cpu/encode.cpp cpu/grid_task.cpp cpu/hamming_kernels.cpp
  cpu/lane_scanner.cpp cpu/long_sweep.cpp cpu/pair_bits.cpp cpu/pair_cells.cpp cpu/short_pattern.cpp cpu/sieve.cpp)
add_layer(pairwave_kernels FOLDERS . EXCEPT cuda/ ${apart})
target_sources(pairwave_kernels PRIVATE ${apart})
set_source_files_properties(${apart} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
target_link_libraries(pairwave_kernels PUBLIC pairwave_types PRIVATE PkgConfig::HIGHWAY)
# Each instruction set costs compile time. SSSE3 is within a few years of SSE4, and the lower bits are later forms of
# AVX-512. SVE's vectors have no size, so a strip cannot hold them.
set(left_out HWY_SSSE3+HWY_AVX3-1+HWY_SVE+HWY_SVE2+HWY_SVE_256+HWY_SVE2_128)
file(STRINGS /proc/cpuinfo has_avx2 REGEX " avx2 " LIMIT_COUNT 1)
if(has_avx2 AND NOT PAIRWAVE_SSE4)
  string(APPEND left_out +HWY_SSE4)
endif()
target_compile_definitions(pairwave_kernels PUBLIC "HWY_DISABLED_TARGETS=(${left_out})")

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
