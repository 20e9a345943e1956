#pragma once

#include <cstddef>
#include <functional>
#include <utility>

namespace gambol {

/// An insertion sort, by rising `key`, for a handful of items. Items whose keys are equal keep their order. Each use of
/// `std::sort` is several kilobytes of code, which the npm package's users would have to download.
template <class Items, class Key = std::identity> void sort_few(Items& items, Key key = {}) {
    for (std::size_t next = 1; next < items.size(); ++next) {
        for (std::size_t at = next; at > 0 && std::invoke(key, items[at]) < std::invoke(key, items[at - 1]); --at) {
            std::swap(items[at], items[at - 1]);
        }
    }
}

}  // namespace gambol
