#pragma once

namespace gambol::app {

/// While it lives, a Windows console shows the program's output as UTF-8. Elsewhere it does nothing.
class Utf8Console {
public:
#ifdef _WIN32
    Utf8Console();
    ~Utf8Console();

private:
    unsigned code_page_before_;
#endif
};

}  // namespace gambol::app
