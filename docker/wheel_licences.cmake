# Adds the licences of all that an unpacked wheel holds. It gets the folders `unpacked` and `tools`.
cmake_policy(VERSION 3.22)
include(${CMAKE_CURRENT_LIST_DIR}/copy_licence.cmake)

file(GLOB metadata "${unpacked}/*.dist-info")
set(licences "${metadata}/licenses/libraries")
file(MAKE_DIRECTORY "${licences}")

file(GLOB libraries RELATIVE "${unpacked}/pairwave.libs" "${unpacked}/pairwave.libs/*")
foreach(library IN LISTS libraries)
  # auditwheel puts a hash into each name.
  string(REGEX REPLACE "-[0-9a-f]+(\\.so|\\.[0-9])" "\\1" name "${library}")
  copy_licence("*/${name}" "${licences}")
endforeach()
copy_common_licences("${licences}")

# These are compiled into the module. The build has added nanobind's licence already.
copy_licence("*/include/nlohmann/json.hpp" "${licences}")
file(GLOB cuda_licence "${tools}/cuda-wheels/lib/python3*/site-packages/nvidia_cuda_runtime-*/licenses/License.txt")
if(cuda_licence)
  file(COPY_FILE "${cuda_licence}" "${licences}/cuda")
else()
  message(WARNING "Found no licence for CUDA's runtime. Add the Toolkit's EULA before you pass the wheel on.")
endif()
