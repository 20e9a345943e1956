# .ci/windows has the project include this, so that the core library is optimised in a build that otherwise is not.
# MinGW's GCC 12 then warns falsely of bounds where strings are joined.
cmake_language(DEFER CALL target_compile_options gambol PRIVATE -O2 -DNDEBUG -Wno-array-bounds)
