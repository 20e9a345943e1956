// Mesa gives the newest OpenGL that it has, whichever is asked for, and NVIDIA's driver gives exactly that one. With
// this library named in SDL_OPENGL_LIBRARY, the runtime learns what was asked for, and judges a context as NVIDIA's.

#include <string_view>

#include <dlfcn.h>

#include "runtime.hpp"

namespace test_runtime {
namespace {

using Procedure = void (*)();

std::map<const void*, XrVersion> versions_asked;

Procedure real_procedure(const char* name) {
    static void* const library = dlopen("libGL.so.1", RTLD_NOW);
    return reinterpret_cast<Procedure (*)(const char*)>(dlsym(library, "glXGetProcAddressARB"))(name);
}

void* create_context(void* display, void* config, void* shared, int direct, const int* attributes) {
    constexpr int major_attribute = 0x2091;  // GLX_CONTEXT_MAJOR_VERSION_ARB, which the minor one follows.
    std::map<int, int> values;
    for (const int* pair = attributes; pair != nullptr && pair[0] != 0; pair += 2) {
        values[pair[0]] = pair[1];
    }
    const auto real = reinterpret_cast<decltype(&create_context)>(real_procedure("glXCreateContextAttribsARB"));
    void* context = real(display, config, shared, direct, attributes);
    versions_asked[context] =
        XR_MAKE_VERSION(XrVersion(values[major_attribute]), XrVersion(values[major_attribute + 1]), 0);
    return context;
}

}  // namespace

XrVersion version_asked_for(const void* context) { return versions_asked[context]; }

// SDL takes these two from the library, and all the rest through the second.
extern "C" int glXQueryExtension(void* display, int* first_error, int* first_event) {
    return reinterpret_cast<decltype(&glXQueryExtension)>(real_procedure("glXQueryExtension"))(display, first_error,
                                                                                               first_event);
}

extern "C" Procedure glXGetProcAddressARB(const char* name) {
    return std::string_view(name) == "glXCreateContextAttribsARB" ? reinterpret_cast<Procedure>(create_context)
                                                                  : real_procedure(name);
}

}  // namespace test_runtime
