#include "io/gltf/json.hpp"

#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "io/text.hpp"

namespace gambol::io::gltf {
namespace {

using detail::Node;
using Json = nlohmann::json;
using Kind = Node::Kind;

constexpr std::string_view data_prefix = "data:application/octet-stream;base64,";

/// A quick pass that spends no memory.
Result<void> check_limits(std::string_view text, const LevelLimits& limits) {
    std::size_t values = 0;
    int depth = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (in_string) {
            at += letter == '\\' ? 1 : 0;
            in_string = letter != '"';
            continue;
        }
        const bool opens = letter == '[' || letter == '{';
        in_string = letter == '"';
        values += opens || letter == ',' ? 1 : 0;
        depth += (opens ? 1 : 0) - (letter == ']' || letter == '}' ? 1 : 0);
        if (depth > limits.nesting) {
            return Error{"nests deeper than the limit of " + std::to_string(limits.nesting)};
        }
        if (values > limits.json_values) {
            return Error{past_limit(limits.json_values, "JSON values")};
        }
    }
    return {};
}

/// A key whose value is null counts as not given.
Node converted(const Json& json) {
    if (json.is_structured()) {
        Node node{.kind = json.is_object() ? Kind::table : Kind::list};
        for (auto entry = json.begin(); entry != json.end(); ++entry) {
            if (json.is_array() || !entry->is_null()) {
                node.children.push_back(converted(*entry));
                node.children.back().key = json.is_object() ? entry.key() : "";
            }
        }
        return node;
    }
    if (json.is_boolean()) {
        return {.kind = Kind::boolean, .integer = json.get<bool>() ? 1 : 0};
    }
    if (json.is_number()) {
        const bool is_whole = json.is_number_integer() && json.get<double>() < 0x1p63;
        return {.kind = is_whole ? Kind::integer : Kind::real,
                .integer = is_whole ? json.get<std::int64_t>() : 0,
                .real = json.get<double>()};
    }
    return {.kind = Kind::text, .text = json.is_string() ? json.get<std::string>() : "null"};
}

/// Takes the annotations and the nulls out of `json`, and writes 4.0 as 4, which the format counts as the same.
Node lift_annotations(Json& json) {
    Node found{.kind = json.is_array() ? Kind::list : Kind::table};
    if (const double number = json.is_number() ? json.get<double>() : -1.0;
        number >= 0.0 && number < 0x1p53 && number == std::floor(number)) {
        json = static_cast<std::uint64_t>(number);
    }
    std::size_t index = 0;
    for (auto entry = json.begin(); json.is_structured() && entry != json.end(); ++index) {
        const bool is_annotation = json.is_object() && (entry.key() == "extras" || entry.key() == "extensions");
        if (Node inner = is_annotation ? converted(*entry) : lift_annotations(*entry); !inner.children.empty()) {
            inner.key = json.is_object() ? entry.key() : "";
            found.children.resize(json.is_array() ? index : found.children.size());
            found.children.push_back(std::move(inner));
        }
        entry = is_annotation || (json.is_object() && entry->is_null()) ? json.erase(entry) : std::next(entry);
    }
    return found;
}

enum class Holds : std::uint8_t { whole, index, numbers };

struct Rule {
    std::string_view pattern;  ///< "[]" is each item of a list, and "*" each value of an object.
    Holds holds;
    const char* list = nullptr;  ///< What an index is into.
    std::size_t count = 0;       ///< Of numbers.
};

constexpr Rule rules[] = {
    {"scene", Holds::index, "scenes"},
    {"scenes[].nodes[]", Holds::index, "nodes"},
    {"nodes[].children[]", Holds::index, "nodes"},
    {"nodes[].mesh", Holds::index, "meshes"},
    {"nodes[].skin", Holds::index, "skins"},
    {"nodes[].matrix", Holds::numbers, nullptr, 16},
    {"nodes[].translation", Holds::numbers, nullptr, 3},
    {"nodes[].rotation", Holds::numbers, nullptr, 4},
    {"nodes[].scale", Holds::numbers, nullptr, 3},
    {"skins[].joints[]", Holds::index, "nodes"},
    {"skins[].inverseBindMatrices", Holds::index, "accessors"},
    {"animations[].channels[].sampler", Holds::whole},
    {"animations[].channels[].target.node", Holds::index, "nodes"},
    {"animations[].samplers[].input", Holds::index, "accessors"},
    {"animations[].samplers[].output", Holds::index, "accessors"},
    {"meshes[].primitives[].attributes.*", Holds::index, "accessors"},
    {"meshes[].primitives[].targets[].*", Holds::index, "accessors"},
    {"meshes[].primitives[].indices", Holds::index, "accessors"},
    {"meshes[].primitives[].material", Holds::whole},
    {"meshes[].primitives[].mode", Holds::whole},
    {"accessors[].bufferView", Holds::index, "bufferViews"},
    {"accessors[].byteOffset", Holds::whole},
    {"accessors[].count", Holds::whole},
    {"accessors[].sparse.count", Holds::whole},
    {"accessors[].sparse.indices.bufferView", Holds::index, "bufferViews"},
    {"accessors[].sparse.indices.byteOffset", Holds::whole},
    {"accessors[].sparse.values.bufferView", Holds::index, "bufferViews"},
    {"accessors[].sparse.values.byteOffset", Holds::whole},
    {"bufferViews[].buffer", Holds::index, "buffers"},
    {"bufferViews[].byteOffset", Holds::whole},
    {"bufferViews[].byteLength", Holds::whole},
    {"bufferViews[].byteStride", Holds::whole},
    {"buffers[].byteLength", Holds::whole},
    {"images[].bufferView", Holds::index, "bufferViews"},
};

std::size_t count_of(const Json& root, const char* list) {
    const auto found = root.find(list);
    return found != root.end() && found->is_array() ? found->size() : 0;
}

/// What is wrong with a value, after a blank; or nothing.
std::string fault_in(const Json& value, const Rule& rule, const Json& root) {
    if (rule.holds == Holds::numbers) {
        const bool fits = value.is_array() && value.size() == rule.count &&
                          std::all_of(value.begin(), value.end(), [](const Json& each) { return each.is_number(); });
        return fits ? "" : " must be a list of " + std::to_string(rule.count) + " numbers";
    }
    if (!value.is_number_unsigned() || value.get<std::uint64_t>() > UINT32_MAX) {
        return " must be from 0 to " + std::to_string(UINT32_MAX) + ", and whole";
    }
    const std::size_t count = rule.holds == Holds::index ? count_of(root, rule.list) : SIZE_MAX;
    return value.get<std::size_t>() < count ? "" : " " + past_end(value.get<std::size_t>(), count);
}

/// The rest of the path to the first value that breaks the rule, and what is wrong with it; or nothing.
std::string fault_under(const Json& json, std::string_view pattern, const Rule& rule, const Json& root) {
    if (pattern.empty()) {
        return fault_in(json, rule, root);
    }
    const bool is_list = pattern.starts_with("[]");
    if (is_list ? !json.is_array() : !json.is_object()) {
        return is_list ? " must be a list" : " must be an object";
    }
    pattern.remove_prefix(pattern.starts_with('.') ? 1 : 0);
    const std::string_view key = pattern.substr(0, is_list ? 2 : pattern.find_first_of(".["));
    const bool takes_all = is_list || key == "*";
    for (auto entry = takes_all ? json.begin() : json.find(key); entry != json.end();
         entry = takes_all ? std::next(entry) : json.end()) {
        if (const std::string fault = fault_under(*entry, pattern.substr(key.size()), rule, root); !fault.empty()) {
            return (is_list ? item("", entry - json.begin()) : "." + entry.key().substr(0, 80)) + fault;
        }
    }
    return {};
}

Result<void> check(const Json& root, const LevelLimits& limits) {
    const auto asset = root.find("asset");
    if (asset == root.end() || !asset->contains("version") || !asset->at("version").is_string()) {
        return field_error("asset.version", "is required");
    }
    if (const auto& version = asset->at("version").get_ref<const std::string&>(); !version.starts_with('2')) {
        return Error{"is glTF " + in_quotes(version) + ", but only version 2 is read"};
    }
    for (const auto& [list, limit] : {std::pair{"nodes", limits.nodes}, {"materials", max_materials}}) {
        if (count_of(root, list) > limit) {
            return Error{past_limit(limit, list)};
        }
    }
    for (const Rule& rule : rules) {
        if (const std::string fault = fault_under(root, rule.pattern, rule, root); !fault.empty()) {
            return Error{fault.substr(1), fault.substr(1, fault.find(' ') - 1)};
        }
    }
    return {};
}

/// The items of a list that `check` has passed.
std::span<Json> items_of(Json& owner, const char* list) {
    return owner.contains(list) ? std::span<Json>(owner[list].get_ref<Json::array_t&>()) : std::span<Json>();
}

/// Rewrites a URI as tinygltf needs it, and returns how many bytes it holds if it is a data URI. That library knows few
/// media types, reads a plus sign as a blank, and takes every percent sign for an escape, which some exporters' are
/// not.
std::optional<std::size_t> mend_uri(std::string& uri, const std::string& level_path) {
    constexpr std::string_view marker = ";base64,";
    if (const std::size_t at = uri.starts_with("data:") ? uri.find(marker) : std::string::npos;
        at != std::string::npos) {
        uri.replace(0, at + marker.size(), data_prefix);
        const auto is_base64 = [](char c) {
            return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || (c >= '/' && c <= '9') || c == '+';
        };
        const auto start = uri.begin() + data_prefix.size();
        return static_cast<std::size_t>(std::find_if_not(start, uri.end(), is_base64) - start) * 3 / 4;
    }
    const bool is_literal = file_exists(path_beside(level_path, uri));
    std::string escaped;
    for (const char letter : uri) {
        escaped += letter == '+' ? "%2B" : (letter == '%' && is_literal ? "%25" : std::string(1, letter));
    }
    uri = escaped;
    return std::nullopt;
}

const Node* annotation_of(const Node& annotations, const char* list, std::size_t index) {
    const Node* items = annotations.find(list);
    return items != nullptr && index < items->children.size() ? items->children[index].find("extensions") : nullptr;
}

Result<void> mend_buffers(Json& root, bool has_binary, const Load& load, PreparedJson& prepared) {
    for (Json& buffer : items_of(root, "buffers")) {
        const std::size_t index = prepared.buffer_lengths.size();
        const Node* extensions = annotation_of(prepared.annotations, "buffers", index);
        const bool is_fallback =
            extensions != nullptr && std::ranges::any_of(extensions->children, [](const Node& each) {
                const Node* flag = each.find("fallback");
                return flag != nullptr && flag->integer != 0;
            });
        const std::size_t length = buffer.value("byteLength", std::size_t{0});
        const bool has_uri = buffer.contains("uri") && buffer["uri"].is_string();
        // tinygltf refuses a buffer without data, such as the one that meshopt's views stand in for.
        if (is_fallback || (!has_uri && (index > 0 || !has_binary)) || (length == 0 && buffer.contains("byteLength"))) {
            buffer = {{"byteLength", 1U}, {"uri", std::string(data_prefix) + "AA=="}};
            prepared.buffer_lengths.push_back(0);
            continue;
        }
        if (const auto held =
                has_uri ? mend_uri(buffer["uri"].get_ref<std::string&>(), load.level.path) : std::nullopt) {
            if (*held < length) {
                return field_error(item("buffers", index) + ".uri", "holds only " + std::to_string(*held) + " of its " +
                                                                        size_text(length) + " as valid base64");
            }
            buffer["byteLength"] = *held;
        }
        prepared.buffer_lengths.push_back(length);
    }
    return {};
}

/// A bad image loses only its texture, where tinygltf would refuse the file.
void mend_images(Json& root, const Load& load) {
    for (Json& image : items_of(root, "images")) {
        if (image.contains("bufferView")) {
            image.erase("uri");
        } else if (!image["uri"].is_string() || mend_uri(image["uri"].get_ref<std::string&>(), load.level.path) == 0U) {
            image["uri"] = "";
        }
    }
}

/// tinygltf refuses a file for an emissive colour that is not of three numbers. Some exporters add an alpha.
void mend_materials(Json& root) {
    constexpr std::size_t channels = 3;
    if (count_of(root, "materials") == 0) {
        return;
    }
    for (Json& material : items_of(root, "materials")) {
        if (count_of(material, "emissiveFactor") >= channels) {
            material["emissiveFactor"].get_ref<Json::array_t&>().resize(channels);
        } else if (material.is_object()) {
            material.erase("emissiveFactor");
        }
    }
}

void mend_geometry(Json& root, PreparedJson& prepared) {
    prepared.no_view = static_cast<int>(count_of(root, "bufferViews"));
    root["bufferViews"].push_back({{"buffer", 0U}, {"byteLength", 0U}});
    for (Json& accessor : items_of(root, "accessors")) {
        accessor.emplace("bufferView", prepared.no_view);
    }
    // A primitive without attributes would be dropped, and the rest renumbered.
    for (Json& mesh : items_of(root, "meshes")) {
        for (Json& primitive : items_of(mesh, "primitives")) {
            primitive.emplace("attributes", Json::object());
        }
    }
}

/// tinygltf refuses a channel without a node, such as one that KHR_animation_pointer aims at a material.
void mend_animations(Json& root) {
    for (Json& animation : items_of(root, "animations")) {
        if (animation.contains("channels")) {
            std::erase_if(animation["channels"].get_ref<Json::array_t&>(), [](const Json& channel) {
                return !channel.contains("target") || !channel["target"].contains("node");
            });
        }
    }
}

/// An extension that is not known is passed over, unless the file needs it to say what its numbers are.
Result<void> check_extensions(const Json& root, const Node& annotations, Load& load) {
    const std::set<std::string_view> known{
        "EXT_meshopt_compression", "KHR_meshopt_compression", "KHR_draco_mesh_compression", "KHR_mesh_quantization",
        "EXT_mesh_gpu_instancing", "KHR_node_visibility",     "KHR_physics_rigid_bodies",   "KHR_implicit_shapes",
        "OMI_physics_body",        "OMI_physics_shape",       "GODOT_single_root"};
    std::set<std::string_view> on_data;
    for (const char* list : {"buffers", "bufferViews", "accessors"}) {
        for (std::size_t index = 0; index < count_of(root, list); ++index) {
            if (const Node* extensions = annotation_of(annotations, list, index)) {
                for (const Node& extension : extensions->children) {
                    on_data.insert(extension.key);
                }
            }
        }
    }
    for (const std::string_view list : {"extensionsRequired", "extensionsUsed"}) {
        const bool is_required = list == "extensionsRequired";
        for (const Json& entry : root.value(list, Json::array())) {
            const std::string name = entry.is_string() ? entry.get<std::string>() : "";
            const auto has_any = [&](std::initializer_list<std::string_view> words) {
                return std::ranges::any_of(words, [&](auto word) { return name.find(word) != std::string::npos; });
            };
            if (known.contains(name) || has_any({"_materials_", "_texture_", "_lights_", "_animation_"})) {
                continue;
            }
            if (is_required && on_data.contains(name)) {
                return Error{"needs the extension " + in_quotes(name) +
                             ", which is not supported; export it again without that"};
            }
            if (is_required || has_any({"physics", "collider", "shapes", "compression", "_lod", "_RTC"})) {
                load.warn("the extension " + in_quotes(name) + " is not supported, and is left out");
            }
        }
    }
    return {};
}

}  // namespace

Result<PreparedJson> prepare_json(std::string_view text, bool has_binary, Load& load) {
    if (const Result<void> within = check_limits(text, load.limits); !within) {
        return within.error();
    }
    Json root;
    try {
        root = Json::parse(text);
    } catch (const Json::exception& error) {
        // Without the exception's own name before it, or the raw bytes of the file after it.
        const std::string_view what = error.what();
        const std::size_t start = what.find("] ") + 2;
        return Error{"is not valid JSON: " +
                     std::string(what.substr(start, std::min<std::size_t>(what.find("; last read") - start, 200)))};
    }
    if (!root.is_object()) {
        return Error{"must hold a JSON object"};
    }
    // A fault in what is not read must not refuse the level.
    if (!load.wants_clips) {
        root.erase("animations");
    }
    root.erase("cameras");
    for (const char* looks : {"images", "textures", "samplers"}) {
        if (!load.wants_visuals) {
            root.erase(looks);
        }
    }
    PreparedJson prepared{.annotations = lift_annotations(root)};
    Result<void> done = check(root, load.limits);
    done = done ? check_extensions(root, prepared.annotations, load) : done;
    done = done ? mend_buffers(root, has_binary, load, prepared) : done;
    if (!done) {
        return done.error();
    }
    mend_images(root, load);
    mend_materials(root);
    mend_geometry(root, prepared);
    mend_animations(root);
    for (auto entry = root.begin(); entry != root.end(); ++entry) {
        if (entry->is_array()) {
            prepared.list_sizes[entry.key()] = entry->size();
        }
    }
    prepared.text = root.dump(-1, ' ', false, Json::error_handler_t::replace);
    return prepared;
}

}  // namespace gambol::io::gltf
