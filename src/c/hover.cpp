#include <gambol/hover/craft.hpp>

#include "c/controller.hpp"
#include "c/world.hpp"

namespace gambol::c {
namespace {

struct Craft final : Controller<Filtered<hover::CraftSettings>, hover::CraftState> {
    static constexpr const char* kind = "a craft";
};

}  // namespace
}  // namespace gambol::c

using namespace gambol;
using namespace gambol::c;

gambol_status gambol_craft_create(gambol_handle* craft) { return create<Craft>(craft, "craft"); }

gambol_status gambol_craft_step(gambol_handle craft, gambol_handle world, const gambol_craft_input* input, float dt,
                                gambol_craft_output* output) {
    return with<Craft>(craft, [&](Craft& self) {
        const std::shared_ptr<WorldObject> scene = object_of<WorldObject>(world);
        const gambol_craft_input& wish = given(input, "input");
        gambol_craft_output& result = given(output, "output");
        const std::optional<Collider> hull = scene->world().find({wish.body});
        require(hull && hull->motion == Motion::dynamic, "body", "must be a dynamic body of this world");
        const hover::CraftInput read_wish{.body = {wish.body},
                                          .move = read(wish.move, "move"),
                                          .facing = read(wish.facing, "facing"),
                                          .turn = read(wish.turn, "turn"),
                                          .jump = wish.jump,
                                          .up = read_up(wish.up),
                                          .filter = self.tuning.filter};

        EventBuffer<hover::CraftEvent> events;
        const hover::CraftOutput pushed =
            hover::step(self.tuning.own, read_wish, scene->world(), read_above_zero(dt, "dt"), self.now, events);
        result = {to_c(pushed.linear_impulse), to_c(pushed.angular_impulse), self.now.supported};
        for (const hover::CraftEvent& event : events) {
            result.landed |= event.type == hover::CraftEvent::Type::landed;
            result.left_ground |= event.type == hover::CraftEvent::Type::left_ground;
            result.jumped |= event.type == hover::CraftEvent::Type::jumped;
        }
    });
}
