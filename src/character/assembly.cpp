#include <gambol/character/assembly.hpp>

#include <algorithm>

#include "character/reshape.hpp"

namespace gambol::character {
namespace {

constexpr std::string_view root_name = "root";
constexpr Range part_extent = between(-1000, 1000);

/// A part or a socket, as a link in a chain of frames.
struct Link {
    std::string path;  ///< As in "part[2]".
    std::string_view name;
    std::string_view parent;
    Vec3 position;
    Quat rotation;
};

std::string path_of(std::string_view list, std::size_t index) {
    return std::string(list) + "[" + std::to_string(index) + "]";
}

std::string quoted(std::string_view name) { return '"' + std::string(name) + '"'; }

/// `error` is about a field of `link`, and names that field alone.
Error within(const Link& link, const Error& error) {
    const std::string named = link.name.empty() ? "" : " (in " + quoted(link.name) + ")";
    return {link.path + "." + error.message + named, link.path + "." + error.field};
}

const Link* find_link(std::span<const Link> links, std::string_view name) {
    const auto found = std::find_if(links.begin(), links.end(), [&](const Link& link) { return link.name == name; });
    return found == links.end() ? nullptr : &*found;
}

bool hangs_from_root(const Link& link) { return link.parent.empty() || link.parent == root_name; }

Result<void> check_names(const Link& link, std::span<const Link> links) {
    if (link.name == root_name) {
        return field_error("name", "must not be " + quoted(root_name) + ", which means the body itself");
    }
    if (const Link* first = find_link(links, link.name); !link.name.empty() && first != &link) {
        return field_error("name", "is already that of " + first->path);
    }
    if (hangs_from_root(link)) {
        return {};
    }
    const Link* ancestor = find_link(links, link.parent);
    if (ancestor == nullptr) {
        return field_error("parent", "is " + quoted(link.parent) + ", but no part or socket has that name");
    }
    for (std::size_t depth = 0; depth < links.size() && ancestor != nullptr; ++depth) {
        if (ancestor == &link) {
            return field_error("parent", "makes a cycle: " + quoted(link.parent) + " leads back to it");
        }
        ancestor = hangs_from_root(*ancestor) ? nullptr : find_link(links, ancestor->parent);
    }
    return {};
}

/// In the part's own frame.
Result<Capsule> capsule_of(const Part& part) {
    if (const Result<void> valid = check_ranges(part); !valid) {
        return valid.error();
    }
    if (part.a.has_value() != part.b.has_value()) {
        return field_error(part.a ? "b" : "a", "is missing: an axis needs both a and b");
    }
    if (part.a && part.length != 0.0f) {
        return field_error("length", "cannot be given beside a and b");
    }
    if (part.a) {
        return Capsule{*part.a, *part.b, part.radius};
    }
    if (part.length != 0.0f && part.length < 2.0f * part.radius) {
        return field_error(
            "length", "is tip to tip, so it must be at least twice the radius, but is " + number_text(part.length));
    }
    const Vec3 half_axis = unit_y * std::max(0.5f * part.length - part.radius, 0.0f);
    return Capsule{-half_axis, half_axis, part.radius};
}

/// From the frame of `first` to the body's.
Capsule placed(Capsule capsule, const Link& first, std::span<const Link> links) {
    for (const Link* link = &first; link != nullptr;
         link = hangs_from_root(*link) ? nullptr : find_link(links, link->parent)) {
        capsule = moved(rotated(capsule, normalized(link->rotation)), link->position);
    }
    return capsule;
}

Error too_many(std::string_view list, std::size_t limit) {
    return field_error(path_of(list, limit), "is one too many: the limit is " + std::to_string(limit));
}

bool is_usable(const Capsule& part) {
    const auto is_near = [](Vec3 end) { return length(end) <= part_extent.max; };
    return is_near(part.a) && is_near(part.b) && part.radius > 0.0f && part.radius <= part_extent.max;
}

Error unusable(std::size_t index, const Capsule& part) {
    const std::string path = path_of("part", index);
    if (const Result<void> valid = check_ranges(part); !valid) {
        return within({.path = path}, valid.error());
    }
    return field_error(path, "reaches more than " + number_text(part_extent.max) + " m from the body's origin");
}

/// Names the part at `index` among the colliding ones, where the root capsule comes after `parts`.
Error no_room(std::size_t index, const mover::Parts& parts) {
    return index < parts.size() ? field_error(path_of("part", index), "has no room here")
                                : Error{"the root capsule has no room here", "part"};
}

}  // namespace

void visit_fields(Part& part, FieldVisitor& field) {
    field({"name", "", {}, "Other parts, sockets and error messages refer to the part by this name."}, part.name);
    field({"parent",
           "",
           {},
           "This names the part or socket that this part is attached to. By default, or with \"root\", it is attached "
           "to the body."},
          part.parent);
    field({"radius", "m", {0, part_extent.max, true}, "This is the radius of the capsule. Every part must give one."},
          part.radius);
    field({"length", "m", between(0, part_extent.max),
           "This is the capsule's length from tip to tip, along its own Y axis. It is at least twice the radius, or 0 "
           "for a sphere."},
          part.length);
    field({"position", "m", part_extent, "The centre of the part, in its parent's frame."}, part.position);
    field({"rotation", "degrees", {}, "The rotation of the part, in its parent's frame."}, part.rotation);
    field({"a", "m", part_extent,
           "The capsule's axis starts here, in the part's own frame. Give a and b in place of a length."},
          part.a);
    field({"b", "m", part_extent, "The capsule's axis ends here, in the part's own frame."}, part.b);
}

void visit_fields(Socket& socket, FieldVisitor& field) {
    field({"name", "", {}, "Parts and other sockets refer to the socket by this name."}, socket.name);
    field({"parent",
           "",
           {},
           "This names the part or socket that this socket is attached to. By default, or with \"root\", it is "
           "attached to the body."},
          socket.parent);
    field({"position", "m", part_extent, "The origin of the socket, in its parent's frame."}, socket.position);
    field({"rotation", "degrees", {}, "The rotation of the socket, in its parent's frame."}, socket.rotation);
}

void visit_fields(Assembly& assembly, FieldVisitor& field) {
    field({"part", "", {}, "These capsules make up the body. There may be up to 64."}, assembly.parts);
    field({"socket", "", {}, "Sockets are frames that parts attach to, and do not collide. There may be up to 256."},
          assembly.sockets);
}

Result<mover::Parts> assemble(const Assembly& assembly) {
    if (assembly.parts.size() > mover::max_parts) {
        return too_many("part", mover::max_parts);
    }
    if (assembly.sockets.size() > max_sockets) {
        return too_many("socket", max_sockets);
    }
    std::vector<Link> links;
    links.reserve(assembly.parts.size() + assembly.sockets.size());
    for (const Part& part : assembly.parts) {
        links.push_back({path_of("part", links.size()), part.name, part.parent, part.position, part.rotation});
    }
    for (const Socket& socket : assembly.sockets) {
        const std::string path = path_of("socket", links.size() - assembly.parts.size());
        links.push_back({path, socket.name, socket.parent, socket.position, socket.rotation});
        if (const Result<void> valid = check_ranges(socket); !valid) {
            return within(links.back(), valid.error());
        }
    }
    for (const Link& link : links) {
        if (const Result<void> valid = check_names(link, links); !valid) {
            return within(link, valid.error());
        }
    }
    mover::Parts parts;
    for (const Part& part : assembly.parts) {
        const Result<Capsule> capsule = capsule_of(part);
        if (!capsule) {
            return within(links[parts.size()], capsule.error());
        }
        parts.push_back(*capsule);
    }
    for (std::size_t index = 0; index < parts.size(); ++index) {
        parts[index] = placed(parts[index], links[index], links);
        if (!is_usable(parts[index])) {
            return unusable(index, parts[index]);
        }
    }
    return parts;
}

Result<void> validate(const Assembly& assembly) {
    const Result<mover::Parts> parts = assemble(assembly);
    return parts ? Result<void>{} : parts.error();
}

Result<void> set_parts(const mover::Parts& parts, const Refit& refit, const World& world, Settings& settings,
                       State& state, Cache& cache) {
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (!is_usable(parts[index])) {
            return unusable(index, parts[index]);
        }
    }
    if (settings.root_collides && parts.full()) {
        return field_error(path_of("part", parts.size() - 1), "is one too many: the root capsule counts as a part");
    }
    Settings changed = settings;
    changed.parts = parts;
    if (!settings.sweep) {
        settings = changed;
        return {};
    }

    const float height = state.started ? state.height : settings.height;
    const mover::Parts colliding = colliding_parts(changed, height);
    const mover::Body body{colliding, settings.skin};
    const BodyId self = refit.self ? refit.self : state.proxy;
    mover::Scene scene(world, refit.filter, {body, state.pose, state.up, refit.max_push, self}, cache);
    const mover::Recovery recovery = mover::recover(
        body, state.pose,
        {.search_distance = 0.0f, .plane_normal = normalized(settings.constraint_plane.value_or(Vec3{}))}, scene);

    const Vec3 push = recovery.position - state.pose.position;
    if (recovery.status != mover::OverlapStatus::free || !(length(push) <= refit.max_push)) {
        return no_room(recovery.deepest ? recovery.deepest->part : 0, parts);
    }
    const mover::Parts before = state.started ? colliding_parts(settings, state) : colliding_parts(settings, height);
    if (const std::optional<std::size_t> part =
            detail::first_part_to_tunnel(before, colliding, state.pose, push, refit.filter, self, world)) {
        return no_room(*part, parts);
    }
    settings = changed;
    if (state.last_position == state.pose.position) {
        state.last_position = recovery.position;  // The push is no teleport.
    }
    state.pose.position = recovery.position;
    return {};
}

}  // namespace gambol::character
