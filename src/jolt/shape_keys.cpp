#include "jolt/shape_keys.hpp"

#include <Jolt/Physics/Collision/Shape/CompoundShape.h>
#include <Jolt/Physics/Collision/Shape/DecoratedShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>

#include "world/shape_frame.hpp"

namespace gambol::jolt::detail {
namespace {

/// For each new shape, this many slots are checked for one that is no longer in use. More than one, so that old shapes
/// go faster than new ones come.
constexpr int checks_per_new_shape = 4;

/// Shared by all worlds, since a cache may be taken from one to another. It never shows in a result.
std::atomic<std::uint64_t> last_number = 0;

/// A shape that lives inside another object dies with that, whoever still refers to it.
bool is_embedded(const JPH::Shape& shape) {
    struct Counted : JPH::RefTarget<Counted> {
        using RefTarget::cEmbedded;
    };
    return shape.GetRefCount() >= Counted::cEmbedded;
}

/// Calls `visit` with `shape` and each shape inside it, and with its place if it is a part of a compound.
template <class Visit>
void for_each_shape(const JPH::Shape& shape, const JPH::CompoundShape::SubShape* place, const Visit& visit) {
    visit(shape, place);
    if (shape.GetType() == JPH::EShapeType::Decorated) {
        for_each_shape(*static_cast<const JPH::DecoratedShape&>(shape).GetInnerShape(), nullptr, visit);
    } else if (shape.GetType() == JPH::EShapeType::Compound) {
        for (const JPH::CompoundShape::SubShape& part : static_cast<const JPH::CompoundShape&>(shape).GetSubShapes()) {
            for_each_shape(*part.mShape, &part, visit);
        }
    }
}

/// Folds in all that can change about a shape that stays at one address, but the heights of a height field.
std::uint64_t fold_contents(std::uint64_t key, const JPH::Body& body) {
    for_each_shape(*body.GetShape(), nullptr, [&](const JPH::Shape& shape, const JPH::CompoundShape::SubShape* place) {
        const Aabb bounds = from_jolt(shape.GetLocalBounds());
        key += reinterpret_cast<std::uintptr_t>(&shape) + static_cast<std::uint64_t>(shape.GetSubType());
        key = fold_into_key(fold_into_key(key, bounds.min), bounds.max);
        if (place != nullptr) {
            key = fold_into_key(key, from_jolt(place->GetPositionCOM()));
            key = fold_into_key(key, from_jolt(place->GetRotation().GetXYZ()));
        }
    });
    if (body.IsSoftBody()) {
        const auto* soft = static_cast<const JPH::SoftBodyMotionProperties*>(body.GetMotionPropertiesUnchecked());
        for (const JPH::SoftBodyVertex& vertex : soft->GetVertices()) {
            key = fold_into_key(key, from_jolt(vertex.mPosition));
        }
    }
    return key;
}

}  // namespace

ShapeKeys::ShapeKeys(const JPH::PhysicsSystem& system) : system_(system) { make_slots(); }

void ShapeKeys::make_slots() {
    if (slots_.empty() && system_.GetMaxBodies() > 0) {
        slots_ = std::vector<Slot>(system_.GetMaxBodies());
        first_slot_.store(slots_.data(), std::memory_order_release);
    }
}

std::uint64_t ShapeKeys::work_out_key(const JPH::Body& body) {
    std::uint64_t key = known_key(body);
    if (key == 0) {
        const std::scoped_lock lock(lock_);
        key = known_key(body);  // Another thread may have been here first.
        key = key != 0 ? key : remember(body);
    }
    return (key & editable) != 0 ? fold_contents(key, body) : key;
}

std::uint64_t ShapeKeys::remember(const JPH::Body& body) {
    make_slots();
    const JPH::Shape* shape = body.GetShape();
    std::uint64_t key = ++last_number << number_shift | body.GetID().GetIndexAndSequenceNumber();
    for_each_shape(*shape, nullptr, [&](const JPH::Shape& part, const JPH::CompoundShape::SubShape* /*place*/) {
        key |= is_embedded(part) ? editable | borrowed : 0;
        key |= part.GetSubType() == JPH::EShapeSubType::MutableCompound ? editable : 0;
    });
    if ((key & borrowed) == 0) {
        shape->AddRef();
    }
    const std::size_t index = body.GetID().GetIndex();
    release(slots_[index]);
    slots_[index].key.store(key, std::memory_order_relaxed);
    slots_[index].shape.store(shape, std::memory_order_release);
    slots_in_use_ = std::max(slots_in_use_, index + 1);
    release_some_unused();
    return key;
}

void ShapeKeys::release_some_unused() {
    for (int check = 0; check < checks_per_new_shape; ++check) {
        next_to_check_ = (next_to_check_ + 1) % slots_in_use_;
        if (Slot& slot = slots_[next_to_check_]; slot.shape != nullptr) {
            const JPH::BodyID id(static_cast<std::uint32_t>(slot.key));
            const JPH::Body* body = system_.GetBodyLockInterfaceNoLock().TryGetBody(id);
            if (body == nullptr || body->GetShape() != slot.shape) {
                release(slot);
            }
        }
    }
}

void ShapeKeys::release(Slot& slot) {
    if (const JPH::Shape* shape = slot.shape.exchange(nullptr); shape != nullptr && (slot.key & borrowed) == 0) {
        shape->Release();
    }
}

void ShapeKeys::clear() {
    for (std::size_t index = 0; index < slots_in_use_; ++index) {
        release(slots_[index]);
    }
    slots_in_use_ = 0;
}

}  // namespace gambol::jolt::detail
