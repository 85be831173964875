tourney_library(process USES core LINKS PkgConfig::seccomp Threads::Threads)
