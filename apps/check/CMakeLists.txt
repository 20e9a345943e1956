find_package(Threads REQUIRED)
find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb REQUIRED)

gambol_add_app_library(app_check .)
target_link_libraries(app_check PUBLIC app_sim PRIVATE Threads::Threads)
target_include_directories(app_check SYSTEM PRIVATE "${STB_INCLUDE_DIR}")
