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
        const gambol_craft_input& c_input = given(input, "input");
        gambol_craft_output& result = given(output, "output");
        const std::optional<Collider> hull = scene->world().find({c_input.body});
        require(hull && hull->motion == Motion::dynamic, "body", "must be a dynamic body of this world");
        const hover::CraftInput converted{.body = {c_input.body},
                                          .move = read(c_input.move, "move"),
                                          .facing = read(c_input.facing, "facing"),
                                          .turn = read(c_input.turn, "turn"),
                                          .jump = c_input.jump,
                                          .up = read_up(c_input.up),
                                          .filter = self.tuning.filter};

        EventBuffer<hover::CraftEvent> events;
        const hover::CraftOutput pushed =
            hover::step(self.tuning.own, converted, scene->world(), read_above_zero(dt, "dt"), self.now, events);
        result = {to_c(pushed.linear_impulse), to_c(pushed.angular_impulse), self.now.supported};
        for (const hover::CraftEvent& event : events) {
            result.landed |= event.type == hover::CraftEvent::Type::landed;
            result.left_ground |= event.type == hover::CraftEvent::Type::left_ground;
            result.jumped |= event.type == hover::CraftEvent::Type::jumped;
        }
    });
}
