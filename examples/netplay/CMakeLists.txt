# All but the sockets and the clock, so that tests and the fuzzer can drive it without ENet.
add_library(netplay STATIC game.cpp player.cpp)
gambol_configure_target(netplay)
target_include_directories(netplay PUBLIC "${PROJECT_SOURCE_DIR}/examples")
target_link_libraries(netplay PUBLIC gambol::gambol)

find_path(GAMBOL_ENET_INCLUDE enet/enet.h)
find_library(GAMBOL_ENET_LIBRARY enet)
if(NOT GAMBOL_ENET_INCLUDE OR NOT GAMBOL_ENET_LIBRARY)
    message(STATUS "ENet was not found, so the network example's programs are left out")
    return()
endif()

add_library(netplay_host STATIC host.cpp)
gambol_configure_target(netplay_host)
target_include_directories(netplay_host SYSTEM PUBLIC "${GAMBOL_ENET_INCLUDE}")
target_link_libraries(netplay_host PUBLIC netplay "${GAMBOL_ENET_LIBRARY}")

foreach(program server client)
    add_executable(netplay_${program} ${program}.cpp)
    gambol_configure_target(netplay_${program})
    target_link_libraries(netplay_${program} PRIVATE netplay_host)
endforeach()
