#include <algorithm>

#include <gambol/world/queries.hpp>

#include "character/parkour/ledge.hpp"
#include "character/parkour/path.hpp"
#include "character/parkour/scan.hpp"

namespace gambol::parkour {
namespace {

/// An obstacle along the line of a vault. Metres, from the feet.
struct Obstacle {
    Reason refusal = Reason::none;
    float near = 0.0f;
    float far = 0.0f;
    float height = 0.0f;
};

/// m above the feet, under which something `along` metres ahead is ground and not an obstacle.
float ground_limit(const Context& context, float along) {
    const Vec3 slope = context.body.ground.normal;
    const float rise = context.is_floor(slope) ? -dot(context.approach(), slope) / dot(context.up, slope) : 0.0f;
    return ground_fraction * context.scale * context.settings.min_vault_height + std::max(0.0f, rise * along);
}

std::optional<Face> face_to_vault(const Context& context) {
    return find_face(context, context.approach(), running_reach(context), ground_limit(context, 0.0f),
                     context.scale * context.settings.max_vault_height);
}

Obstacle measure(const Context& context, const Scan& scan, const Face& face) {
    const MoveSettings& settings = context.settings;
    const auto is_obstacle = [&](const Hit& top) {
        return scan.height_of(top.point) > ground_limit(context, scan.distance_to(top.point));
    };
    const float to_face = scan.distance_to(face.point);
    const float margin = face_tolerance * context.scale;
    const std::optional<Hit> first = scan.first_top(std::max(0.0f, to_face - margin), to_face + margin, is_obstacle);
    if (!first) {
        return {scan.end() < to_face + margin ? Reason::too_high : Reason::nothing_there};
    }

    const float near = scan.distance_to(first->point);
    Obstacle obstacle{.near = near, .far = near, .height = scan.height_of(first->point)};
    for (int sample = 0;; ++sample) {
        const float along = near + scan.spacing() * static_cast<float>(sample);
        if (along > scan.end()) {
            return {scan.is_cut_short() && along < near + margin ? Reason::too_high : Reason::too_deep};
        }
        const std::optional<Hit> top = scan.top_at(along);
        if (!top || !is_obstacle(*top)) {
            break;
        }
        if (dot(first->point - top->point, face.normal) > context.scale * settings.max_vault_depth + tolerance) {
            return {Reason::too_deep};
        }
        obstacle.far = std::max(obstacle.far, scan.distance_to(top->point));
        obstacle.height = std::max(obstacle.height, scan.height_of(top->point));
    }
    if (obstacle.height < context.scale * settings.min_vault_height - tolerance) {
        obstacle.refusal = Reason::too_low;
    }
    return obstacle;
}

/// What the row of downward rays finds.
struct Row {
    std::optional<Hit> hand{};
    std::optional<Hit> landing{};
};

/// `clear` is the least distance (m) at which the body can stand beyond the obstacle.
Row cast_row(const Context& context, const Scan& scan, const Obstacle& obstacle, float clear) {
    const float spacing = context.scale * context.settings.vault_spacing;
    const float height = 0.5f * context.height + context.scale * context.settings.vault_ray_rise;
    Row row;
    for (int ray = 1; ray <= context.settings.vault_rays; ++ray) {
        const float along = spacing * static_cast<float>(ray);
        const std::optional<Hit> hit = context.ray(scan.point_at(along, height), context.up * -along);
        if (!hit || hit->fraction == 0.0f) {
            continue;
        }
        if (ray == 1 && along >= obstacle.near && along <= obstacle.far &&
            scan.height_of(hit->point) <= obstacle.height + tolerance) {
            row.hand = hit;
        } else if (along >= clear && along < clear + spacing) {
            row.landing = hit;
        }
    }
    return row;
}

Landing land_beyond(const Context& context, const Scan& scan, const std::optional<Hit>& ground) {
    if (!ground || scan.height_of(ground->point) < -context.scale * context.settings.max_vault_drop - tolerance) {
        return {Reason::no_ground};
    }
    if (scan.height_of(ground->point) > ground_limit(context, scan.distance_to(ground->point))) {
        return {Reason::no_room};
    }
    return land_on(context, ground->point, ground->normal, scan.direction());
}

/// m that the body needs from its axis toward `backward`, as it stands facing `heading`.
float room_behind(const Context& context, Vec3 heading, Vec3 backward) {
    const Vec3 local = unrotate(look_rotation(heading, context.up), backward);
    float room = context.radius;
    for (const Capsule& part : context.step.settings.parts) {
        room = std::max(room, std::max(dot(part.a, local), dot(part.b, local)) + part.radius);
    }
    return room + context.step.settings.skin;
}

/// Whether the obstacle spins without changing the space that it fills, as a roller or a drum does. A point of its face
/// then stays on its surface when turned about the axis of the spin.
bool is_roller(const Context& context, const Face& face) {
    const std::optional<Collider> obstacle = context.step.scene.collider(face.body);
    if (!obstacle || face.body == context.body.ground.body || length(obstacle->angular_velocity) < least_roller_spin) {
        return false;
    }
    const Vec3 axis = normalized(obstacle->angular_velocity);
    const Vec3 spoke = flatten(face.point - to_world(obstacle->pose, obstacle->center_of_mass), axis);
    const float margin = roller_roundness * length(spoke);
    const auto is_on_surface = [&](float angle) {
        const Position point = face.point + (rotate(from_axis_angle(axis, angle), spoke) - spoke);
        bool touches = false;
        overlap_capsule(context.step.world, point, {.radius = margin}, {}, [&](const Overlap& overlap) {
            touches = touches || (overlap.body == face.body && overlap.depth < 2.0f * margin);
        });
        return touches;
    };
    return is_on_surface(roller_test_angle) && is_on_surface(-roller_test_angle);
}

/// A runner crosses at its own speed and leaves with it.
void pace(const Context& context, Vec3 heading, Path& path) {
    const float speed = std::max(0.0f, dot(own_velocity(context.body), heading));
    const float across = dot(path.target, heading);
    const float time = across < speed * context.settings.vault_time ? across / speed : context.settings.vault_time;
    const float top_speed =
        std::max(longest_vault_in_time * context.scale / context.settings.vault_time, vault_speed_fraction * speed);
    path.duration = std::max(time, length_along(path.points) / top_speed);
    path.exit_velocity = heading * speed;
}

}  // namespace

bool vaults_roller(const Context& context) {
    const std::optional<Face> face = face_to_vault(context);
    return face && face->body == context.state.path.carrier && is_roller(context, *face);
}

Offer offer_vault(const Context& context) {
    const MoveSettings& settings = context.settings;
    if (!settings.allow_vault) {
        return refused(Move::vault, Reason::switched_off);
    }
    const Vec3 heading = context.approach();
    const float lowest = ground_limit(context, 0.0f);
    const float highest = context.scale * settings.max_vault_height;
    const float reach = running_reach(context);
    const std::optional<Face> face = face_to_vault(context);
    if (!face) {
        return refused(Move::vault, Reason::nothing_there);
    }
    if (const Reason reason = context.refuse_touch(face->body, face->point); reason != Reason::none) {
        return refused(Move::vault, reason);
    }

    const float cosine = std::max(least_vault_cosine, -dot(heading, face->normal));
    const Scan scan(context, context.body.pose.position, heading, lowest, highest,
                    reach + context.scale * (settings.max_vault_depth + face_tolerance) / cosine);
    const Obstacle obstacle = measure(context, scan, *face);
    if (obstacle.refusal != Reason::none) {
        return refused(Move::vault, obstacle.refusal);
    }

    const float clear =
        obstacle.far + (room_behind(context, heading, face->normal) + landing_gap * context.scale) / cosine;
    const Row row = cast_row(context, scan, obstacle, clear);
    const float palm = std::min(obstacle.near + palm_inset * context.scale, 0.5f * (obstacle.near + obstacle.far));
    const std::optional<Hit> hand = row.hand ? row.hand : scan.top_at(palm);
    const Hurdle hurdle{scan.point_at(obstacle.near, obstacle.height), heading, obstacle.far - obstacle.near, cosine};

    Offer offer = refused(Move::vault, Reason::nothing_there);
    const auto lands = [&](const std::optional<Hit>& ground) {
        const Landing landing = land_beyond(context, scan, ground);
        if (landing.refusal == Reason::none) {
            offer.path = straight_path(context, landing.pose, Mode::walking, settings.vault_time);
            if (route_over(context, hurdle, offer.path)) {
                return true;
            }
        }
        if (offer.refusal == Reason::nothing_there) {
            offer.refusal = landing.refusal == Reason::none ? Reason::path_blocked : landing.refusal;
        }
        return false;
    };
    const auto ground_at = [&](float along) {
        const float depth = obstacle.height + context.scale * settings.max_vault_drop + tolerance;
        return context.ray(scan.point_at(along, obstacle.height), context.up * -depth);
    };
    // Failing the row: the nearest place, and then one that clears a side which the vault leaves at a slant.
    if (!hand ||
        !((row.landing && lands(row.landing)) || lands(ground_at(clear)) || lands(ground_at(clear + context.radius)))) {
        return refused(Move::vault, offer.refusal);
    }
    set_hold(context, hand->body, hand->point, face->normal, offer.path);
    pace(context, heading, offer.path);
    offer.refusal = Reason::none;
    return offer;
}

}  // namespace gambol::parkour
