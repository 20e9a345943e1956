#include <algorithm>

#include <gambol/character/crowd.hpp>

#include "c/character.hpp"

namespace gambol::c {
namespace {

class CrowdWorld final : public WorldObject {
public:
    static constexpr const char* kind = "a crowd";

    explicit CrowdWorld(std::shared_ptr<WorldObject> level) : level_(std::move(level)), crowd_(level_->world()) {}

    [[nodiscard]] const World& world() const override { return crowd_; }

    [[nodiscard]] BodyId body_of(gambol_handle character) const override {
        const auto found = std::ranges::lower_bound(members_, character, {}, &Member::handle);
        return found != members_.end() && found->handle == character ? character::Crowd::id_of(found->index) : BodyId{};
    }

    void update(std::span<const gambol_member> members) {
        joining_.clear();
        for (std::uint32_t index = 0; index < members.size(); ++index) {
            if (const gambol_member& member = members[index]; member.character != 0) {
                const character::MemberOptions presence{static_cast<std::uint8_t>(member.surface.layer),
                                                        read_surface(member.surface)};
                joining_.push_back({member.character, index, presence, object_of<Character>(member.character)});
            }
        }
        std::ranges::sort(joining_, {}, &Member::handle);
        require(std::ranges::adjacent_find(joining_, {}, &Member::handle) == joining_.end(), "members",
                "must not list a character twice");

        for (const Member& old : members_) {
            if (old.index >= members.size() || members[old.index].character == 0) {
                crowd_.remove(old.index);
            }
        }
        members_.swap(joining_);
        for (Member& member : members_) {
            const std::shared_ptr<Character> placed = std::move(member.character);
            crowd_.place(member.index, placed->body_settings(), placed->body(), member.presence);
        }
        crowd_.index();
    }

private:
    struct Member {
        gambol_handle handle = 0;
        std::uint32_t index = 0;
        character::MemberOptions presence{};
        std::shared_ptr<Character> character{};  ///< Held only until the member has been placed.
    };

    std::shared_ptr<WorldObject> level_;
    character::Crowd crowd_;
    std::vector<Member> members_;  ///< By handle.
    std::vector<Member> joining_;  ///< The next members, until all have been checked.
};

}  // namespace
}  // namespace gambol::c

using namespace gambol;
using namespace gambol::c;

gambol_status gambol_crowd_create(gambol_handle level, gambol_handle* crowd) {
    return guarded([&] {
        gambol_handle& made = given(crowd, "crowd");
        std::shared_ptr<WorldObject> scene = object_of<WorldObject>(level);
        require(dynamic_cast<const CrowdWorld*>(scene.get()) == nullptr, "level", "must not be a crowd");
        made = add_object(std::make_shared<CrowdWorld>(std::move(scene)));
    });
}

gambol_status gambol_crowd_update(gambol_handle crowd, const gambol_member* members, size_t count) {
    return with<CrowdWorld>(crowd, [&](CrowdWorld& self) {
        require(count <= character::Crowd::max_members, "count", "must be at most 1048576");
        self.update(given(members, count, "members"));
    });
}

gambol_body gambol_crowd_body(uint32_t index) { return character::Crowd::id_of(index).value; }

int32_t gambol_crowd_member(gambol_body body) {
    const std::optional<std::uint32_t> member = character::Crowd::member_of({body});
    return member ? static_cast<int32_t>(*member) : -1;
}
