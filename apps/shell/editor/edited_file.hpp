#pragma once

#include <utility>

#include <gambol/core/fields.hpp>

#include "shell/paths.hpp"

namespace gambol::app {

/// A file that an editor has open, and that another program may save meanwhile. It need not exist yet.
class EditedFile {
public:
    explicit EditedFile(std::string path) : path_(std::move(path)), seen_(file_stamp(path_)) {}

    [[nodiscard]] const std::string& path() const { return path_; }
    /// Returns true once after each save by another program. The caller should then read the file again.
    [[nodiscard]] bool take_change() {
        const long long stamp = file_stamp(path_);
        return std::exchange(seen_, stamp) != stamp;
    }
    /// Call it once the file has been read without an error.
    void mark_read() { read_ = seen_; }

    /// Calls `write`, unless the file on disk has changes that the editor has not loaded.
    [[nodiscard]] Result<void> save(FunctionRef<Result<void>()> write) {
        if (read_ != file_stamp(path_)) {
            return Error{"Not saved: that would overwrite changes to " + path_ + " that could not be read"};
        }
        Result<void> written = write();
        read_ = seen_ = file_stamp(path_);
        return written;
    }

private:
    std::string path_;
    long long seen_;                 ///< The file's stamp when it was last looked at.
    std::optional<long long> read_;  ///< The file's stamp when it was last read or written.
};

}  // namespace gambol::app
