tourney_library(optimiser LINKS Eigen3::Eigen)
# Without optimisation Eigen is about 100 times slower.
if(NOT TOURNEY_SANITIZE)
  target_compile_options(tourney_optimiser PRIVATE -O2)
endif()
