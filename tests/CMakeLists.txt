find_package(GTest CONFIG REQUIRED)

# The oracle is most of the kernel tests' time, and it is not what the sanitizers are there to watch.
add_library(pairwave_oracle STATIC kernels/oracle.cpp)
target_include_directories(pairwave_oracle PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/kernels/include)
target_compile_options(pairwave_oracle PRIVATE -O3 -fno-sanitize=all)

function(add_suite name)
  add_executable(${name})
  compile_as_one(${name} ${name}.cpp ${ARGN})
  target_compile_options(${name} PRIVATE -O1)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PRIVATE GTest::gtest_main)
endfunction()

find_sources(sources kernels)
list(REMOVE_ITEM sources kernels/oracle.cpp)
if(NOT PAIRWAVE_CUDA)
  list(FILTER sources EXCLUDE REGEX _plan_tests)
endif()
add_suite(kernel_tests ${sources})
if(PAIRWAVE_CUDA)
  target_include_directories(kernel_tests SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
endif()
target_link_libraries(kernel_tests PRIVATE pairwave_kernels pairwave_oracle PkgConfig::HIGHWAY)
# Tests with the same rules share the oracle's answers, so the suite is split by rules.
add_test(NAME kernels_global COMMAND kernel_tests --gtest_brief=1 --gtest_filter=*_global*)
add_test(NAME kernels_unit_costs COMMAND kernel_tests --gtest_brief=1 --gtest_filter=*_lcs*:*_edit*:*_hamming*)
add_test(NAME kernels_others COMMAND kernel_tests --gtest_brief=1 --gtest_filter=-*_global*:*_lcs*:*_edit*:*_hamming*)

# They mirror the folders of core/.
find_sources(sources core)
add_suite(engine_tests ${sources})
target_link_libraries(engine_tests PRIVATE pairwave_core GTest::gmock)
add_test(NAME engine COMMAND engine_tests --gtest_brief=1)

if(NOT (PAIRWAVE_SANITIZE OR CMAKE_CXX_FLAGS MATCHES -fsanitize))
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
