#pragma once

#include <deque>
#include <utility>

namespace gambol::app {

/// Undo and redo, by whole copies of a document's contents.
template <class Contents> class History {
public:
    static constexpr std::size_t max_steps = 200;

    /// Records the contents before a change. A change that `continues` the last one is undone together with it.
    void record(Contents before, bool continues) {
        if (!std::exchange(may_continue_, true) || !continues) {
            past_.push_back(std::move(before));
        }
        if (past_.size() > max_steps) {
            past_.pop_front();
        }
        future_.clear();
    }

    /// Each returns false, and leaves `current` alone, if there is nothing to undo or redo.
    bool undo(Contents& current) { return travel(past_, future_, current); }
    bool redo(Contents& current) { return travel(future_, past_, current); }

    void clear() { *this = History(); }

private:
    bool travel(std::deque<Contents>& from, std::deque<Contents>& to, Contents& current) {
        if (from.empty()) {
            return false;
        }
        to.push_back(std::exchange(current, std::move(from.back())));
        from.pop_back();
        may_continue_ = false;
        return true;
    }

    std::deque<Contents> past_;
    std::deque<Contents> future_;
    bool may_continue_ = false;
};

}  // namespace gambol::app
