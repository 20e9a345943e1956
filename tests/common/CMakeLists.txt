if(TARGET app_common)
    gambol_add_tests(common app_common)
endif()
