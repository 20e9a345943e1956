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

    /// Starts a chapter, which holds the topics that are added next.
    void begin_chapter(std::string title) { chapter_ = std::move(title); }

    /// Adds a table for `T`, which fields of that type in other topics link to. A struct that has no topic is listed
    /// inline.
    template <class T> void add(Topic topic) {
        const auto defaults = std::make_shared<T>();
        tables_.push_back({chapter_, std::move(topic), struct_ref(*defaults), defaults});
    }

    /// Returns a table of contents, followed by every table.
    [[nodiscard]] std::string page() const;
    /// Returns the rows that have `word` in their name, meaning or topic's title, ignoring case. The result may be
    /// empty.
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
