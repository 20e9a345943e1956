#include <gambol/jolt/rollback.hpp>

#include "jolt/convert.hpp"

#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorder.h>

#include <algorithm>
#include <cstring>

namespace gambol::jolt {
namespace {

/// Appends to one buffer, or reads from another. Jolt's own recorder goes through a string stream, and allocates.
class ByteRecorder final : public JPH::StateRecorder {
public:
    explicit ByteRecorder(std::vector<std::byte>& written) : written_(&written) {}
    explicit ByteRecorder(std::span<const std::byte> unread) : unread_(unread) {}

    void WriteBytes(const void* data, std::size_t count) override {
        const auto* bytes = static_cast<const std::byte*>(data);
        written_->insert(written_->end(), bytes, bytes + count);
    }
    void ReadBytes(void* data, std::size_t count) override { std::memcpy(data, skip(count).data(), count); }
    [[nodiscard]] bool IsEOF() const override { return false; }
    [[nodiscard]] bool IsFailed() const override { return false; }

    std::span<const std::byte> skip(std::size_t count) {
        const std::span<const std::byte> skipped = unread_.first(count);
        unread_ = unread_.subspan(count);
        return skipped;
    }

private:
    std::vector<std::byte>* written_ = nullptr;
    std::span<const std::byte> unread_;
};

JPH::Body* added_body(const JPH::PhysicsSystem& system, const JPH::BodyID& id) {
    JPH::Body* body = id.IsInvalid() ? nullptr : system.GetBodyLockInterfaceNoLock().TryGetBody(id);
    return body != nullptr && body->IsInBroadPhase() ? body : nullptr;
}

class ContactsOfAddedBodies final : public JPH::StateRecorderFilter {
public:
    explicit ContactsOfAddedBodies(const JPH::PhysicsSystem& system) : system_(system) {}

    [[nodiscard]] bool ShouldRestoreContact(const JPH::BodyID& first, const JPH::BodyID& second) const override {
        return added_body(system_, first) != nullptr && added_body(system_, second) != nullptr;
    }

private:
    const JPH::PhysicsSystem& system_;
};

// Jolt gives up on a whole snapshot at the first body that is gone. So each body is stored by itself, after its id and
// its size, and an invalid id ends the list.

void save_bodies(const JPH::PhysicsSystem& system, FunctionRef<bool(const JPH::Body&)> is_wanted,
                 std::vector<std::byte>& bytes) {
    bytes.clear();
    ByteRecorder recorder(bytes);
    JPH::BodyIDVector ids;
    system.GetBodies(ids);
    for (const JPH::BodyID& id : ids) {
        if (const JPH::Body* body = added_body(system, id); body != nullptr && !body->IsStatic() && is_wanted(*body)) {
            recorder.Write(id);
            recorder.Write(std::size_t{0});
            const std::size_t start = bytes.size();
            system.SaveBodyState(*body, recorder);
            const std::size_t size = bytes.size() - start;
            std::memcpy(&bytes[start - sizeof(size)], &size, sizeof(size));
        }
    }
    recorder.Write(JPH::BodyID());
}

/// Hands over each saved body that is in the simulation, with a recorder of its state.
void for_each_saved_body(const JPH::PhysicsSystem& system, ByteRecorder& recorder,
                         FunctionRef<void(JPH::Body&, ByteRecorder&)> each) {
    JPH::BodyID id;
    for (recorder.Read(id); !id.IsInvalid(); recorder.Read(id)) {
        std::size_t size = 0;
        recorder.Read(size);
        ByteRecorder of_body(recorder.skip(size));
        if (JPH::Body* body = added_body(system, id)) {
            each(*body, of_body);
        }
    }
}

bool is_listed(const std::vector<BodyId>& sorted, const JPH::Body& body) {
    return std::ranges::binary_search(sorted, to_body_id(body.GetID()));
}

}  // namespace

void RollbackPhysics::save(std::vector<std::byte>& snapshot) {
    // A newer body is left out of the replay's snapshots too, so that the next replay also knows it as newer.
    save_bodies(*system_, [this](const JPH::Body& body) { return !is_listed(newer_bodies_, body); }, snapshot);
    ByteRecorder recorder(snapshot);
    system_->SaveState(recorder, JPH::EStateRecorderState::All & ~JPH::EStateRecorderState::Bodies);
}

void RollbackPhysics::end_replay() {
    if (newer_bodies_.empty()) {
        return;
    }
    ByteRecorder recorder(std::span<const std::byte>{newer_states_});
    for_each_saved_body(*system_, recorder, [this](JPH::Body& body, ByteRecorder& state) {
        if (is_listed(newer_bodies_, body)) {
            system_->RestoreBodyState(body, state);
        }
    });
    newer_bodies_.clear();
}

void RollbackPhysics::restore(std::span<const std::byte> snapshot) {
    ByteRecorder recorder(snapshot);
    std::vector<BodyId> restored;
    for_each_saved_body(*system_, recorder, [&](JPH::Body& body, ByteRecorder& state) {
        system_->RestoreBodyState(body, state);
        restored.push_back(to_body_id(body.GetID()));
    });
    std::ranges::sort(restored);
    newer_bodies_.clear();
    const auto note_if_newer = [&](const JPH::Body& body) {
        const bool is_newer = body.IsDynamic() && !is_listed(restored, body);
        if (is_newer) {
            newer_bodies_.push_back(to_body_id(body.GetID()));
        }
        return is_newer;
    };
    save_bodies(*system_, note_if_newer, newer_states_);
    std::ranges::sort(newer_bodies_);
    const ContactsOfAddedBodies filter(*system_);
    system_->RestoreState(recorder, &filter);
}

rollback::BodyState RollbackPhysics::state_of(BodyId body) const {
    const JPH::Body* found = added_body(*system_, to_jolt_id(body));
    if (found == nullptr) {
        return {.present = false};
    }
    return {{position_from_jolt(found->GetPosition()), from_jolt(found->GetRotation())},
            from_jolt(found->GetLinearVelocity()),
            from_jolt(found->GetAngularVelocity())};
}

void RollbackPhysics::set_state(BodyId body, const rollback::BodyState& state) {
    std::erase(newer_bodies_, body);
    const JPH::BodyID id = to_jolt_id(body);
    JPH::Body* found = id.IsInvalid() ? nullptr : system_->GetBodyLockInterfaceNoLock().TryGetBody(id);
    if (found == nullptr) {
        return;
    }
    JPH::BodyInterface& bodies = system_->GetBodyInterfaceNoLock();
    if (!state.present) {
        if (found->IsInBroadPhase()) {
            bodies.RemoveBody(id);
            // Jolt would leave a body that sleeps on this one hanging in the air.
            JPH::AABox around = found->GetWorldSpaceBounds();
            around.ExpandBy(JPH::Vec3::sReplicate(system_->GetPhysicsSettings().mSpeculativeContactDistance));
            bodies.ActivateBodiesInAABox(around, {}, {});
        }
        return;
    }
    if (state_of(body) == state) {
        return;
    }
    if (!found->IsInBroadPhase()) {
        bodies.AddBody(id, JPH::EActivation::DontActivate);
    }
    // Normalising a rotation that needs none would change its last bits.
    const JPH::Quat rotation = to_jolt(state.pose.rotation);
    bodies.SetPositionAndRotation(id, to_jolt(state.pose.position),
                                  rotation.IsNormalized() ? rotation : rotation.Normalized(),
                                  JPH::EActivation::Activate);
    if (!found->IsStatic()) {
        found->SetLinearVelocityClamped(to_jolt(state.linear_velocity));
        found->SetAngularVelocityClamped(to_jolt(state.angular_velocity));
    }
}

}  // namespace gambol::jolt
