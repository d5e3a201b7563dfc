find_package(BZip2 REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(TBB 2021.5 REQUIRED)
pkg_check_modules(HTSLIB REQUIRED IMPORTED_TARGET GLOBAL htslib>=1.13)
# htslib's inline readers otherwise use misaligned loads, which C++ leaves undefined.
target_compile_definitions(PkgConfig::HTSLIB INTERFACE HTS_ALLOW_UNALIGNED=0)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash>=0.8)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET GLOBAL re2)
pkg_check_modules(DECODERS REQUIRED IMPORTED_TARGET GLOBAL libisal libdeflate liblzma libzstd)

add_layer(pairwave_system FOLDERS system)
target_compile_definitions(pairwave_system PUBLIC PAIRWAVE_VERSION="${PROJECT_VERSION}")
target_include_directories(pairwave_system PUBLIC include)
target_link_libraries(pairwave_system PUBLIC pairwave_kernels PkgConfig::XXHASH TBB::tbb Threads::Threads)

add_layer(pairwave_sequences FOLDERS scoring sequences)
target_link_libraries(pairwave_sequences PUBLIC pairwave_system)

# A filter takes sequences and gives leads. It knows no batch, device or result.
add_layer(pairwave_filters FOLDERS filters)
target_link_libraries(pairwave_filters PUBLIC pairwave_sequences)

# The engine takes sequences and gives results. It knows no path or format.
add_layer(pairwave_engine FOLDERS cluster compare engine search)
target_link_libraries(pairwave_engine PUBLIC pairwave_filters)

# Input and output are adapters on either side of the engine. Neither knows the other.
add_layer(pairwave_input FOLDERS input)
target_link_libraries(pairwave_input
  PUBLIC pairwave_engine Iconv::Iconv
  PRIVATE BZip2::BZip2 PkgConfig::DECODERS PkgConfig::HTSLIB PkgConfig::RE2)

add_layer(pairwave_output FOLDERS output)
target_link_libraries(pairwave_output PUBLIC pairwave_engine PkgConfig::HTSLIB)

add_layer(pairwave_core FOLDERS api job options report shards)
target_link_libraries(pairwave_core PUBLIC pairwave_input pairwave_output PRIVATE nlohmann_json::nlohmann_json)

set(layers pairwave_core pairwave_input pairwave_output pairwave_engine pairwave_filters pairwave_sequences pairwave_system)

# What other programs link to. It holds every layer, and exports only the public interface.
add_library(pairwave_library SHARED)
add_library(pairwave::pairwave ALIAS pairwave_library)
foreach(layer IN LISTS layers ITEMS pairwave_kernels)
  target_sources(pairwave_library PRIVATE $<TARGET_OBJECTS:${layer}>)
endforeach()
target_link_libraries(pairwave_library PRIVATE pairwave_core)
target_include_directories(pairwave_library INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include;${PROJECT_SOURCE_DIR}/kernels/include>")
target_compile_features(pairwave_library INTERFACE cxx_std_20)
set_target_properties(pairwave_library PROPERTIES
  OUTPUT_NAME pairwave EXPORT_NAME pairwave LINKER_LANGUAGE CXX
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
