find_path(GAMBOL_ENET_INCLUDE enet/enet.h REQUIRED)
find_library(GAMBOL_ENET_LIBRARY enet REQUIRED)
find_package(Threads REQUIRED)

gambol_add_app_library(app_net .)
target_include_directories(app_net SYSTEM PRIVATE "${GAMBOL_ENET_INCLUDE}")
target_link_libraries(app_net PUBLIC game_explore game_parkour Threads::Threads PRIVATE "${GAMBOL_ENET_LIBRARY}")
