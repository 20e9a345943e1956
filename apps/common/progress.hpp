#pragma once

#include <string_view>

namespace gambol::app {

/// One line on standard error that shows how far a long job has got. It is erased when this is destroyed.
class Progress {
public:
    /// It shows nothing unless standard error is a terminal, or `forced`.
    explicit Progress(bool forced = false);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { clear(); }

    /// Shows text alone, for a part of the job whose length is not known.
    void show(std::string_view text);
    /// Shows a progress bar, followed by a count such as "3 of 8 cases".
    void show(std::size_t done, std::size_t total, std::string_view things);
    /// Call it before printing anything else.
    void clear() { show(""); }

private:
    bool is_shown_;
    std::size_t width_ = 0;  ///< The number of columns that are in use on the line.
};

}  // namespace gambol::app
