#include <gambol/jolt/rollback.hpp>

#include "jolt/convert.hpp"

#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorder.h>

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

}  // namespace

// Jolt gives up on a whole snapshot at the first body that is gone. So each body is stored by itself, after its id and
// its size, and an invalid id ends the list.

void RollbackPhysics::save(std::vector<std::byte>& snapshot) {
    snapshot.clear();
    ByteRecorder recorder(snapshot);
    JPH::BodyIDVector ids;
    system_->GetBodies(ids);
    for (const JPH::BodyID& id : ids) {
        if (const JPH::Body* body = added_body(*system_, id); body != nullptr && !body->IsStatic()) {
            recorder.Write(id);
            recorder.Write(std::size_t{0});
            const std::size_t start = snapshot.size();
            system_->SaveBodyState(*body, recorder);
            const std::size_t size = snapshot.size() - start;
            std::memcpy(&snapshot[start - sizeof(size)], &size, sizeof(size));
        }
    }
    recorder.Write(JPH::BodyID());
    system_->SaveState(recorder, JPH::EStateRecorderState::All & ~JPH::EStateRecorderState::Bodies);
}

void RollbackPhysics::restore(std::span<const std::byte> snapshot) {
    ByteRecorder recorder(snapshot);
    JPH::BodyID id;
    for (recorder.Read(id); !id.IsInvalid(); recorder.Read(id)) {
        std::size_t size = 0;
        recorder.Read(size);
        ByteRecorder of_body(recorder.skip(size));
        if (JPH::Body* body = added_body(*system_, id)) {
            system_->RestoreBodyState(*body, of_body);
        }
    }
    const ContactsOfAddedBodies filter(*system_);
    system_->RestoreState(recorder, &filter);
}

rollback::BodyState RollbackPhysics::state_of(BodyId body) const {
    const JPH::Body* found = added_body(*system_, to_jolt_id(body));
    if (found == nullptr) {
        return {};
    }
    return {{position_from_jolt(found->GetPosition()), from_jolt(found->GetRotation())},
            from_jolt(found->GetLinearVelocity()),
            from_jolt(found->GetAngularVelocity())};
}

void RollbackPhysics::set_state(BodyId body, const rollback::BodyState& state) {
    JPH::Body* found = added_body(*system_, to_jolt_id(body));
    if (found == nullptr || found->IsStatic() || state_of(body) == state) {
        return;
    }
    // Normalising a rotation that needs none would change its last bits.
    const JPH::Quat rotation = to_jolt(state.pose.rotation);
    system_->GetBodyInterfaceNoLock().SetPositionAndRotation(found->GetID(), to_jolt(state.pose.position),
                                                             rotation.IsNormalized() ? rotation : rotation.Normalized(),
                                                             JPH::EActivation::Activate);
    found->SetLinearVelocityClamped(to_jolt(state.linear_velocity));
    found->SetAngularVelocityClamped(to_jolt(state.angular_velocity));
}

}  // namespace gambol::jolt
