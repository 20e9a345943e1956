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
    // An entity that has yet to wake cannot be hurt, just as if it were guarded.
    std::vector<std::string> guards = placement.guarded_by;
    guards.insert(guards.end(), placement.wakes_after.begin(), placement.wakes_after.end());
    return combat::MissionEntity{placement.name, entity_id(index), is_mortal(kind->role),
                                 placement.dormant && placement.wakes_after.empty(), guards};
}

/// Refuses a start or a target inside a cannon. No shot could reach it, since a cannon stays even after losing its
/// power.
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
    field({"max_health", "", between(1, 1e6), "The craft is destroyed after taking this much damage."},
          settings.max_health);
    field({"mend_delay", "s", at_least(0), "The craft's health starts to regenerate after this long without damage."},
          settings.mend_delay);
    field({"mend_rate", "1/s", at_least(0), "The craft regenerates this much health each second."}, settings.mend_rate);
    field({"respawn_delay", "s", between(0, 60), "The craft respawns this long after it is destroyed."},
          settings.respawn_delay);
    field({"kill_height", "m", between(-1e4, -50), "A craft that falls below this height respawns, and loses no life."},
          settings.kill_height);
    field({"aim_range", "m", between(10, 1e4),
           "The turrets aim at whatever lies under the reticle within this distance."},
          settings.aim_range);
    field({"craft", "", {}, "These settings decide how the craft hovers and steers."}, settings.craft);
    field({"turret", "", {}, "Both of the craft's turrets use these settings."}, settings.turret);
    field({"gun", "", {}, "The craft's primary weapon."}, settings.gun);
    field({"shotgun", "", {}, "The craft's secondary weapon."}, settings.shotgun);
    field({"missile", "", {}, "The craft fires one such projectile at each locked target."}, settings.missile);
    field({"lock", "", {}, "These settings decide how the craft locks on to targets."}, settings.lock);
    field({"camera", "", {}, "The chase camera that follows the craft."}, settings.camera);
}

void visit_fields(RobotSettings& settings, FieldVisitor& field) {
    field({"patrol_radius", "m", between(6, 80), "A robot patrols within this distance of where it was placed."},
          settings.patrol_radius);
    field({"engage_range", "m", between(0, 250), "A robot fires at a player who is within this distance."},
          settings.engage_range);
    field({"speed", "m/s", between(0, 20), "A robot walks at this speed."}, settings.speed);
}

void visit_fields(FlyerSettings& settings, FieldVisitor& field) {
    field({"engage_range", "m", between(0, 250), "A flyer starts to chase a player who is within this distance."},
          settings.engage_range);
    field({"wander_radius", "m", between(1, 100),
           "A flyer stays within this distance of its home, or of the player whom it chases."},
          settings.wander_radius);
    field({"speed", "m/s", between(0, 50), "A flyer flies at up to this speed."}, settings.speed);
}

void visit_fields(LaserSettings& settings, FieldVisitor& field) {
    field({"range", "m", between(1, 1000), "A laser turret attacks a player who is in sight within this distance."},
          settings.range);
    field({"charge_time", "s", above(0), "A laser turret fires this long after it sees the player."},
          settings.charge_time);
    field({"aim_freeze", "s", at_least(0), "A laser turret stops following the player this long before it fires."},
          settings.aim_freeze);
    field({"damage", "", at_least(0), "One hit of the laser does this much damage."}, settings.damage);
}

void visit_fields(CannonSettings& settings, FieldVisitor& field) {
    field({"period", "s", at_least(0.1), "A cannon fires a bomb at this interval."}, settings.period);
    field({"delay", "s", between(0.1, 60), "A bomb explodes this long after its warning appears."}, settings.delay);
    field({"blast_radius", "m", between(1, 100), "A bomb hurts a player who is within this distance of it."},
          settings.blast_radius);
    field({"damage", "", at_least(0), "One bomb does this much damage."}, settings.damage);
}

void visit_fields(RepairSettings& settings, FieldVisitor& field) {
    field({"amount", "", above(0), "A repair kit restores this much health."}, settings.amount);
    field({"return_time", "s", at_least(0), "A repair kit reappears this long after it is taken."},
          settings.return_time);
}

void visit_fields(Kind& kind, FieldVisitor& field) {
    field({"name", "", {}, "Entities choose the kind by this name."}, kind.name);
    field({"role", "", {}, "The role decides what an entity of the kind looks like and does."}, kind.role);
    field({"health", "", between(1, 1e6), "An entity of the kind is destroyed after taking this much damage."},
          kind.health);
    field({"size", "", between(0.5, 100),
           "The entity's body is scaled by this factor. For a shield, this is the radius in metres."},
          kind.size);
    field({"color", "", between(0, 1), "The colour of the entity's lights, as red, green and blue."}, kind.color);
    field({"gun", "", {}, "The weapon of a robot or a flyer."}, kind.gun);
    field({"robot", "", {}, "These settings apply only to a kind whose role is robot."}, kind.robot);
    field({"flyer", "", {}, "These settings apply only to a kind whose role is flyer."}, kind.flyer);
    field({"laser", "", {}, "These settings apply only to a kind whose role is laser."}, kind.laser);
    field({"cannon", "", {}, "These settings apply only to a kind whose role is cannon."}, kind.cannon);
    field({"repair", "", {}, "These settings apply only to a kind whose role is repair."}, kind.repair);
}

void visit_fields(Rules& rules, FieldVisitor& field) {
    field({"pool_size", "", between(1, 100000), "At most this many projectiles can be in flight at once."},
          rules.pool_size);
    field({"player", "", {}, "The player's craft and its weapons."}, rules.player);
    field({"display", "", {}, "These settings say how long things stay on the head-up display."}, rules.display);
    field({"kind", "", {}, "Every mission can use these kinds of entity."}, rules.kinds);
}

void visit_fields(Placement& placement, FieldVisitor& field) {
    field({"name", "", {}, "Stages and other entities refer to the entity by this name."}, placement.name);
    field({"kind", "", {}, "The name of the entity's kind."}, placement.kind);
    field({"at", "m", on_the_map, "The entity stands on the ground at these X and Z coordinates."}, placement.at);
    field({"dormant", "", {}, "A dormant entity does nothing until a stage activates it."}, placement.dormant);
    field({"guarded_by", "", {}, "The entity cannot be hurt until all the entities of these names are gone."},
          placement.guarded_by);
    field(
        {"powered_by", "", {}, "A cannon or a repair kit stops working when all the entities of these names are gone."},
        placement.powered_by);
    field({"wakes_after", "", {}, "The entity is dormant until all the entities of these names are gone."},
          placement.wakes_after);
}

void visit_fields(MissionFile& mission, FieldVisitor& field) {
    field({"title", "", {}, "The mission's name in the menu."}, mission.title);
    field({"briefing", "", {}, "This text is shown before the mission starts."}, mission.briefing);
    field({"debriefing", "", {}, "This text is shown when the mission is won."}, mission.debriefing);
    field({"moon", "", {}, "The mission's terrain and sunlight."}, mission.moon);
    field({"start", "m", on_the_map, "The craft starts at these X and Z coordinates."}, mission.start);
    field({"heading", "degrees", between(-360, 360), "The craft starts with this heading, measured clockwise from -Z."},
          mission.heading);
    field({"kind", "", {}, "These kinds belong to the mission, and replace any of the same name in the rules."},
          mission.kinds);
    field({"entity", "", {}, "The enemies and other entities that stand on the map."}, mission.entities);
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
