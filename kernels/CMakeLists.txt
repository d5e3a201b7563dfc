find_package(PkgConfig REQUIRED)
pkg_check_modules(HIGHWAY REQUIRED IMPORTED_TARGET GLOBAL libhwy)

add_library(pairwave_kernels STATIC
  cpu/pair_task.cpp
  cpu/grid_task.cpp
  cpu/cpu_backend.cpp
  cpu/encode.cpp
  buffer.cpp
  dispatcher.cpp
  scalar.cpp
  scheme.cpp
  selection.cpp
  sequence_set.cpp)
target_include_directories(pairwave_kernels PUBLIC ${PROJECT_SOURCE_DIR} include)
target_link_libraries(pairwave_kernels PRIVATE PkgConfig::HIGHWAY)
# SSSE3 is within a few years of SSE4, and each target costs compile time.
target_compile_definitions(pairwave_kernels PUBLIC "HWY_DISABLED_TARGETS=(HWY_SSSE3)")

if(PAIRWAVE_CUDA)
  target_sources(pairwave_kernels PRIVATE
    cuda/grid_bits.cu
    cuda/grid_cells.cu
    cuda/grid_best.cu
    cuda/pair_fill.cu
    cuda/pair_finish.cu
    cuda/probe.cu
    cuda/gpu_backend.cpp
    cuda/grid_runner.cpp
    cuda/pair_plan.cpp
    cuda/pair_runner.cpp
    cuda/runtime.cpp)
  target_include_directories(pairwave_kernels SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
else()
  target_sources(pairwave_kernels PRIVATE cuda/absent.cpp)
endif()
