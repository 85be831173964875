# The runner's outside libraries. scripts/setup installs them.

# Where it unpacks Boost, if installing it would remove another version.
list(APPEND CMAKE_PREFIX_PATH "${PROJECT_SOURCE_DIR}/build/boost/usr")

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Boost 1.81 CONFIG QUIET)
if(NOT Boost_FOUND)
  # We use only the headers, and conda-forge's package of them has no CMake file.
  find_path(TOURNEY_BOOST_HEADERS boost/pfr/core.hpp REQUIRED)
  add_library(Boost::headers INTERFACE IMPORTED)
  target_include_directories(Boost::headers INTERFACE "${TOURNEY_BOOST_HEADERS}")
endif()
find_package(CLI11 CONFIG REQUIRED)
find_package(cereal CONFIG REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(tomlplusplus CONFIG REQUIRED)
pkg_check_modules(archive REQUIRED IMPORTED_TARGET libarchive)
# glibc has iconv, but where GNU libiconv is installed, as in conda-forge, its header comes first.
find_library(ICONV_LIBRARY iconv)
pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET pugixml)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

# cpp-httplib is either one header, or a header and a compiled library.
add_library(tourney_httplib INTERFACE)
find_path(TOURNEY_HTTPLIB_HEADERS httplib.h REQUIRED)
file(STRINGS "${TOURNEY_HTTPLIB_HEADERS}/httplib.h" header_only REGEX "^inline Server::Server")
if(header_only)
  target_include_directories(tourney_httplib SYSTEM INTERFACE "${TOURNEY_HTTPLIB_HEADERS}")
else()
  pkg_check_modules(httplib IMPORTED_TARGET cpp-httplib)
  if(httplib_FOUND)
    # The header calls OpenSSL, but the .pc file does not link it.
    pkg_check_modules(crypto IMPORTED_TARGET libcrypto)
    target_link_libraries(tourney_httplib INTERFACE PkgConfig::httplib
                          $<TARGET_NAME_IF_EXISTS:PkgConfig::crypto>)
  else()
    find_package(httplib CONFIG REQUIRED)
    target_link_libraries(tourney_httplib INTERFACE httplib::httplib)
  endif()
endif()

find_file(TOURNEY_CHART_JS NAMES chart.umd.min.js chart.min.js REQUIRED
          PATHS ${CMAKE_PREFIX_PATH} $ENV{CMAKE_PREFIX_PATH} $ENV{CONDA_PREFIX} /usr/local /usr
          NO_DEFAULT_PATH
          PATH_SUFFIXES share/javascript/chart.js lib/node_modules/chart.js/dist
          DOC "Chart.js 3 or 4, as one script")
