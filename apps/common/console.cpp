#include "common/console.hpp"

#ifdef _WIN32

#include <windows.h>

namespace gambol::app {

Utf8Console::Utf8Console() : code_page_before_(GetConsoleOutputCP()) { SetConsoleOutputCP(CP_UTF8); }

Utf8Console::~Utf8Console() { SetConsoleOutputCP(code_page_before_); }

}  // namespace gambol::app

#endif
