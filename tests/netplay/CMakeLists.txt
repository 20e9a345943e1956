if(TARGET app_net)
    gambol_add_tests(netplay app_net game_test_support)
    add_dependencies(netplay_tests gambol_cli)
endif()
