#pragma once

#include "jolt/convert.hpp"

#include <Jolt/Physics/Body/Body.h>

#include <atomic>
#include <mutex>
#include <vector>

namespace JPH {  // NOLINT(readability-identifier-naming)
class PhysicsSystem;
}

namespace gambol::jolt::detail {

/// Gives each body a `Collider::shape_key` that changes with its geometry. Any number of threads may use one at once.
///
/// Jolt keeps no count of a body's shapes, a new shape may be given the address of one just freed, and a mesh is too
/// large to hash in every query. So this holds a reference to the shape that it last saw on each body, which keeps that
/// address from being used again, and draws a new number whenever it sees another.
class ShapeKeys {
public:
    explicit ShapeKeys(const JPH::PhysicsSystem& system);
    ShapeKeys(const ShapeKeys&) = delete;
    ShapeKeys& operator=(const ShapeKeys&) = delete;
    ~ShapeKeys() { clear(); }

    [[nodiscard]] std::uint64_t key_of(const JPH::Body& body) {
        const std::uint64_t key = known_key(body);
        return key != 0 && (key & editable) == 0 ? key : work_out_key(body);
    }

    /// Not while another thread uses it.
    void clear();

private:
    // A key holds the body's id in its low half, then these flags, then its number.
    static constexpr std::uint64_t editable = std::uint64_t{1} << 32U;  ///< It can change in place, so it is hashed.
    static constexpr std::uint64_t borrowed = std::uint64_t{1} << 33U;  ///< No reference to it is held.
    static constexpr unsigned number_shift = 34;

    struct Slot {
        std::atomic<const JPH::Shape*> shape = nullptr;
        std::atomic<std::uint64_t> key = 0;
    };

    /// 0 unless the body still has the shape that was last seen on it.
    [[nodiscard]] std::uint64_t known_key(const JPH::Body& body) const {
        const Slot* slots = first_slot_.load(std::memory_order_acquire);
        if (slots == nullptr) {
            return 0;
        }
        const Slot& slot = slots[body.GetID().GetIndex()];
        const bool same_shape = slot.shape.load(std::memory_order_acquire) == body.GetShape();
        const std::uint64_t key = slot.key.load(std::memory_order_relaxed);
        return same_shape && static_cast<std::uint32_t>(key) == body.GetID().GetIndexAndSequenceNumber() ? key : 0;
    }

    [[nodiscard]] std::uint64_t work_out_key(const JPH::Body& body);
    [[nodiscard]] std::uint64_t remember(const JPH::Body& body);
    void make_slots();
    void release_some_unused();
    static void release(Slot& slot);

    const JPH::PhysicsSystem& system_;
    std::atomic<Slot*> first_slot_ = nullptr;  ///< Null until the system has been initialised.
    std::mutex lock_;                          ///< Guards all below, and the writing of slots.
    std::vector<Slot> slots_;                  ///< By body index.
    std::size_t slots_in_use_ = 0;             ///< No later one has been written.
    std::size_t next_to_check_ = 0;
};

}  // namespace gambol::jolt::detail
