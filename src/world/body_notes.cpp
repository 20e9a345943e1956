#include <gambol/world/body_notes.hpp>

#include <gambol/world/shape.hpp>

namespace gambol {

Result<void> BodyNotes::set_surface(BodyId body, const SurfaceChange& change) {
    auto checked = validate(ColliderDescription{.surface = changed({}, change)});
    if (checked) {
        SurfaceChange& noted = notes_[body.value].surface;
        const auto newest = [](const auto& given, const auto& earlier) { return given ? given : earlier; };
        noted = {newest(change.tags, noted.tags), newest(change.friction, noted.friction),
                 newest(change.material, noted.material),
                 change.gravity == detail::same_gravity ? noted.gravity : change.gravity,
                 newest(change.velocity, noted.velocity)};
    }
    return checked;
}

Result<void> BodyNotes::set_layer(BodyId body, int layer) {
    if (layer < 0 || layer > 31) {
        return field_error("layer", "must be from 0 to 31, but is " + std::to_string(layer));
    }
    notes_[body.value].layer = static_cast<std::uint8_t>(layer);
    return {};
}

void BodyNotes::shape_changed(BodyId body) { ++notes_[body.value].revision; }

void BodyNotes::forget(BodyId body) { notes_.erase(body.value); }

void BodyNotes::amend(Collider& collider) const {
    if (notes_.empty()) {
        return;
    }
    if (const auto found = notes_.find(collider.id.value); found != notes_.end()) {
        const Note& note = found->second;
        collider.surface = changed(collider.surface, note.surface);
        collider.layer = note.layer.value_or(collider.layer);
        collider.revision = note.revision;
    }
}

}  // namespace gambol
