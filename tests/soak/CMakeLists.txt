# A sanitizer would turn its crash into an exit, and make it slow to start.
add_executable(soak-player player.c)
target_compile_options(soak-player PRIVATE -fno-sanitize=all -pthread)
target_link_options(soak-player PRIVATE -fno-sanitize=all -pthread)
