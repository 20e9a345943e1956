#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace gambol::detail {

/// The one `T` that belongs to a physics engine's world, made from `arguments` if nobody holds it yet. It takes a lock.
template <class T, class... Arguments>
[[nodiscard]] std::shared_ptr<T> one_per_world(const void* engine_world, Arguments&... arguments) {
    static std::mutex guard;
    static std::map<const void*, std::weak_ptr<T>> instances;
    const std::scoped_lock lock(guard);
    std::erase_if(instances, [](const auto& known) { return known.second.expired(); });
    std::shared_ptr<T> instance = instances[engine_world].lock();
    if (!instance) {
        instances[engine_world] = instance = std::make_shared<T>(arguments...);
    }
    return instance;
}

}  // namespace gambol::detail
