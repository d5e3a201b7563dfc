cmake_minimum_required(VERSION 3.22)
project(pairwave VERSION 0.3.0 DESCRIPTION "Exact comparison of many sequence pairs, on a GPU or on CPU vector units"
        LANGUAGES CXX)

option(PAIRWAVE_CUDA "Build the GPU backend" ON)
option(PAIRWAVE_TESTS "Build the tests" ON)
option(PAIRWAVE_PYTHON "Build the Python package (needs nanobind)" OFF)
option(PAIRWAVE_FOR_ANY_MACHINE "Build for every supported card and processor, not only for this machine's" OFF)
option(PAIRWAVE_WERROR "Treat warnings as errors" OFF)
option(PAIRWAVE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PAIRWAVE_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The command and the shared library are made of the same objects.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)

include(docker/require_libraries.cmake)

if(PAIRWAVE_CUDA)
  include(docker/find_nvcc.cmake)
  include(docker/find_cards.cmake)
  set(CMAKE_CUDA_ARCHITECTURES "${usual_cards}" CACHE STRING "GPU architectures to build for")
  set(CMAKE_CUDA_RUNTIME_LIBRARY Static)  # So that the program starts without a driver.
  include(CheckLanguage)
  check_language(CUDA)
  if(NOT CMAKE_CUDA_COMPILER)
    message(FATAL_ERROR "No nvcc found. Run ./dev build, which installs one, or use --preset cpu.")
  endif()
  enable_language(CUDA)
  # CMake knows this flag only from 3.25.2.
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA_STANDARD 20)
  set(CMAKE_CUDA_EXTENSIONS OFF)
endif()

add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra>" "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>")
# Designated initialisers leave members at their defaults on purpose.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wno-missing-field-initializers>"
                    "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wno-missing-field-initializers>")
# A fused multiplication and addition rounds differently, and results must not depend on the processor.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>)
# GCC limits how much inlining may add to a unit, and a whole layer reaches that before its hottest calls are done.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=inline-unit-growth=200>)
# Outside the kernels, -O3 takes much longer, and only its vectoriser gains anything. No layer may have less than the
# others, because the linker keeps one copy of an inline function for all.
add_compile_options("$<$<AND:$<COMPILE_LANG_AND_ID:CXX,GNU>,$<CONFIG:Release>>:-O2;-ftree-vectorize;-fvect-cost-model=dynamic>")
if(PAIRWAVE_WERROR)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Werror>" "$<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings>")
endif()
if(PAIRWAVE_SANITIZE)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fsanitize=address,undefined;-fno-sanitize-recover=all>")
  add_link_options(-fsanitize=address,undefined)
endif()
if(PAIRWAVE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# view_of_folders(VARIABLE NAME folder...) makes a folder that holds only links to those folders.
function(view_of_folders variable name)
  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  foreach(entry IN LISTS ARGN)
    file(REAL_PATH ${entry} path)
    file(REAL_PATH ${PROJECT_SOURCE_DIR} root)
    file(RELATIVE_PATH link ${root} ${path})
    cmake_path(GET link PARENT_PATH parent)
    file(MAKE_DIRECTORY ${view}/${parent})
    file(CREATE_LINK ${path} ${view}/${link} SYMBOLIC)
  endforeach()
  set(${variable} ${view} PARENT_SCOPE)
endfunction()

# compile_as_one(TARGET NAME source...) adds the sources to the target as one unit. Most of a source's compile time goes
# to library headers, and to the templates from them that its neighbours instantiate too.
function(compile_as_one target name)
  list(TRANSFORM ARGN PREPEND "#include \"${CMAKE_CURRENT_SOURCE_DIR}/" OUTPUT_VARIABLE lines)
  list(TRANSFORM lines APPEND "\"\n")
  string(JOIN "" lines ${lines})
  file(CONFIGURE OUTPUT ${name} CONTENT "${lines}")
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name})
endfunction()

# find_sources(VARIABLE folder...)
function(find_sources variable)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# add_layer(NAME FOLDERS folder... [EXCEPT pattern...]) makes a library of the folders' sources, as one unit.
# Its include path is a view of those folders. So a file can include another layer's header only if its own
# layer links to that one, and the compiler enforces the directions between the layers.
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "FOLDERS;EXCEPT")
  view_of_folders(view ${name} ${layer_FOLDERS})
  find_sources(sources ${layer_FOLDERS})
  foreach(pattern IN LISTS layer_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${pattern})
  endforeach()
  add_library(${name} STATIC)
  compile_as_one(${name} ${name}.cpp ${sources})
  target_include_directories(${name} PUBLIC ${view})
endfunction()

add_subdirectory(kernels)
add_subdirectory(core)
add_subdirectory(plugin)
if(PAIRWAVE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
include(docker/packaging.cmake)
