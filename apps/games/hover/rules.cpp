#include "games/hover/rules.hpp"

#include <algorithm>

#include <gambol/io/toml.hpp>

#include "games/hover/level_terrain.hpp"

namespace gambol::app::shooter {
namespace {

constexpr Range on_the_map = between(-(Moon::barrier_at - 10.0), Moon::barrier_at - 10.0);

std::string item(const std::string& list, std::size_t index) { return list + "[" + std::to_string(index) + "]"; }

template <class Named> const Named* find_named(const std::vector<Named>& list, const std::string& name) {
    const auto found = std::find_if(list.begin(), list.end(), [&](const Named& each) { return each.name == name; });
    return name.empty() || found == list.end() ? nullptr : &*found;
}

Result<void> check_kinds(const std::vector<Kind>& kinds) {
    for (std::size_t index = 0; index < kinds.size(); ++index) {
        const Kind& kind = kinds[index];
        if (find_named(kinds, kind.name) != &kind) {
            return field_error(item("kind", index) + ".name", "must be a name that no other kind has");
        }
        if (kind.role != Role::shield && kind.size > 3.0f) {
            return field_error(item("kind", index) + ".size", "must be at most 3, except for a shield");
        }
        if (kind.laser.aim_freeze >= kind.laser.charge_time) {
            return field_error(item("kind", index) + ".laser.aim_freeze", "must be less than charge_time");
        }
        if (kind.cannon.delay > kind.cannon.period) {
            return field_error(item("kind", index) + ".cannon.delay", "must be at most period");
        }
    }
    return {};
}

Result<combat::MissionEntity> describe(const Rules& rules, const MissionFile& mission, std::size_t index) {
    const Placement& placement = mission.entities[index];
    const std::string place = item("entity", index);
    const Kind* kind = find_kind(rules, mission, placement.kind);
    if (kind == nullptr) {
        return field_error(place + ".kind", "names \"" + placement.kind + "\", but no kind has that name");
    }
    for (const auto& [key, names] :
         {std::pair{".powered_by", &placement.powered_by}, {".wakes_after", &placement.wakes_after}}) {
        for (std::size_t at = 0; at < names->size(); ++at) {
            if (const std::string& name = (*names)[at]; find_named(mission.entities, name) == nullptr) {
                return field_error(item(place + key, at), "names \"" + name + "\", but no entity has that name");
            }
        }
    }
    if (!placement.powered_by.empty() && (is_mortal(kind->role) || kind->role == Role::shield)) {
        return field_error(place + ".powered_by", "is only for a cannon or a repair kit");
    }
    if (kind->role == Role::shield && (placement.name.empty() || placement.dormant || !placement.wakes_after.empty())) {
        return field_error(place, "is a shield, so it needs a name and cannot be dormant");
    }
    if (kind->role == Role::shield && length(mission.start - placement.at) < kind->size + 5.0f) {
        return field_error("start", "is under the shield \"" + placement.name + "\"");
    }
    // What has yet to wake is as safe as if it were guarded.
    std::vector<std::string> guards = placement.guarded_by;
    guards.insert(guards.end(), placement.wakes_after.begin(), placement.wakes_after.end());
    return combat::MissionEntity{placement.name, entity_id(index), is_mortal(kind->role),
                                 placement.dormant && placement.wakes_after.empty(), guards};
}

/// No shot reaches what stands inside a cannon, which stays even when it has lost its power.
Result<void> check_cannons(const Rules& rules, const MissionFile& mission) {
    for (std::size_t index = 0; index < mission.entities.size(); ++index) {
        const Placement& cannon = mission.entities[index];
        const Kind& kind = *find_kind(rules, mission, cannon.kind);
        if (kind.role != Role::cannon) {
            continue;
        }
        const auto covers = [&](Vec2 place) { return length(place - cannon.at) < cannon_radius * kind.size; };
        const std::string fault = "is inside the cannon that is " + item("entity", index);
        if (covers(mission.start)) {
            return field_error("start", fault);
        }
        for (std::size_t other = 0; other < mission.entities.size(); ++other) {
            const Placement& placement = mission.entities[other];
            if (covers(placement.at) && is_mortal(find_kind(rules, mission, placement.kind)->role)) {
                return field_error(item("entity", other) + ".at", fault);
            }
        }
    }
    return {};
}

/// Loads the level that the mission names. Unless the mission says otherwise, the craft starts where a player would.
Result<void> load_terrain(const Rules& rules, const io::Document& document, MissionFile& mission) {
    const Result<std::shared_ptr<const LevelTerrain>> loaded =
        LevelTerrain::load(io::path_beside(document.name(), mission.moon.terrain));
    if (!loaded) {
        return field_error("moon.terrain", "cannot be used: " + loaded.error().message);
    }
    mission.moon.level = *loaded;
    const LevelTerrain& level = **loaded;
    if (!document.has("start")) {
        const Result<Pose> start = level.find_start();
        if (!start) {
            return field_error("start", "must be given: " + start.error().message);
        }
        mission.start = {static_cast<float>(start->position.x), static_cast<float>(start->position.z)};
        mission.heading = document.has("heading") ? mission.heading : -degrees(to_euler(start->rotation).y);
    }
    const auto check_ground = [&](const std::string& key, Vec2 place) -> Result<void> {
        const std::optional<Position> ground = level.ground_at({place.x, 0.0, place.y});
        if (!ground) {
            return field_error(key, "is not over the terrain");
        }
        if (std::max(std::abs(place.x), std::abs(place.y)) > on_the_map.max || ground->y > on_the_map.max ||
            ground->y <= rules.player.kill_height) {
            return field_error(key, "is off the map, which reaches " + number_text(on_the_map.max) +
                                        " m from the origin, and down to a height of " +
                                        number_text(rules.player.kill_height) + " m");
        }
        return {};
    };
    Result<void> grounded = check_ground("start", mission.start);
    for (std::size_t index = 0; grounded && index < mission.entities.size(); ++index) {
        grounded = check_ground(item("entity", index) + ".at", mission.entities[index].at);
    }
    return grounded;
}

}  // namespace

Names choice_names(Role /*role*/) {
    static constexpr std::string_view names[] = {"robot", "flyer", "laser", "cannon", "crystal", "shield", "repair"};
    return names;
}

void visit_fields(PlayerSettings& settings, FieldVisitor& field) {
    field({"max_health", "", between(1, 1e6), "How much damage the craft takes."}, settings.max_health);
    field({"mend_delay", "s", at_least(0), "How long unhurt before the hull mends."}, settings.mend_delay);
    field({"mend_rate", "1/s", at_least(0), "How fast it then mends."}, settings.mend_rate);
    field({"respawn_delay", "s", between(0, 60), "From a death to the next life."}, settings.respawn_delay);
    field({"kill_height", "m", between(-1e4, -50), "Below this the craft starts again."}, settings.kill_height);
    field({"aim_range", "m", between(10, 1e4), "How far the reticle looks for something."}, settings.aim_range);
    field({"craft", "", {}, "How it hovers and steers."}, settings.craft);
    field({"turret", "", {}, "Each of its two turrets."}, settings.turret);
    field({"gun", "", {}, "The first weapon."}, settings.gun);
    field({"shotgun", "", {}, "The second weapon."}, settings.shotgun);
    field({"missile", "", {}, "What each lock fires."}, settings.missile);
    field({"lock", "", {}, "How targets are locked."}, settings.lock);
    field({"camera", "", {}, "The chase camera."}, settings.camera);
}

void visit_fields(RobotSettings& settings, FieldVisitor& field) {
    field({"patrol_radius", "m", between(6, 80), "How far it walks from its place."}, settings.patrol_radius);
    field({"engage_range", "m", between(0, 250), "It fires at a player this near."}, settings.engage_range);
    field({"speed", "m/s", between(0, 20), "How fast it walks."}, settings.speed);
}

void visit_fields(FlyerSettings& settings, FieldVisitor& field) {
    field({"engage_range", "m", between(0, 250), "It takes after a player this near."}, settings.engage_range);
    field({"wander_radius", "m", between(1, 100), "How far it strays."}, settings.wander_radius);
    field({"speed", "m/s", between(0, 50), "How fast it flies."}, settings.speed);
}

void visit_fields(LaserSettings& settings, FieldVisitor& field) {
    field({"range", "m", between(1, 1000), "How far it sees and burns."}, settings.range);
    field({"charge_time", "s", above(0), "From seeing the player to firing."}, settings.charge_time);
    field({"aim_freeze", "s", at_least(0), "The end of the charge, in which it holds its aim."}, settings.aim_freeze);
    field({"damage", "", at_least(0), "Health taken by one hit."}, settings.damage);
}

void visit_fields(CannonSettings& settings, FieldVisitor& field) {
    field({"period", "s", at_least(0.1), "From one bomb to the next."}, settings.period);
    field({"delay", "s", between(0.1, 60), "From the warning to the blast."}, settings.delay);
    field({"blast_radius", "m", between(1, 100), "How far the blast reaches."}, settings.blast_radius);
    field({"damage", "", at_least(0), "Health taken by one blast."}, settings.damage);
}

void visit_fields(RepairSettings& settings, FieldVisitor& field) {
    field({"amount", "", above(0), "Health given back."}, settings.amount);
    field({"return_time", "s", at_least(0), "How long until it can be had again."}, settings.return_time);
}

void visit_fields(Kind& kind, FieldVisitor& field) {
    field({"name", "", {}, "What entities call it."}, kind.name);
    field({"role", "", {}, "What it looks like and does."}, kind.role);
    field({"health", "", between(1, 1e6), "How much damage it takes."}, kind.health);
    field({"size", "", between(0.5, 100), "Scales its body; a shield's radius in metres."}, kind.size);
    field({"color", "", between(0, 1), "Of its lights."}, kind.color);
    field({"gun", "", {}, "What a robot or a flyer fires."}, kind.gun);
    field({"robot", "", {}, "For the role of this name."}, kind.robot);
    field({"flyer", "", {}, "For the role of this name."}, kind.flyer);
    field({"laser", "", {}, "For the role of this name."}, kind.laser);
    field({"cannon", "", {}, "For the role of this name."}, kind.cannon);
    field({"repair", "", {}, "For the role of this name."}, kind.repair);
}

void visit_fields(Rules& rules, FieldVisitor& field) {
    field({"pool_size", "", between(1, 100000), "How many shots can be in flight."}, rules.pool_size);
    field({"player", "", {}, "The craft and its weapons."}, rules.player);
    field({"display", "", {}, "What is drawn over the view."}, rules.display);
    field({"kind", "", {}, "The kinds that every mission can use."}, rules.kinds);
}

void visit_fields(Placement& placement, FieldVisitor& field) {
    field({"name", "", {}, "What stages and other entities call it."}, placement.name);
    field({"kind", "", {}, "The name of its kind."}, placement.kind);
    field({"at", "m", on_the_map, "X and Z."}, placement.at);
    field({"dormant", "", {}, "It waits for a stage to activate it."}, placement.dormant);
    field({"guarded_by", "", {}, "It cannot be hurt until all these are gone."}, placement.guarded_by);
    field({"powered_by", "", {}, "It stops when all these are gone."}, placement.powered_by);
    field({"wakes_after", "", {}, "It is dormant until all these are gone."}, placement.wakes_after);
}

void visit_fields(MissionFile& mission, FieldVisitor& field) {
    field({"title", "", {}, "Its name in the menu."}, mission.title);
    field({"briefing", "", {}, "Shown before it starts."}, mission.briefing);
    field({"debriefing", "", {}, "Shown when it is won."}, mission.debriefing);
    field({"moon", "", {}, "The landscape and its light."}, mission.moon);
    field({"start", "m", on_the_map, "The craft's X and Z."}, mission.start);
    field({"heading", "degrees", between(-360, 360), "Where it faces, clockwise from -Z."}, mission.heading);
    field({"kind", "", {}, "Kinds of its own; they hide those of the rules."}, mission.kinds);
    field({"entity", "", {}, "What stands on the map."}, mission.entities);
    visit_fields(mission.plan, field);
}

Result<void> validate(const PlayerSettings& settings) {
    for (const auto& [table, check] : {std::pair{"", check_ranges(settings)},
                                       {"craft.", validate(settings.craft)},
                                       {"turret.", validate(settings.turret)},
                                       {"camera.", validate(settings.camera)}}) {
        if (!check) {
            return Error{table + check.error().message, table + check.error().field};
        }
    }
    return {};
}

Result<void> validate(const Rules& rules) {
    if (const Result<void> player = validate(rules.player); !player) {
        return Error{"player." + player.error().message, "player." + player.error().field};
    }
    return check_kinds(rules.kinds);
}

const Kind* find_kind(const Rules& rules, const MissionFile& mission, const std::string& name) {
    const Kind* own = find_named(mission.kinds, name);
    return own != nullptr ? own : find_named(rules.kinds, name);
}

Result<combat::Mission> check_mission(const Rules& rules, const MissionFile& mission) {
    if (mission.entities.size() > combat::max_mission_entities || mission.kinds.size() > combat::max_mission_entities) {
        return field_error(mission.entities.size() > mission.kinds.size() ? "entity" : "kind",
                           "lists more than " + std::to_string(combat::max_mission_entities));
    }
    if (const Result<void> kinds = check_kinds(mission.kinds); !kinds) {
        return kinds.error();
    }
    std::vector<combat::MissionEntity> entities;
    for (std::size_t index = 0; index < mission.entities.size(); ++index) {
        Result<combat::MissionEntity> entity = describe(rules, mission, index);
        if (!entity) {
            return entity.error();
        }
        entities.push_back(std::move(*entity));
    }
    if (const Result<void> cannons = check_cannons(rules, mission); !cannons) {
        return cannons.error();
    }
    for (const Placement& shield : mission.entities) {
        const Kind& kind = *find_kind(rules, mission, shield.kind);
        for (std::size_t index = 0; kind.role == Role::shield && index < entities.size(); ++index) {
            std::vector<std::string>& guards = entities[index].guarded_by;
            if (length(mission.entities[index].at - shield.at) < kind.size &&
                std::find(guards.begin(), guards.end(), shield.name) == guards.end()) {
                guards.push_back(shield.name);
            }
        }
    }
    return combat::Mission::create(mission.plan, entities);
}

Result<Rules> load_rules(const std::string& path) {
    Rules rules;
    const Result<void> read = io::load_toml(path, rules, {.version = 1, .required = {"kind[].name", "kind[].role"}});
    return read ? Result<Rules>(std::move(rules)) : read.error();
}

Result<MissionFile> load_mission(const Rules& rules, const std::string& path) {
    const Result<io::Document> document = io::load_toml(path);
    if (!document) {
        return document.error();
    }
    MissionFile mission;
    const io::ReadOptions options{.version = 1,
                                  .required = {"title", "kind[].name", "kind[].role", "entity[].kind", "entity[].at"}};
    if (const Result<void> read = document->read(mission, options); !read) {
        return read.error();
    }
    if (const Result<void> loaded =
            mission.moon.terrain.empty() ? Result<void>{} : load_terrain(rules, *document, mission);
        !loaded) {
        return document->locate(loaded.error());
    }
    if (const Result<combat::Mission> checked = check_mission(rules, mission); !checked) {
        return document->locate(checked.error());
    }
    return mission;
}

}  // namespace gambol::app::shooter
