tourney_library(config COLD USES core roster schedule worker
                LINKS tomlplusplus::tomlplusplus spdlog::spdlog)
