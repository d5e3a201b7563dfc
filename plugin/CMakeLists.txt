set(Boost_USE_STATIC_LIBS ON CACHE BOOL "Link Boost statically")
if(PAIRWAVE_PYTHON)
  set(Boost_USE_STATIC_LIBS OFF)  # Debian's static Boost cannot go into a shared object.
endif()
find_package(Boost 1.71 CONFIG REQUIRED COMPONENTS program_options)

add_layer(pairwave_cli FOLDERS cli EXCEPT cli/main.cpp cli/describe.cpp)
target_link_libraries(pairwave_cli PUBLIC pairwave_core Boost::program_options)

add_executable(pairwave cli/main.cpp)
target_link_libraries(pairwave PRIVATE pairwave_cli)
set_target_properties(pairwave PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(pairwave_describe cli/describe.cpp)
target_link_libraries(pairwave_describe PRIVATE pairwave_cli)
set(descriptions ${PROJECT_BINARY_DIR}/pairwave.1 ${PROJECT_BINARY_DIR}/pairwave.bash)
add_custom_command(OUTPUT ${descriptions} COMMAND pairwave_describe ${descriptions} DEPENDS pairwave_describe VERBATIM)
add_custom_target(pairwave_descriptions DEPENDS ${descriptions})
# Building the command builds all that is installed with it.
add_dependencies(pairwave pairwave_descriptions pairwave_library)

if(PAIRWAVE_PYTHON)
  add_subdirectory(python)
endif()
