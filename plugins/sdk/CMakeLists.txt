add_library(tourney_sdk INTERFACE)
add_library(tourney::sdk ALIAS tourney_sdk)
set_target_properties(tourney_sdk PROPERTIES EXPORT_NAME sdk)
target_include_directories(tourney_sdk INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                                 $<INSTALL_INTERFACE:include>)
target_compile_features(tourney_sdk INTERFACE cxx_std_20)
if(NOT PROJECT_IS_TOP_LEVEL)
  # A project that fetches us gets the games' headers too, as it would from an installation.
  file(GLOB game_headers "${PROJECT_SOURCE_DIR}/plugins/*/include")
  target_include_directories(tourney_sdk INTERFACE ${game_headers})
endif()
include(TourneyPlugin.cmake)
