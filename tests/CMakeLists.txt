find_package(GTest CONFIG REQUIRED)

# The oracle is most of the kernel tests' time, and it is not what the sanitizers are there to watch.
add_library(pairwave_oracle STATIC kernels/oracle.cpp)
target_include_directories(pairwave_oracle PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(pairwave_oracle PRIVATE -O3 -fno-sanitize=all)

function(add_suite name)
  add_executable(${name} ${ARGN})
  # Each source would otherwise spend most of its time on the same headers.
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${name} PRIVATE -O1)
  target_link_libraries(${name} PRIVATE GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()

add_suite(kernel_tests
  kernels/checks.cpp kernels/contenders.cpp kernels/kernel_tests.cpp kernels/rules.cpp kernels/workloads.cpp)
target_link_libraries(kernel_tests PRIVATE pairwave_kernels pairwave_oracle PkgConfig::HIGHWAY)
