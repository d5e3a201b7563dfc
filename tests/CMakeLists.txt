find_package(GTest CONFIG REQUIRED)

# The oracle is most of the kernel tests' time, and it is not what the sanitizers are there to watch.
add_library(pairwave_oracle STATIC kernels/oracle.cpp)
target_include_directories(pairwave_oracle PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/kernels/include)
target_compile_options(pairwave_oracle PRIVATE -O3 -fno-sanitize=all)

function(add_suite name)
  add_executable(${name} ${ARGN})
  # Each source would otherwise spend most of its time on the same headers.
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${name} PRIVATE -O1)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE GTest::gtest_main)
endfunction()

add_suite(kernel_tests
  kernels/bucket_scan_tests.cpp kernels/cancellation_tests.cpp kernels/checks.cpp kernels/contenders.cpp
  kernels/kernel_tests.cpp kernels/lowered_tests.cpp kernels/relaxed_tests.cpp kernels/rules.cpp kernels/scanner_tests.cpp
  kernels/selection_tests.cpp kernels/sequence_set_tests.cpp kernels/workloads.cpp)
if(PAIRWAVE_CUDA)
  target_sources(kernel_tests PRIVATE kernels/bundle_plan_tests.cpp kernels/pair_plan_tests.cpp)
  target_include_directories(kernel_tests SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
endif()
target_link_libraries(kernel_tests PRIVATE pairwave_kernels pairwave_oracle PkgConfig::HIGHWAY)
# Tests with the same rules share the oracle's answers, so the suite is split by rules.
add_test(NAME kernels_global COMMAND kernel_tests --gtest_brief=1 --gtest_filter=*_global*)
add_test(NAME kernels_unit_costs COMMAND kernel_tests --gtest_brief=1 --gtest_filter=*_lcs*:*_edit*:*_hamming*)
add_test(NAME kernels_others COMMAND kernel_tests --gtest_brief=1 --gtest_filter=-*_global*:*_lcs*:*_edit*:*_hamming*)

# They mirror the folders of core/.
file(GLOB_RECURSE core_tests CONFIGURE_DEPENDS core/*.cpp)
add_suite(engine_tests ${core_tests})
target_link_libraries(engine_tests PRIVATE pairwave_core GTest::gmock)
add_test(NAME engine COMMAND engine_tests --gtest_brief=1)

# The sanitizers are slow to compile library headers, so their builds read those once for each layer.
if(PAIRWAVE_SANITIZE OR CMAKE_CXX_FLAGS MATCHES -fsanitize)
  set_target_properties(${core_layers} pairwave_cli PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 0)
else()
  add_test(NAME library COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/library.sh ${PROJECT_BINARY_DIR})
endif()

if(PAIRWAVE_FUZZ)
  add_executable(fuzzer fuzz/fuzzer.cpp)
  target_link_libraries(fuzzer PRIVATE pairwave_cli -fsanitize=fuzzer)
  # Counting branches is slow, and the fuzzers never get here.
  foreach(target pairwave_kernels pairwave_filters pairwave_engine kernel_tests engine_tests)
    target_compile_options(${target} PRIVATE -fno-sanitize=fuzzer-no-link)
  endforeach()
endif()
