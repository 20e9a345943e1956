#pragma once

#include <gambol/world/collider.hpp>

namespace gambol {

/// A game's filter with one more body left out, even where its `ignored` list is full.
class FilterWithout {
public:
    /// A null `body` leaves the filter as it is.
    FilterWithout(const QueryFilter& filter, BodyId body)
        : filter_(filter), body_(body), accept_(filter.accept), context_(filter.context) {
        if (body && !filter_.ignored.push_back(body)) {
            filter_.context = this;
            filter_.accept = [](const Collider& collider, const void* erased) {
                const auto& self = *static_cast<const FilterWithout*>(erased);
                return collider.id != self.body_ && (self.accept_ == nullptr || self.accept_(collider, self.context_));
            };
        }
    }
    FilterWithout(const FilterWithout&) = delete;
    FilterWithout& operator=(const FilterWithout&) = delete;

    /// It may point at this object, so no copy of it may outlive this.
    [[nodiscard]] const QueryFilter& get() const { return filter_; }

private:
    QueryFilter filter_;
    BodyId body_;
    decltype(QueryFilter::accept) accept_;
    const void* context_;
};

}  // namespace gambol
