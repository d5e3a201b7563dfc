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

# Debian's files refer to these for the texts of the usual licences.
function(copy_common_licences folder)
  if(EXISTS /usr/share/common-licenses)
    file(COPY /usr/share/common-licenses DESTINATION "${folder}")
  endif()
endfunction()
