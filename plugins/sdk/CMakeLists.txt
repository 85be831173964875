add_library(tourney_sdk INTERFACE)
add_library(tourney::sdk ALIAS tourney_sdk)
set_target_properties(tourney_sdk PROPERTIES EXPORT_NAME sdk)
target_include_directories(tourney_sdk INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                                 $<INSTALL_INTERFACE:include>)
target_compile_features(tourney_sdk INTERFACE cxx_std_20)
include(TourneyPlugin.cmake)
