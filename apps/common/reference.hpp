#pragma once

#include <memory>
#include <string>
#include <vector>

#include <gambol/core/fields.hpp>

namespace gambol::app {

/// Turns field lists into Markdown tables: the output of `gambol settings`.
class Reference {
public:
    struct Topic {
        std::string title{};
        std::string intro{};
        /// The titles of earlier topics whose fields this one lists as its own. They are linked and not repeated.
        std::vector<std::string> includes{};
    };

    /// Groups the topics that follow.
    void begin_chapter(std::string title) { chapter_ = std::move(title); }

    /// A field of type `T` in any other topic links here. One whose type has no topic is spelled out where it is.
    template <class T> void add(Topic topic) {
        const auto defaults = std::make_shared<T>();
        tables_.push_back({chapter_, std::move(topic), struct_ref(*defaults), defaults});
    }

    /// Every table, after a list of them.
    [[nodiscard]] std::string page() const;
    /// Only the fields with `word` in their name, their meaning or their topic's title, in any case. May be empty.
    [[nodiscard]] std::string search(const std::string& word) const;

private:
    struct Table {
        std::string chapter{};
        Topic topic{};
        StructRef defaults{};
        std::shared_ptr<void> storage{};
    };
    class Writer;

    std::string chapter_;
    std::vector<Table> tables_;
};

}  // namespace gambol::app
