gambol_add_app_library(app_sim .)
target_link_libraries(app_sim PUBLIC app_common app_stage)
