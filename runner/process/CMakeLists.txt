tourney_library(process USES core LINKS Boost::headers PkgConfig::seccomp Threads::Threads)
# Boost.Process v2 is header-only until 1.86, and a library from then on.
if(Boost_VERSION VERSION_GREATER_EQUAL 1.86)
  find_package(Boost CONFIG REQUIRED COMPONENTS process)
  target_link_libraries(tourney_process PRIVATE Boost::process)
else()
  target_compile_definitions(tourney_process PRIVATE BOOST_PROCESS_USE_STD_FS)
endif()
# Asio is slow to optimise, and nothing in this file is hot beside a fork.
set_source_files_properties(spawn.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O0)
