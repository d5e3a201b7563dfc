find_package(BZip2 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(TBB 2021 REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(CODECS REQUIRED IMPORTED_TARGET GLOBAL htslib>=1.13 liblzma libzstd libxxhash>=0.8)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(pairwave_core STATIC ${sources})
target_compile_definitions(pairwave_core PUBLIC PAIRWAVE_VERSION="${PROJECT_VERSION}")
target_link_libraries(pairwave_core
  PUBLIC pairwave_kernels TBB::tbb Threads::Threads PkgConfig::CODECS
  PRIVATE BZip2::BZip2 nlohmann_json::nlohmann_json)
