#include "io/level/properties.hpp"

#include <algorithm>
#include <charconv>

#include "io/text.hpp"

namespace gambol::io {
namespace {

/// Ours, and then what other tools call them.
constexpr std::pair<std::string_view, ColliderKind> kind_names[] = {
    {"none", ColliderKind::none},         {"mesh", ColliderKind::mesh},     {"convex", ColliderKind::convex},
    {"box", ColliderKind::box},           {"sphere", ColliderKind::sphere}, {"capsule", ColliderKind::capsule},
    {"cylinder", ColliderKind::cylinder}, {"trimesh", ColliderKind::mesh},  {"hull", ColliderKind::convex},
    {"cuboid", ColliderKind::box},        {"ball", ColliderKind::sphere}};

std::string word_of(const Document& properties, std::string_view property) {
    std::string text;
    return properties.read_key({property}, text) ? lower_case(trimmed(text)) : "";
}

/// Editors write empty text for a field that was left blank.
bool is_given(const Document& properties, std::string_view property) {
    std::string text;
    return properties.has(property) && !(properties.read_key({property}, text) && trimmed(text).empty());
}

/// With one of these, a wall no longer stops a body.
constexpr Tags passable_tags = tag::zones | tag::one_way;

constexpr FieldInfo friction_field{"friction", "", at_least(0)};
constexpr FieldInfo material_field{"surface_material"};

void leave_to_game(const Error& located, Load& load) {
    load.warn_at(Error{located.message + ", so it is left to the game"});
}

/// Whether the property was given, and could be used.
template <class T> bool take_property(const Document& properties, const FieldInfo& info, T& target, Load& load) {
    if (!is_given(properties, info.name)) {
        return false;
    }
    const Result<void> done = properties.read_key(info, target);
    if (!done) {
        leave_to_game(done.error(), load);
    }
    return static_cast<bool>(done);
}

class TraitReader {
public:
    TraitReader(const Document& properties, Traits& traits, Load& load)
        : properties_(properties), traits_(traits), load_(load) {}

    void read() {
        read_kind();
        read_tag_list();
        read_tag_switches();
        take(friction_field, traits_.friction);
        take(material_field, traits_.material);
        take({"collision_layer", "", between(0, 31)}, traits_.layer);
        take({"water_depth", "m", between(0.01, max_shape_extent)}, traits_.water_depth);
        take({"gravity_priority"}, traits_.gravity.priority);
        const bool accelerates = take({"gravity_acceleration"}, traits_.gravity.acceleration);
        if (take({"gravity_pull"}, traits_.gravity.pull) || accelerates) {
            traits_.tags |= tag::gravity;
        } else if (is_given(properties_, "gravity") && (traits_.tags & tag::gravity) != 0) {
            load_.warn_at(
                properties_.locate(field_error("gravity", "makes it a weightless zone, which blocks nothing")));
        }
    }

private:
    void leave(const Error& located) { leave_to_game(located, load_); }

    template <class T> bool take(const FieldInfo& info, T& target) {
        return take_property(properties_, info, target, load_);
    }

    void read_kind() {
        if (!is_given(properties_, "collider")) {
            return;
        }
        const std::string word = word_of(properties_, "collider");
        const auto* named = std::ranges::find(kind_names, word, [](const auto& entry) { return entry.first; });
        if (named != std::end(kind_names)) {
            traits_.kind = named->second;
        } else if (const std::optional<bool> flag = flag_of(properties_, "collider")) {
            traits_.kind = *flag ? ColliderKind::mesh : ColliderKind::none;
        } else {
            leave(properties_.locate(
                field_error("collider", "is not true, false, none, mesh, convex, box, sphere, capsule or cylinder")));
        }
    }

    /// A tag is a name or the number of its bit. Any other is the game's.
    /// Other tools number their own tags from 0, so only a name makes a mesh passable.
    void add_tag(const std::string& word) {
        const Names names = tag::names();
        auto bit = static_cast<std::size_t>(std::ranges::find(names, word) - names.begin());
        const char* end = word.data() + word.size();
        if (bit < names.size()) {
            traits_.tags |= Tags{1} << bit;
        } else if (!word.empty() && std::from_chars(word.data(), end, bit).ptr == end) {
            const Tags mask = bit < 64 ? Tags{1} << bit : 0;
            traits_.tags |= mask & ~passable_tags;
            if ((mask & passable_tags) != 0) {
                load_.warn_at(properties_.locate({"the tag " + in_quotes(word) + " is left to the game; write " +
                                                  in_quotes(names[bit]) + " if that is meant"}));
            }
        } else if (const std::string_view meant = nearest_name(word, names);
                   !meant.empty() && meant[0] == word[0] && std::abs(std::ssize(meant) - std::ssize(word)) <= 1) {
            load_.warn_at(properties_.locate(
                {"the tag " + in_quotes(word) + " is left to the game; did you mean " + in_quotes(meant) + "?"}));
        }
    }

    void read_tag_list() {
        std::vector<std::string> words;
        if (properties_.has("tags") && !properties_.read_key({"tags"}, words)) {
            leave(properties_.locate(field_error("tags", "is not text or a list of names")));
        }
        for (const std::string& word : words) {
            add_tag(lower_case(trimmed(word)));
        }
    }

    void read_tag_switches() {
        for (std::size_t bit = 0; bit < tag::names().size(); ++bit) {
            const std::string_view name = tag::names()[bit];
            const Tags mask = Tags{1} << bit;
            if (!is_given(properties_, name)) {
                continue;
            }
            const std::optional<bool> flag = flag_of(properties_, name);
            const bool is_named = !word_of(properties_, name).empty() && !says_none(properties_, name);
            if (flag || (mask == tag::trigger && is_named)) {
                traits_.tags = flag.value_or(true) ? traits_.tags | mask : traits_.tags & ~mask;
            } else {
                leave(properties_.locate(field_error(std::string(name), "is not true or false")));
            }
        }
    }

    const Document& properties_;
    Traits& traits_;
    Load& load_;
};

/// Without digits that follow `separator` at its end: Blender's "Wall.001", or the "_01" of one of several hulls.
std::string_view unnumbered(std::string_view name, char separator) {
    const std::size_t last = name.find_last_not_of("0123456789");
    return last != std::string::npos && last + 1 < name.size() && name[last] == separator ? name.substr(0, last) : name;
}

}  // namespace

void read_traits(const Document& properties, Traits& traits, Load& load) {
    TraitReader(properties, traits, load).read();
}

TriangleMaterial read_triangle_material(const Document& properties, Load& load) {
    TriangleMaterial material;
    take_property(properties, friction_field, material.friction, load);
    take_property(properties, material_field, material.material, load);
    return material;
}

std::optional<bool> flag_of(const Document& properties, std::string_view property) {
    bool flag = false;
    if (properties.read_key({property}, flag)) {
        return flag;
    }
    std::string text;
    const std::string word = properties.read_key({property}, text) ? lower_case(trimmed(text)) : "?";
    if (word == "1" || word == "yes" || word == "on") {
        return true;
    }
    return word.empty() || word == "0" || word == "no" || word == "off" ? std::optional(false) : std::nullopt;
}

bool is_marked(const LevelNode& node, std::string_view property) {
    return node.properties.has(property) && flag_of(node.properties, property).value_or(true);
}

bool says_none(const Document& properties, std::string_view property) {
    return word_of(properties, property) == "none";
}

std::optional<NamedCollider> collider_named(std::string_view name) {
    using enum ColliderKind;
    const std::string_view plain = unnumbered(name, '.');
    // Unreal's. A box or a capsule may lie any way in its mesh, and its hull is right however it does.
    for (const auto& [prefix, kind] : {std::pair{"UCX_", convex}, {"UBX_", box}, {"UCP_", convex}, {"USP_", sphere}}) {
        if (plain.starts_with(prefix)) {
            const std::size_t start = std::string_view(prefix).size();
            return NamedCollider{kind,
                                 false,
                                 {std::string(name.substr(start)), std::string(unnumbered(name.substr(start), '_')),
                                  std::string(plain.substr(start)), std::string(unnumbered(plain.substr(start), '_'))}};
        }
    }
    // Godot's.
    const std::size_t mark = plain.find_last_of("-_$");
    const std::string suffix = mark == std::string::npos ? "" : lower_case(plain.substr(mark + 1));
    if (suffix != "col" && suffix != "convcol" && suffix != "colonly" && suffix != "convcolonly") {
        return std::nullopt;
    }
    // "pillar_col" is as likely a column.
    if (suffix == "col" && plain[mark] == '_') {
        return std::nullopt;
    }
    NamedCollider named{suffix.starts_with("conv") ? convex : mesh, !suffix.ends_with("only")};
    if (!named.is_drawn) {
        named.stands_for.push_back(std::string(plain.substr(0, mark)).append(name.substr(plain.size())));
        named.stands_for.emplace_back(plain.substr(0, mark));
    }
    return named;
}

}  // namespace gambol::io
