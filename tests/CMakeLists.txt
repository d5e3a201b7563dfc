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
  target_link_libraries(${name} PRIVATE GTest::gtest_main)
endfunction()

add_suite(kernel_tests
  kernels/checks.cpp kernels/contenders.cpp kernels/kernel_tests.cpp kernels/rules.cpp kernels/workloads.cpp)
target_link_libraries(kernel_tests PRIVATE pairwave_kernels pairwave_oracle PkgConfig::HIGHWAY)
# Tests with the same rules share the oracle's answers, so the suite is split by rules.
add_test(NAME kernels_lcs_and_edit COMMAND kernel_tests --gtest_brief=1 --gtest_filter=*_lcs*:*_edit*)
add_test(NAME kernels_affine COMMAND kernel_tests --gtest_brief=1 --gtest_filter=-*_lcs*:*_edit*)

add_suite(engine_tests
  engine/pipeline_tests.cpp engine/reader_tests.cpp engine/resources_tests.cpp engine/text_tests.cpp
  engine/verifier_tests.cpp)
target_link_libraries(engine_tests PRIVATE pairwave_core GTest::gmock)
add_test(NAME engine COMMAND engine_tests --gtest_brief=1)

# The sanitizers are slow to compile library headers, so their build reads those once for each folder of core/.
if(PAIRWAVE_SANITIZE)
  set_target_properties(pairwave_cli PROPERTIES UNITY_BUILD ON)
  set_target_properties(pairwave_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(core_sources pairwave_core SOURCES)
  foreach(source IN LISTS core_sources)
    set(group rest)
    if(source MATCHES "/core/(engine|input|output)/")
      set(group ${CMAKE_MATCH_1})
    endif()
    set_source_files_properties(${source} TARGET_DIRECTORY pairwave_core PROPERTIES UNITY_GROUP ${group})
  endforeach()
endif()

if(PAIRWAVE_FUZZ)
  add_executable(fuzzer fuzz/fuzzer.cpp)
  target_link_libraries(fuzzer PRIVATE pairwave_cli -fsanitize=fuzzer)
  # Counting branches is slow, and the fuzzers never get here.
  foreach(target pairwave_kernels kernel_tests engine_tests)
    target_compile_options(${target} PRIVATE -fno-sanitize=fuzzer-no-link)
  endforeach()
endif()
