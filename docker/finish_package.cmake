# CPack runs this on the staged files before it packs them.
cmake_policy(VERSION 3.22)

# Most libraries' licences ask to be passed on with them. Debian keeps one for each package.
function(copy_licence pattern folder)
  execute_process(COMMAND dpkg-query --search "${pattern}" OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  if(EXISTS "/usr/share/doc/${package}/copyright")
    file(COPY_FILE "/usr/share/doc/${package}/copyright" "${folder}/${package}")
  else()
    message(WARNING "Found no licence for ${pattern}. Add it before you pass the package on.")
  endif()
endfunction()

function(carry_libraries prefix)
  # The C library goes with the machine's loader, and the C++ runtime with the C library.
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${prefix}/bin/pairwave" RESOLVED_DEPENDENCIES_VAR libraries
       PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|resolv|stdc\\+\\+|gcc_s)\\.so")
  set(licences "${prefix}/share/doc/pairwave/libraries")
  file(MAKE_DIRECTORY "${prefix}/lib/pairwave" "${licences}")
  foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    file(COPY_FILE "${library}" "${prefix}/lib/pairwave/${name}")
    file(REAL_PATH "${library}" real_path)
    cmake_path(GET real_path FILENAME real_name)
    copy_licence("*/${real_name}" "${licences}")
  endforeach()
  # Debian's files refer to these for the texts of the usual licences.
  if(EXISTS /usr/share/common-licenses)
    file(COPY /usr/share/common-licenses DESTINATION "${licences}")
  endif()
endfunction()

# Debian wants one in every package.
function(write_changelog file)
  string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
  file(WRITE "${file}" "${CPACK_PACKAGE_NAME} (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
       "  * See /usr/share/doc/pairwave/upgrading.md.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
endfunction()

set(prefix "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}")
if(CPACK_GENERATOR STREQUAL "DEB")
  set(documents "${prefix}/share/doc/${CPACK_PACKAGE_NAME}")
  write_changelog("${documents}/changelog")
  # The package without CUDA has a name, and so a folder, of its own.
  if(NOT EXISTS "${documents}/copyright")
    file(COPY "${prefix}/share/doc/pairwave/copyright" DESTINATION "${documents}")
  endif()
  execute_process(COMMAND gzip -9n "${prefix}/share/man/man1/pairwave.1" "${documents}/changelog"
                  COMMAND_ERROR_IS_FATAL ANY)
else()
  carry_libraries("${prefix}")
endif()
