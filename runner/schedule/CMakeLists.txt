tourney_library(schedule USES core stats)

# formats/NAME.cpp defines NAME_format(). The list is made here, since a linker drops the files of
# a static library that nothing names.
file(GLOB formats CONFIGURE_DEPENDS formats/*.cpp)
list(TRANSFORM formats REPLACE "^.*/(.*)\\.cpp$" "TOURNEY_FORMAT(\\1_format)\n")
list(JOIN formats "" formats)
file(CONFIGURE OUTPUT format_list.inc CONTENT "${formats}")
target_include_directories(tourney_schedule PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
