# .ci/windows has the project include this, so that the core library is optimised in a build that otherwise is not.
cmake_language(DEFER CALL target_compile_options gambol PRIVATE -O2 -DNDEBUG)
