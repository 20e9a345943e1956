if(TARGET app_sim)
    find_package(nlohmann_json CONFIG REQUIRED)
    gambol_add_tests(sim app_sim nlohmann_json::nlohmann_json)
endif()

# The sanitizers reserve more addresses than any of these caps allows.
if(TARGET gambol_cli AND NOT GAMBOL_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME Program.NamesTheFileAtWhicheverStageMemoryRunsOut
        COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/out_of_memory.sh" $<TARGET_FILE:gambol_cli>)
    set_tests_properties(Program.NamesTheFileAtWhicheverStageMemoryRunsOut PROPERTIES LABELS sim)
endif()
