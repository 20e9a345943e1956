# Each case is one function and one line in cases.cpp. Those in jolt/ and bullet/ use that engine, as peer or world.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(app_bench STATIC ${sources})
gambol_configure_target(app_bench)
target_include_directories(app_bench PUBLIC "${PROJECT_SOURCE_DIR}/apps")
target_link_libraries(app_bench PUBLIC app_common app_audit app_stage)
# For the back ends' conversions between vector types.
target_include_directories(app_bench PRIVATE "${PROJECT_SOURCE_DIR}/src")

if(TARGET gambol::jolt)
    gambol_sources(sources jolt)
    target_sources(app_bench PRIVATE ${sources})
    target_link_libraries(app_bench PRIVATE gambol::jolt Jolt::Jolt)
    target_compile_definitions(app_bench PRIVATE GAMBOL_BENCH_JOLT)
endif()

if(TARGET gambol::bullet)
    gambol_sources(sources bullet)
    target_sources(app_bench PRIVATE ${sources})
    target_link_libraries(app_bench PRIVATE gambol::bullet Bullet::Bullet)
    target_compile_definitions(app_bench PRIVATE GAMBOL_BENCH_BULLET)
endif()
