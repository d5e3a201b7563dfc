find_package(PkgConfig REQUIRED)
pkg_check_modules(HIGHWAY REQUIRED IMPORTED_TARGET GLOBAL libhwy)

add_library(pairwave_types INTERFACE)
target_include_directories(pairwave_types INTERFACE include)

add_layer(pairwave_kernels FOLDERS . EXCEPT cuda/)
target_link_libraries(pairwave_kernels PUBLIC pairwave_types PRIVATE PkgConfig::HIGHWAY)
# Each target costs compile time. SSSE3 is within a few years of SSE4, and the lower bits are later forms of AVX-512.
target_compile_definitions(pairwave_kernels PUBLIC "HWY_DISABLED_TARGETS=(HWY_SSSE3+HWY_AVX3-1)")

if(PAIRWAVE_CUDA)
  target_sources(pairwave_kernels PRIVATE
    cuda/bundle_fill.cu
    cuda/bundle_walk.cu
    cuda/grid_bits.cu
    cuda/grid_cells.cu
    cuda/grid_best.cu
    cuda/hamming_grid.cu
    cuda/hamming_list.cu
    cuda/pair_fill.cu
    cuda/pair_finish.cu
    cuda/pair_layout.cu
    cuda/probe.cu
    cuda/scanner.cu
    cuda/bundle_plan.cpp
    cuda/bundle_runner.cpp
    cuda/gpu_backend.cpp
    cuda/grid_runner.cpp
    cuda/large_trace.cpp
    cuda/pair_plan.cpp
    cuda/pair_runner.cpp
    cuda/runtime.cpp
    cuda/walk_results.cpp)
  target_include_directories(pairwave_kernels SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
else()
  target_sources(pairwave_kernels PRIVATE cuda/absent.cpp)
endif()
