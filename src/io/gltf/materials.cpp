#include "io/gltf/materials.hpp"

#include <algorithm>

#include "io/text.hpp"

namespace gambol::io::gltf {
namespace {

/// The opacity of a fully transmissive material, such as glass, which would otherwise vanish.
constexpr float min_opacity = 0.2f;

float unit_range(double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); }

Vec3 color_of(std::span<const double> rgb) { return {unit_range(rgb[0]), unit_range(rgb[1]), unit_range(rgb[2])}; }

Wrap wrap_of(int mode) {
    return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE
               ? Wrap::clamp
               : (mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat);
}

class MaterialReader {
public:
    MaterialReader(const File& file, Accessors& accessors, Load& load)
        : file_(file), accessors_(accessors), load_(load) {}

    Mappings add(int index) {
        const tinygltf::Material& given = file_.model.materials[index];
        const tinygltf::PbrMetallicRoughness& pbr = given.pbrMetallicRoughness;
        const std::string path = item("materials", index);
        std::array<double, 4> color{};
        std::ranges::copy(pbr.baseColorFactor, color.begin());
        tinygltf::TextureInfo color_texture = pbr.baseColorTexture;
        std::string color_path = path + ".pbrMetallicRoughness.baseColorTexture";
        // Many models still use the older specular-glossiness workflow.
        if (const Document older = file_.extension(path, "KHR_materials_pbrSpecularGlossiness"); older.has("")) {
            take(older, {"diffuseFactor"}, color);
            take(older.at("diffuseTexture"), {"index"}, color_texture.index);
            take(older.at("diffuseTexture"), {"texCoord"}, color_texture.texCoord);
            if (older.has("diffuseTexture")) {
                color_path = path + ".extensions.KHR_materials_pbrSpecularGlossiness.diffuseTexture";
            }
        }
        float strength = 1.0f;
        float transmission = 0.0f;
        take(file_.extension(path, "KHR_materials_emissive_strength"), {"emissiveStrength", "", at_least(0)}, strength);
        take(file_.extension(path, "KHR_materials_transmission"), {"transmissionFactor", "", between(0, 1)},
             transmission);

        LevelMaterial material{.name = given.name,
                               .color = color_of(color),
                               .opacity = given.alphaMode == "OPAQUE" ? 1.0f : unit_range(color[3]),
                               .emission = color_of(given.emissiveFactor) * strength,
                               .alpha_cutoff = unit_range(given.alphaCutoff),
                               .roughness = unit_range(pbr.roughnessFactor),
                               .double_sided = given.doubleSided,
                               .unlit = file_.extension(path, "KHR_materials_unlit").has("")};
        material.opacity *= mix(1.0f, min_opacity, transmission);
        if (given.alphaMode == "BLEND" || transmission > 0.0f) {
            material.alpha_mode = AlphaMode::blend;
        } else if (given.alphaMode == "MASK") {
            material.alpha_mode = AlphaMode::mask;
        }
        if (const detail::Node* extras = file_.extras("materials", index)) {
            material.properties = Document(std::make_shared<detail::Tree>(
                detail::Tree{.name = file_.annotations->place(0) + path, .lenient = true, .root = *extras}));
        }
        material.color_texture = texture(color_texture.index);
        material.emission_texture = texture(given.emissiveTexture.index);
        Mappings mappings;
        if (material.color_texture) {
            mappings.color = mapping(color_path, color_texture);
        }
        if (material.emission_texture) {
            mappings.emission = mapping(path + ".emissiveTexture", given.emissiveTexture);
        } else if (given.emissiveTexture.index >= 0) {
            material.emission = {};  // Without the texture that says where, all of it would glow.
        }
        load_.level.materials.push_back(std::move(material));
        return mappings;
    }

private:
    template <class T> void take(const Document& owner, const FieldInfo& info, T& target) {
        if (const Result<void> done = owner.has(info.name) ? owner.read_key(info, target) : Result<void>{}; !done) {
            load_.warn_at(done.error());
        }
    }

    Mapping mapping(const std::string& path, const tinygltf::TextureInfo& info) {
        const Document transform = file_.extension(path, "KHR_texture_transform");
        Mapping mapping{.set = static_cast<std::uint32_t>(info.texCoord)};
        Vec2 scale{1.0f, 1.0f};
        float angle = 0.0f;  // rad, counter-clockwise in an image whose V runs down.
        take(transform, {"texCoord"}, mapping.set);
        take(transform, {"offset"}, mapping.offset);
        take(transform, {"scale"}, scale);
        take(transform, {"rotation"}, angle);
        mapping.u_axis = Vec2{std::cos(angle), -std::sin(angle)} * scale.x;
        mapping.v_axis = Vec2{std::sin(angle), std::cos(angle)} * scale.y;
        return mapping;
    }

    Result<std::string> bytes_of(int index) {
        const tinygltf::Image& image = file_.model.images[index];
        if (const auto named = file_.image_files.find(index); named != file_.image_files.end()) {
            return load_.read_beside(named->second);
        }
        const Result<Bytes> bytes = image.bufferView >= 0 ? accessors_.view(image.bufferView) : Bytes(image.image);
        if (!bytes || bytes->empty()) {
            return bytes ? Error{item("images", index) + " has no data"} : bytes.error();
        }
        // Images may share a view, so each copy counts.
        if (bytes->size() > load_.limits.file_bytes - copied_) {
            return Error{"the images are longer than the limit of " + size_text(load_.limits.file_bytes)};
        }
        copied_ += bytes->size();
        return std::string(bytes->begin(), bytes->end());
    }

    /// Its index in `Level::images`.
    std::optional<std::size_t> image(int index) {
        const auto [entry, is_new] = images_.try_emplace(index);
        if (is_new) {
            if (Result<std::string> bytes = bytes_of(index)) {
                entry->second = load_.level.images.size();
                load_.level.images.push_back({file_.annotations->place(0) + item("images", index), *std::move(bytes)});
            } else {
                load_.warn("a texture is left out: " + bytes.error().message);
            }
        }
        return entry->second;
    }

    std::optional<LevelTexture> texture(int index) {
        const tinygltf::Model& model = file_.model;
        if (index < 0 || !load_.wants_visuals) {
            return std::nullopt;
        }
        const tinygltf::Texture given =
            index < std::ssize(model.textures) ? model.textures[index] : tinygltf::Texture();
        int source = given.source;
        take(file_.extension(item("textures", index), "EXT_texture_webp"), {"source"}, source);
        if (source < 0 || source >= std::ssize(model.images)) {
            load_.warn(item("textures", index) + " is left out, because it has no PNG, JPEG or WebP image");
            return std::nullopt;
        }
        const std::optional<std::size_t> found = image(source);
        const bool has_sampler = given.sampler >= 0 && given.sampler < std::ssize(model.samplers);
        const tinygltf::Sampler sampler = has_sampler ? model.samplers[given.sampler] : tinygltf::Sampler();
        return found ? std::optional(LevelTexture{*found, wrap_of(sampler.wrapS), wrap_of(sampler.wrapT),
                                                  sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST})
                     : std::nullopt;
    }

    const File& file_;
    Accessors& accessors_;
    Load& load_;
    std::map<int, std::optional<std::size_t>> images_;
    std::size_t copied_ = 0;  ///< Bytes of images.
};

}  // namespace

std::vector<Mappings> read_materials(const File& file, Accessors& accessors, Load& load) {
    MaterialReader reader(file, accessors, load);
    std::vector<Mappings> mappings;
    mappings.reserve(file.model.materials.size());
    for (int index = 0; index < std::ssize(file.model.materials); ++index) {
        mappings.push_back(reader.add(index));
    }
    return mappings;
}

}  // namespace gambol::io::gltf
