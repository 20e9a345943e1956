gambol_add_tests(netplay netplay)
if(NOT TARGET netplay_server)
    set_property(SOURCE loopback_test.cpp PROPERTY HEADER_FILE_ONLY ON)
    return()
endif()

find_package(Threads REQUIRED)
target_link_libraries(netplay_tests PRIVATE netplay_host Threads::Threads)
add_dependencies(netplay_tests netplay_server netplay_client)
set_property(SOURCE loopback_test.cpp PROPERTY COMPILE_DEFINITIONS
    GAMBOL_SERVER="$<TARGET_FILE:netplay_server>" GAMBOL_CLIENT="$<TARGET_FILE:netplay_client>")
