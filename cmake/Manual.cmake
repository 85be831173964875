# Writes the man page OUTPUT from PROGRAM's own help. Run with cmake -P.

function(ask result)
  execute_process(COMMAND "${PROGRAM}" ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Help is a summary, a line of usage, and under each heading rows of "  NAME    what it is".
function(append_help text)
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" text "${text}")
  string(REGEX REPLACE "\n  \\\\-h,[^\n]*" "" text "${text}")
  string(REGEX REPLACE "\nUsage: [^ \n]*tourney([^\n]*)" "\n.PP\n\\\\fBtourney\\1\\\\fR" text "${text}")
  string(REGEX REPLACE "\n([A-Z][a-z]+):\n" "\n.PP\n\\1:\n" text "${text}")
  string(REGEX REPLACE "\n  (([^ \n]| [^ \n])+)[ \n]+" "\n.TP\n\\\\fB\\1\\\\fR\n\\\\&" text "${text}")
  string(REGEX REPLACE "\n[ \n]+" "\n" text "${text}")
  file(APPEND "${OUTPUT}" "${text}\n")
endfunction()

ask(version --version)
ask(overview --help)
file(WRITE "${OUTPUT}" ".TH TOURNEY 1 \"\" \"${version}\"
.SH NAME
tourney \\- a tournament runner for game-playing programs
.SH DESCRIPTION
")
append_help("${overview}")

file(APPEND "${OUTPUT}" ".SH COMMANDS\n")
string(REGEX MATCHALL "\n  [a-z][a-z-]*" commands "${overview}")
foreach(command IN LISTS commands)
  string(STRIP "${command}" command)
  ask(help ${command} --help)
  file(APPEND "${OUTPUT}" ".SS ${command}\n")
  append_help("${help}")
endforeach()

file(APPEND "${OUTPUT}" ".SH EXIT STATUS
0 when done, 1 for a negative finding, 2 for bad usage or input,
3 for a failure of tourney or the game, 130 when interrupted.
.SH SEE ALSO
The guide in share/doc/tourney, and the examples in share/tourney/configs.
")
