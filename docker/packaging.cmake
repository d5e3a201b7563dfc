# What `cmake --install` installs, and the .deb and the tarball that CPack makes of it.
include(GNUInstallDirs)

# The tarball's libraries lie in lib/pairwave. Unlike RUNPATH, the older RPATH also holds for their own dependencies.
set_target_properties(pairwave PROPERTIES
  INSTALL_RPATH "$ORIGIN/../lib/pairwave"
  INSTALL_RPATH_USE_LINK_PATH ON
  BUILD_WITH_INSTALL_RPATH ON)
target_link_options(pairwave PRIVATE LINKER:--disable-new-dtags)

# The packages hold the command. The library is for those who build from source.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/pairwave)
write_basic_package_version_file(pairwave-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS pairwave_library EXPORT pairwave LIBRARY COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY core/include/ kernels/include/ TYPE INCLUDE COMPONENT library)
install(EXPORT pairwave NAMESPACE pairwave:: FILE pairwave-config.cmake DESTINATION ${package_folder} COMPONENT library)
install(FILES ${PROJECT_BINARY_DIR}/pairwave-config-version.cmake DESTINATION ${package_folder} COMPONENT library)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};pairwave;command;/")
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME command)

install(TARGETS pairwave)
install(FILES ${PROJECT_BINARY_DIR}/pairwave.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/pairwave.bash
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME pairwave)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})

# The pipelines find the plugins by relative paths, so both keep the layout of the source tree.
set(leftovers REGEX "/(__pycache__|\\.snakemake|\\.nextflow[^/]*|\\.nf-test[^/]*|work|results)$" EXCLUDE)
install(DIRECTORY plugin/nextflow plugin/snakemake DESTINATION ${CMAKE_INSTALL_DATADIR}/pairwave/plugin ${leftovers})
install(DIRECTORY pipelines DESTINATION ${CMAKE_INSTALL_DATADIR}/pairwave USE_SOURCE_PERMISSIONS ${leftovers})

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
# Debian insists on an address. The default is a reserved one, at which nobody reads mail.
set(CPACK_PACKAGE_CONTACT "The pairwave authors <no-reply@example.org>" CACHE STRING "The maintainer of the packages")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/finish_package.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "multiqc, python3, quicktree")
string(CONCAT CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Computes longest common subsequences, edit distances, and global and local\n"
  "alignments of DNA and protein, and writes files that pipelines read.\n"
  "Comes with plugins and workflows for Snakemake and Nextflow.")
if(PAIRWAVE_CUDA)
  set(CPACK_PACKAGE_NAME pairwave)
else()
  set(CPACK_PACKAGE_NAME pairwave-cpu)
  set(CPACK_DEBIAN_PACKAGE_PROVIDES pairwave)
  set(CPACK_DEBIAN_PACKAGE_CONFLICTS pairwave)
endif()
set(CPACK_PACKAGE_FILE_NAME ${CPACK_PACKAGE_NAME}-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
include(CPack)
