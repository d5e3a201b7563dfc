# Unless a CUDA compiler has been named, takes the one from NVIDIA's wheels: where pip has put it for this build, or
# where ./dev has.
if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
  find_program(nvcc_of_wheels nvcc PATHS ${CMAKE_PREFIX_PATH} ${PROJECT_SOURCE_DIR}/.tools
               PATH_SUFFIXES nvidia/cu13/bin cuda/bin NO_DEFAULT_PATH NO_CACHE)
  if(nvcc_of_wheels)
    set(CMAKE_CUDA_COMPILER ${nvcc_of_wheels})
    # nvcc looks for its libraries in lib64, and the wheels have them in lib.
    file(REAL_PATH ../../lib libraries BASE_DIRECTORY ${nvcc_of_wheels})
    if(NOT EXISTS ${libraries}64)
      file(CREATE_LINK lib ${libraries}64 SYMBOLIC)
    endif()
  endif()
endif()
