# The package is put together in python/ of the build folder, from where it can be imported and is installed.
find_package(Python 3.10 COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
if(NOT Python_FOUND)
  message(FATAL_ERROR "pairwave needs Python 3.10 or later with its headers. On Debian, run\n  sudo apt install python3-dev")
endif()
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)
set(site ${PROJECT_BINARY_DIR}/python)

nanobind_add_module(_pairwave STABLE_ABI NOMINSIZE NOSTRIP NB_SUPPRESS_WARNINGS)
find_sources(sources native)
compile_as_one(_pairwave native.cpp ${sources})
view_of_folders(view pairwave_python native)
target_include_directories(_pairwave PRIVATE ${view})
target_link_libraries(_pairwave PRIVATE pairwave_cli)
# Another module may have its own copy of a static library, such as CUDA's runtime.
target_link_options(_pairwave PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(_pairwave PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${site} INSTALL_RPATH_USE_LINK_PATH ON)

file(REMOVE_RECURSE ${site}/pairwave)  # A module that is gone from the source must not linger.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} pairwave/*.py pairwave/py.typed)
foreach(module IN LISTS modules)
  configure_file(${module} ${site}/${module} COPYONLY)
endforeach()

# mypy checks the package against this.
nanobind_add_stub(pairwave_native_stub MODULE _pairwave OUTPUT ${site}/_pairwave.pyi PYTHON_PATH ${site} DEPENDS _pairwave)
# Editors learn the keywords and the columns from this one, which follows from the engine's own lists.
add_custom_command(OUTPUT ${site}/pairwave/_declared.py
  COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${site}
          ${Python_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/write_declarations.py ${site}/pairwave/_declared.py
  DEPENDS _pairwave write_declarations.py VERBATIM)
add_custom_target(pairwave_python ALL DEPENDS pairwave_native_stub ${site}/pairwave/_declared.py)

install(TARGETS _pairwave LIBRARY DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)
install(FILES ${modules} ${site}/pairwave/_declared.py DESTINATION pairwave COMPONENT python EXCLUDE_FROM_ALL)
if(SKBUILD)
  file(GLOB nanobind_licence ${nanobind_ROOT}/../../nanobind-*.dist-info/licenses/LICENSE)
  install(FILES ${nanobind_licence} DESTINATION ${SKBUILD_METADATA_DIR}/licenses/libraries RENAME nanobind
          COMPONENT python EXCLUDE_FROM_ALL)
endif()
