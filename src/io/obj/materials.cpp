#include "io/obj/materials.hpp"

#include <istream>

#include <tiny_obj_loader.h>

#include "io/obj/statements.hpp"
#include "io/text.hpp"

namespace gambol::io::obj {
namespace {

constexpr std::size_t max_library_bytes = 8 * mebibyte;
constexpr std::size_t max_libraries = 64;

float unit_range(float value) { return value > 0.0f ? std::min(value, 1.0f) : 0.0f; }

Vec3 color_of(const tinyobj::real_t (&rgb)[3]) { return {unit_range(rgb[0]), unit_range(rgb[1]), unit_range(rgb[2])}; }

Mapping mapping_of(const tinyobj::texture_option_t& option) {
    return {{option.scale[0], option.scale[1]}, {option.origin_offset[0], option.origin_offset[1]}};
}

}  // namespace

/// Blender writes one name that may have spaces; the format says that spaces part several names.
void Materials::add_libraries(std::string_view names) {
    if (const std::string whole(trimmed(names));
        libraries_.size() < max_libraries && file_exists(path_beside(load_.level.path, whole))) {
        add_library(whole);
        return;
    }
    for (std::string_view name = take_word(names); !name.empty(); name = take_word(names)) {
        add_library(std::string(name));
    }
}

std::optional<std::size_t> Materials::find(const std::string& name) const {
    const auto found = indices_.find(name);
    return found == indices_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<LevelTexture> Materials::texture(const std::string& library, const std::string& name, bool clamp) {
    if (name.empty() || !load_.wants_visuals) {
        return std::nullopt;
    }
    // An exporter often writes where the image was on its own machine.
    const std::string written = path_beside(library, name);
    const std::string near = path_beside(library, name.substr(name.find_last_of("/\\") + 1));
    const auto exists = [&](const std::string& reference) {
        return file_exists(path_beside(load_.level.path, reference));
    };
    const std::string& reference = !exists(written) && exists(near) ? near : written;
    const auto [image, is_new] = images_.try_emplace(reference);
    if (is_new) {
        if (Result<std::string> bytes = load_.read_beside(reference)) {
            image->second = load_.level.images.size();
            load_.level.images.push_back({path_beside(load_.level.path, reference), *std::move(bytes)});
        } else {
            load_.warn("a texture is left out: " + bytes.error().message);
        }
    }
    const Wrap wrap = clamp ? Wrap::clamp : Wrap::repeat;
    return image->second ? std::optional(LevelTexture{*image->second, wrap, wrap}) : std::nullopt;
}

void Materials::add_library(const std::string& name) {
    if (libraries_.size() >= max_libraries || !libraries_.insert(name).second) {
        return;
    }
    const Result<std::string> text = read_text(path_beside(load_.level.path, name), max_library_bytes);
    if (!text) {
        load_.warn("its materials are grey, because " + text.error().message);
        return;
    }
    std::size_t count = load_.level.materials.size();
    const auto look = [&](std::string_view keyword, std::string& statement) {
        if (keyword == "newmtl") {
            // The library's own colour for a material without one cannot be told from a chosen one.
            statement += "\nKd -1 -1 -1";
            ++count;
        }
        return count <= max_materials;
    };
    Statements statements(*text, look);
    std::istream stream(&statements);
    stream.exceptions(std::ios::badbit);
    std::map<std::string, int> unused;
    std::vector<tinyobj::material_t> found;
    tinyobj::LoadMtl(&unused, &found, &stream, nullptr, nullptr);
    if (count > max_materials) {
        load_.warn("some materials are grey, because it " + past_limit(max_materials, "materials"));
    }

    for (const tinyobj::material_t& given : found) {
        LevelMaterial material{.name = std::string(trimmed(given.name)),
                               .color = given.diffuse[0] < 0.0f ? MaterialRun{}.color : color_of(given.diffuse),
                               .color_texture = texture(name, given.diffuse_texname, given.diffuse_texopt.clamp),
                               .emission = color_of(given.emission),
                               .emission_texture = texture(name, given.emissive_texname, given.emissive_texopt.clamp),
                               .double_sided = true};
        // Beside a texture, Blender writes no colour and Maya writes black.
        if (material.color_texture && color_of(given.diffuse) == Vec3{}) {
            material.color = splat(1.0f);
        }
        if (material.emission_texture && material.emission == Vec3{}) {
            material.emission = splat(1.0f);
        }
        // Exporters disagree on which end of the scale is clear, and none means a surface to vanish.
        if (given.dissolve > 0.0f && given.dissolve < 1.0f) {
            material.opacity = given.dissolve;
            material.alpha_mode = AlphaMode::blend;
        } else if (!given.alpha_texname.empty()) {
            material.alpha_mode = AlphaMode::mask;
        }
        if (!material.name.empty()) {
            indices_[material.name] = load_.level.materials.size();
            mappings_.push_back({mapping_of(given.diffuse_texopt), mapping_of(given.emissive_texopt)});
            load_.level.materials.push_back(std::move(material));
        }
    }
}

}  // namespace gambol::io::obj
