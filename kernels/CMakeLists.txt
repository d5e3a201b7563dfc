find_package(PkgConfig REQUIRED)
pkg_check_modules(HIGHWAY REQUIRED IMPORTED_TARGET GLOBAL libhwy)

add_library(pairwave_types INTERFACE)
target_include_directories(pairwave_types INTERFACE include)

# A source cannot share a unit if it has its own copy of the recurrences, or is included for each instruction set.
set(apart cpu/bucket_scan.cpp cpu/close_pairs.cpp cpu/encode.cpp cpu/grid_task.cpp cpu/hamming_kernels.cpp
  cpu/lane_scanner.cpp cpu/long_sweep.cpp cpu/pair_bits.cpp cpu/pair_cells.cpp cpu/short_pattern.cpp cpu/sieve.cpp)
add_layer(pairwave_kernels FOLDERS . EXCEPT cuda/ ${apart})
target_sources(pairwave_kernels PRIVATE ${apart})
# These are worth -O3, but not a copy of each shared function for each caller, nor of a loop's body for each lane.
set_source_files_properties(${apart} PROPERTIES COMPILE_OPTIONS
  "$<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-O3;-fno-ipa-cp-clone;--param=max-completely-peel-times=8>")
target_link_libraries(pairwave_kernels PUBLIC pairwave_types PRIVATE PkgConfig::HIGHWAY)
# Each instruction set costs compile time. SSSE3 is within a few years of SSE4, and the lower bits are later forms of
# AVX-512. SVE's vectors have no size, so a strip cannot hold them.
set(left_out HWY_SSSE3+HWY_AVX3-1+HWY_SVE+HWY_SVE2+HWY_SVE_256+HWY_SVE2_128)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  # Every such processor has NEON. Highway marks its functions +crypto, and GCC then inlines them only into the like.
  # The kernels use none of those instructions.
  target_compile_definitions(pairwave_kernels PUBLIC HWY_COMPILE_ONLY_STATIC)
  target_compile_options(pairwave_kernels PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-march=armv8-a+crypto>)
endif()
file(STRINGS /proc/cpuinfo has_avx2 REGEX " avx2 " LIMIT_COUNT 1)
if(has_avx2 AND NOT PAIRWAVE_FOR_ANY_MACHINE)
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
  # The kernels differ only in whether they use DPX, so all cards can share two runs of the compiler's front end.
  if(CMAKE_CUDA_ARCHITECTURES STREQUAL "${every_card}")
    set_target_properties(pairwave_kernels PROPERTIES CUDA_ARCHITECTURES OFF)
    target_compile_options(pairwave_kernels PRIVATE
      "$<$<COMPILE_LANGUAGE:CUDA>:--generate-code=arch=compute_75,code=[sm_75,sm_80]>"
      "$<$<COMPILE_LANGUAGE:CUDA>:--generate-code=arch=compute_90,code=[sm_90,sm_100,sm_120,compute_90]>")
  endif()
  # The probe tells whether the driver has had to compile it, so it is built for each card, and is loaded alone.
  add_library(pairwave_probe STATIC cuda/probe.cu)
  target_include_directories(pairwave_probe PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(pairwave_kernels PRIVATE pairwave_probe)
  target_include_directories(pairwave_kernels SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
else()
  target_sources(pairwave_kernels PRIVATE cuda/absent.cpp)
endif()
