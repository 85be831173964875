# Compiler settings, and the functions with which each folder declares its target.

option(TOURNEY_WERROR "Treat warnings as errors" OFF)
option(TOURNEY_SANITIZE "Build with ASan and UBSan" OFF)
include(cmake/Layers.cmake)
include(cmake/Unity.cmake)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON) # Without it, make compiles only one folder at a time.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${TOURNEY_WERROR}>:-Werror>)
if(TOURNEY_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -O1 -g1)
  add_link_options(-fsanitize=address,undefined)
endif()

# The build tree mirrors an installation: helper programs and games sit in lib/tourney.
set(TOURNEY_HOME "${PROJECT_BINARY_DIR}/lib/tourney")
# All that the program needs beside it at run time.
add_custom_target(tourney-runtime)

# Adds each subfolder of PARENT that has a CMakeLists.txt.
function(tourney_add_folders parent)
  cmake_parse_arguments(ARG "" "" "EXCEPT" ${ARGN})
  file(GLOB lists CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt")
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    if(NOT name IN_LIST ARG_EXCEPT)
      add_subdirectory("${folder}")
    endif()
  endforeach()
endfunction()

# The folder's sources, except *_main.cpp, become the library tourney_NAME. USES names our own
# folders, and LINKS names outside libraries. COLD code is optimised less, to build faster.
function(tourney_library name)
  cmake_parse_arguments(ARG "COLD" "" "USES;LINKS" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "_main\\.cpp$")
  add_library(tourney_${name} STATIC ${sources})
  target_include_directories(tourney_${name} PUBLIC "${PROJECT_SOURCE_DIR}/runner"
                                                    "${PROJECT_SOURCE_DIR}")
  target_link_libraries(tourney_${name} PRIVATE ${ARG_LINKS})
  if(ARG_COLD)
    target_compile_options(tourney_${name} PRIVATE $<$<CONFIG:Release>:-Og>)
  endif()
  tourney_unity(tourney_${name})
  tourney_uses(tourney_${name} ${ARG_USES})
endfunction()

# With WORD "kind", each kinds/NAME.cpp defines NAME_kind(), and gets the line
# TOURNEY_KIND(NAME_kind) in kind_list.inc. The files cannot register themselves, because a linker
# drops those files of a static library that nothing names.
function(tourney_list_modules target word)
  string(TOUPPER ${word} macro)
  file(GLOB modules CONFIGURE_DEPENDS ${word}s/*.cpp)
  list(TRANSFORM modules REPLACE "^.*/(.*)\\.cpp$" "TOURNEY_${macro}(\\1_${word})\n")
  list(JOIN modules "" modules)
  file(CONFIGURE OUTPUT ${word}_list.inc CONTENT "${modules}")
  target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()

# A program that the runner starts: lib/tourney/tourney-NAME, from NAME_main.cpp.
function(tourney_helper name)
  add_executable(tourney-${name} ${name}_main.cpp)
  target_link_libraries(tourney-${name} PRIVATE ${ARGN})
  target_link_options(tourney-${name} PRIVATE LINKER:--as-needed)
  set_target_properties(tourney-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${TOURNEY_HOME}")
  install(TARGETS tourney-${name} DESTINATION lib/tourney)
  add_dependencies(tourney-runtime tourney-${name})
endfunction()

# Copies FOLDER's files, if it exists, to DESTINATION in the build tree. TARGET is a new name.
function(tourney_mirror target folder destination)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*")
  list(FILTER files EXCLUDE REGEX "__pycache__")
  set(copies "")
  foreach(file IN LISTS files)
    set(copy "${PROJECT_BINARY_DIR}/${destination}/${file}")
    add_custom_command(OUTPUT "${copy}" DEPENDS "${folder}/${file}" COMMENT "Copying ${file}"
                       COMMAND "${CMAKE_COMMAND}" -E copy "${folder}/${file}" "${copy}" VERBATIM)
    list(APPEND copies "${copy}")
  endforeach()
  add_custom_target(${target} DEPENDS ${copies})
  add_dependencies(tourney-runtime ${target})
endfunction()

# A game that the runner finds by name: lib/tourney/games/NAME.so. Its folders include/ and
# starters/ go with it.
function(tourney_bundled_game name)
  tourney_add_plugin(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${TOURNEY_HOME}/games")
  install(TARGETS ${name} DESTINATION lib/tourney/games)
  add_dependencies(tourney-runtime ${name})
  tourney_unity(${name})
  tourney_mirror(${name}-headers "${CMAKE_CURRENT_SOURCE_DIR}/include" include)
  tourney_mirror(${name}-starters "${CMAKE_CURRENT_SOURCE_DIR}/starters"
                 share/tourney/plugins/${name}/starters)
endfunction()

# The same for a game whose code tests or programs use too. It is compiled once, into NAME_objects,
# from the files that the patterns match.
function(tourney_bundled_game_objects name)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${name}_objects OBJECT ${sources})
  target_include_directories(${name}_objects PUBLIC include)
  target_link_libraries(${name}_objects PUBLIC tourney::sdk)
  target_compile_options(${name}_objects PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
  set_target_properties(${name}_objects PROPERTIES POSITION_INDEPENDENT_CODE ON
                        CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  tourney_unity(${name}_objects)
  tourney_bundled_game(${name} $<TARGET_OBJECTS:${name}_objects>)
endfunction()

# Gives TARGET the header "NAME.hpp", whose array `embedded::NAME` holds each file's name and text.
function(tourney_embed target name)
  set(header "${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.hpp")
  set(text "#pragma once\n#include <string_view>\n#include <utility>\n")
  string(APPEND text "namespace tourney::embedded {\n"
         "inline constexpr std::pair<std::string_view, std::string_view> ${name}[] = {\n")
  foreach(file IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH file)
    cmake_path(GET file FILENAME key)
    file(READ "${file}" content)
    string(LENGTH "${content}" length)
    string(APPEND text "{\"${key}\", {R\"EMBEDDED(${content})EMBEDDED\", ${length}}},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  endforeach()
  file(WRITE "${header}.new" "${text}};\n}\n")
  file(COPY_FILE "${header}.new" "${header}" ONLY_IF_DIFFERENT)
  target_include_directories(${target} SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded")
endfunction()
