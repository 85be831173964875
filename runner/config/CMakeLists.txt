tourney_library(config COLD USES core roster schedule
                LINKS tomlplusplus::tomlplusplus spdlog::spdlog)
