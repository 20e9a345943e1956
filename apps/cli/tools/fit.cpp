#include "fit/fit.hpp"

#include <charconv>

#include <gambol/io/level.hpp>
#include <gambol/mover/scene.hpp>

#include "cli/commands.hpp"
#include "fit/model.hpp"

namespace gambol::app {
namespace {

std::string text_of(float metres) {
    std::array<char, 64> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), metres, std::chars_format::fixed).ptr};
}

std::string text_of(Vec3 v) { return "[" + text_of(v.x) + ", " + text_of(v.y) + ", " + text_of(v.z) + "]"; }

int run_fit(const Arguments& arguments) {
    const Result<int> count = arguments.integer("--parts", 4, 1, mover::max_parts);
    if (!count) {
        return refuse(count.error());
    }
    const Result<double> slack = arguments.number("--slack", 0.0, between(0, 1000));
    if (!slack) {
        return refuse(slack.error());
    }
    const std::string& path = arguments.operands[0];
    const Result<io::Level> level = io::load_level(path);
    if (!level) {
        return refuse(level.error());
    }
    for (const std::string& warning : level->warnings) {
        warn(warning);
    }
    const MeshShape model = surfaces_of(*level);
    Result<std::vector<Capsule>> parts = fit_capsules(model, *count, static_cast<float>(*slack));
    if (!parts) {
        return refuse({path + ": " + parts.error().message});
    }

    std::string entries;
    for (Capsule& part : *parts) {
        part = rounded_outward(part);
        entries += "\n[[character.part]]\na = " + text_of(part.a) + "\nb = " + text_of(part.b) +
                   "\nradius = " + text_of(part.radius) + "\n";
    }
    const FitQuality quality = measure_fit(model, *parts);
    print("# The model sticks out of the parts by " + text_of(rounded(quality.model_outside)) + " m.\n" +
          "# The parts stick out of the model by " + text_of(rounded(quality.parts_outside)) + " m.\n" + entries);
    return exit_success;
}

}  // namespace

Command fit_command() {
    return {"fit",
            {"MODEL"},
            "Proposes capsules for a .glb, .gltf or .obj model, as [[character.part]] entries.",
            {{"--parts", "N", "How many capsules to fit, from 1 to 64 (default 4)."},
             {"--slack", "METRES", "Makes each capsule this much thinner, letting the model stick out (default 0)."}},
            run_fit};
}

}  // namespace gambol::app
