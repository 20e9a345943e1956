#include "shell/window/renderer.hpp"

#include <algorithm>
#include <tuple>

#include <gambol/core/easing.hpp>
#include <gambol/core/random.hpp>

#include "shell/window/shaders.hpp"
#include "shell/window/streaks.hpp"
#include "shell/window/views.hpp"

namespace gambol::app {
namespace {

/// The far shadow map covers this many times the near one's width.
constexpr float far_shadow_spread = 4.0f;
/// A shadow map is this many times as deep as it is wide.
constexpr float shadow_depth = 4.0f;
/// At low quality the picture is drawn at most this many pixels high, and stretched.
constexpr int low_quality_height = 400;

/// Fills the bound texture with smooth noise that tiles.
void make_noise() {
    constexpr int side = 256;
    std::vector<float> texels(std::size_t{side} * side);
    float weight = 0.51f;
    for (int cells = 8; cells <= 128; cells *= 2, weight *= 0.5f) {
        const auto corner = [cells](int x, int y) {
            return Random{scramble((x % cells) * 4099 + (y % cells) * 257 + cells)}.unit();
        };
        const int step = side / cells;
        const auto eased = [step](int at) {
            return smooth_step(static_cast<float>(at % step) / static_cast<float>(step));
        };
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                const auto row = [&](int up) {
                    return mix(corner(x / step, y / step + up), corner(x / step + 1, y / step + up), eased(x));
                };
                texels[y * side + x] += weight * mix(row(0), row(1), eased(y));
            }
        }
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, side, side, 0, GL_RED, GL_FLOAT, texels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

void draw_triangles(const gl::Geometry& geometry, const MeshData& mesh) {
    geometry.bind();
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(mesh.indices.size()), GL_UNSIGNED_INT, nullptr);
}

bool is_masked(const MeshData& mesh) { return mesh.textured && mesh.textured->alpha_mode == io::AlphaMode::mask; }

bool is_translucent(const MeshData& mesh) {
    return mesh.textured
               ? mesh.textured->alpha_mode == io::AlphaMode::blend
               : std::ranges::any_of(mesh.vertices, [](const Vertex& vertex) { return vertex.color.a < 1.0f; });
}

/// Which form of the surface shader draws an instance.
struct SurfaceVariant {
    Finish finish = Finish::plain;
    bool grid = false;
    bool textured = false;
    bool mask = false;
    bool emission = false;

    friend bool operator==(SurfaceVariant, SurfaceVariant) = default;
};

SurfaceVariant variant_of(const Scene::Instance& instance) {
    const TexturedMaterial* textured = instance.mesh->textured.get();
    return {instance.material.finish, instance.material.grid > 0.0f, textured != nullptr, is_masked(*instance.mesh),
            textured != nullptr && textured->emission != Vec3{}};
}

std::string switches_of(SurfaceVariant variant, Quality quality, const View& view) {
    static constexpr std::array finishes{"PLAIN", "WATER", "SHIELD", "LIGHT"};
    const auto with = [](bool wanted, const std::string& name) { return wanted ? "#define " + name + "\n" : ""; };
    return with(true, finishes[static_cast<std::size_t>(variant.finish)]) + with(variant.grid, "GRID") +
           with(variant.textured, "TEXTURED") + with(variant.mask, "MASK") + with(variant.emission, "EMISSION") +
           with(quality != Quality::low, "FINE") + with(view.underwater.has_value(), "SUBMERGED");
}

/// Seen from below, the surface of water shows what is above it only within a cone overhead.
bool is_hidden_by_surface(const View& view, const Position& point) {
    constexpr float cone_cosine = 0.66f;
    const std::optional<Underwater>& water = view.underwater;
    return water && dot(point - water->surface, water->up) > 0.0f &&
           dot(normalized(point - view.pose.position), water->up) < cone_cosine;
}

}  // namespace

Renderer::Renderer() {
    gl::bind_texture(0, noise_.id());
    make_noise();
}

const Renderer::GpuMesh& Renderer::upload(const Mesh& mesh) {
    GpuMesh& copy = meshes_[mesh.get()];
    if (copy.source.expired()) {
        copy.source = mesh;
        copy.geometry.set_vertices(mesh->vertices.data(), std::span(mesh->vertices).size_bytes(), GL_STATIC_DRAW);
        copy.geometry.set_indices(mesh->indices.data(), std::span(mesh->indices).size_bytes(), GL_STATIC_DRAW);
        copy.translucent = is_translucent(*mesh);
    }
    return copy;
}

const gl::Program& Renderer::program(std::string_view vertex, std::string_view fragment, const std::string& switches) {
    auto found = programs_.find({fragment.data(), switches});
    if (found == programs_.end()) {
        const std::string preamble = switches.empty() ? "" : switches + std::string(shaders::atmosphere);
        found =
            programs_.try_emplace({fragment.data(), switches}, std::string(vertex), preamble + std::string(fragment))
                .first;
    }
    found->second.use();
    return found->second;
}

void Renderer::cover_viewport() const {
    glBindVertexArray(no_vertices_.id());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void Renderer::gather(const Scene& scene, const View& view) {
    std::erase_if(meshes_, [](const auto& entry) { return entry.second.source.expired(); });
    textures_.sweep();
    items_.clear();
    for (const Scene::Instance& instance : scene.instances) {
        const Vec3 offset = instance.pose.position - view.pose.position;
        const Aabb& bounds = instance.mesh->bounds;
        const GpuMesh& mesh = upload(instance.mesh);
        const Item item{
            &instance,
            &mesh,
            offset,
            offset + rotate(instance.pose.rotation, multiply_each(center_of(bounds), instance.scale)),
            length(multiply_each(half_size_of(bounds), instance.scale)),
            mesh.translucent || instance.material.color.a < 1.0f || instance.material.finish != Finish::plain};
        if (is_finite(item.center)) {
            items_.push_back(item);
        }
    }
    // Opaque items are sorted from near to far, to reduce overdraw. Translucent ones follow, from far to near.
    const auto rank = [](const Item& item) {
        return std::tuple(item.blended, length(item.center) * (item.blended ? -1.0f : 1.0f), item.instance);
    };
    std::sort(items_.begin(), items_.end(), [&](const Item& a, const Item& b) { return rank(a) < rank(b); });
}

void Renderer::draw_shadows(const Sky& sky, const View& view, float radius, ShadowMap& map) {
    const int size = quality == Quality::low ? 1024 : 2048;
    glBindFramebuffer(GL_FRAMEBUFFER, map.framebuffer.id());
    if (std::exchange(map.size, size) != size) {
        gl::bind_texture(0, map.texture.id());
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, size, size, 0, GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
        gl::filter_linearly(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map.texture.id(), 0);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }

    // The shadow map moves in whole texels, so that the edges of shadows do not shimmer.
    const Quat toward_ground =
        look_rotation(-sky.sun_direction, any_perpendicular(normalized(sky.sun_direction, unit_y)));
    Vec3 middle = forward_of(view.pose.rotation) * (view.shadow_focus + 0.6f * (radius - view.shadow_radius));
    const Position place = view.pose.position + middle;
    for (const Vec3 axis : {right_of(toward_ground), up_of(toward_ground)}) {
        const double along = place.x * axis.x + place.y * axis.y + place.z * axis.z;
        middle -= axis * static_cast<float>(std::remainder(along, 2.0 * radius / size));
    }
    const glm::mat4 to_clip =
        glm::ortho(-radius, radius, -radius, radius, -radius * shadow_depth, radius * shadow_depth) *
        gl::transform(-unrotate(toward_ground, middle), inverse(toward_ground));
    map.to_texture = gl::transform(splat(0.5f), {}, splat(0.5f)) * to_clip;

    glViewport(0, 0, size, size);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_CLAMP);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.2f, 2.0f);
    const gl::Program* shader = nullptr;
    bool masks = false;
    for (const Item& item : items_) {
        const Scene::Instance& instance = *item.instance;
        const bool covers_a_texel = item.radius * static_cast<float>(size) > radius;
        if (instance.material.casts_shadow && !item.blended && covers_a_texel &&
            within_sides(to_clip, item.center, item.radius)) {
            if (std::exchange(masks, is_masked(*instance.mesh)) != is_masked(*instance.mesh) || shader == nullptr) {
                shader = &program(shaders::shadow_vertex,
                                  masks ? shaders::masked_shadow_fragment : shaders::shadow_fragment);
            }
            if (masks) {
                textures_.apply(*instance.mesh->textured, *shader);
            }
            shader->set("to_clip", to_clip * gl::transform(item.offset, instance.pose.rotation, instance.scale));
            gl::enable(GL_CULL_FACE, !instance.mesh->two_sided);
            draw_triangles(item.mesh->geometry, *instance.mesh);
        }
    }
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

void Renderer::set_atmosphere(const Sky& sky, const View& view, const gl::Program& shader) const {
    shader.set("sun_direction", normalized(sky.sun_direction, unit_y));
    shader.set("sun", sky.sun);
    shader.set("zenith", sky.zenith);
    shader.set("horizon", sky.horizon);
    shader.set("below", sky.below);
    shader.set("time", static_cast<float>(std::fmod(time, 10000.0)));
    shader.set("eye", to_vec3(view.pose.position));
    if (const std::optional<Underwater>& water = view.underwater) {
        shader.set("water_color", water->color);
        shader.set("water_up", water->up);
        shader.set("water_depth", std::max(dot(water->surface - view.pose.position, water->up), 0.0f));
        shader.set("water_density", 1.0f / water->visibility);
    }
}

void Renderer::draw_surfaces(std::span<const Item> items, const Sky& sky, const View& view) {
    const glm::vec4 far_shift = shadows_[1].to_texture[3] - shadows_[0].to_texture[3] / far_shadow_spread;
    const gl::Program* shader = nullptr;
    SurfaceVariant variant;
    for (const Item& item : items) {
        const Scene::Instance& instance = *item.instance;
        const Material& material = instance.material;
        if (const SurfaceVariant wanted = variant_of(instance); shader == nullptr || wanted != variant) {
            variant = wanted;
            shader = &program(shaders::surface_vertex, shaders::surface_fragment, switches_of(variant, quality, view));
            set_atmosphere(sky, view, *shader);
            shader->set("to_clip", to_clip_);
            shader->set("sky_light", sky.sky_light);
            shader->set("ground_light", sky.ground_light);
            shader->set("fog_density", sky.fog_distance > 0.0f ? 1.0f / sky.fog_distance : 0.0f);
            shader->set("shadow_texel", 2.0f * view.shadow_radius / static_cast<float>(shadows_[0].size));
            shader->set("to_shadow", shadows_[0].to_texture * gl::transform(view.pose.position - shadow_eye_, {}));
            shader->set("to_far_shadow", Color{far_shift.x, far_shift.y, far_shift.z, 1.0f / far_shadow_spread});
            shader->set("near_shadow", 1);
            shader->set("far_shadow", 2);
        }
        if (variant.textured) {
            textures_.apply(*instance.mesh->textured, *shader);
        }
        shader->set("placement", gl::transform(item.offset, instance.pose.rotation));
        shader->set("scale", instance.scale);
        shader->set("color", material.color);
        shader->set("glow", material.glow);
        shader->set("gloss", material.gloss);
        shader->set("grid_density", material.grid > 0.0f ? 1.0f / material.grid : 0.0f);
        // Water and fields of light show from inside too.
        const Vec3 eye = unrotate(instance.pose.rotation, -item.offset);
        const Aabb& bounds = instance.mesh->bounds;
        const bool from_inside = contains(
            Aabb{multiply_each(bounds.min, instance.scale), multiply_each(bounds.max, instance.scale)}, {eye, eye});
        gl::enable(GL_CULL_FACE, !instance.mesh->two_sided && (material.finish == Finish::plain || !from_inside));
        draw_triangles(item.mesh->geometry, *instance.mesh);
    }
    glDisable(GL_CULL_FACE);
}

void Renderer::draw_sky(const Sky& sky, const View& view) {
    const auto with = [](bool wanted, const char* line) { return std::string(wanted ? line : "\n"); };
    const gl::Program& shader =
        program(shaders::screen_vertex, shaders::sky_fragment,
                with(sky.clouds > 0.0f, "#define CLOUDS\n") + with(sky.stars > 0.0f, "#define STARS\n") +
                    with(sky.planet_direction != Vec3{}, "#define PLANET\n") +
                    with(view.underwater.has_value(), "#define SUBMERGED\n"));
    set_atmosphere(sky, view, shader);
    // An orthographic view would see a sky of one colour, so its sky uses a perspective projection.
    Frustum sides = view.frustum;
    if (sides.orthographic) {
        sides = perspective(1.0f, (sides.right - sides.left) / (sides.top - sides.bottom));
    }
    shader.set("to_sight",
               gl::transform(rotate(view.pose.rotation, {sides.left, sides.bottom, -1.0f}), view.pose.rotation,
                             {sides.right - sides.left, sides.top - sides.bottom, 1.0f}));
    shader.set("clouds", sky.clouds);
    shader.set("stars", sky.stars);
    shader.set("planet_direction", normalized(sky.planet_direction));
    shader.set("planet_radius", std::sin(sky.planet_radius));
    gl::bind_texture(0, noise_.id());
    cover_viewport();
}

void Renderer::draw_effects(const Scene& scene, const View& view) {
    const gl::Program& shader = program(shaders::streak_vertex, shaders::streak_fragment);
    shader.set("to_clip", to_clip_);
    shader.set("opacity", 1.0f);
    const std::vector<StreakVertex> triangles = streak_triangles(scene.streaks, view);
    streaks_.set_vertices(triangles.data(), std::span(triangles).size_bytes());
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(triangles.size()));

    const std::vector<StreakVertex> ends = line_ends(scene.lines, view);
    streaks_.set_vertices(ends.data(), std::span(ends).size_bytes());
    glLineWidth(1.6f);
    glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(ends.size()));
    glDepthFunc(GL_GREATER);
    shader.set("opacity", 0.22f);
    glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(ends.size()));
    glDepthFunc(GL_LEQUAL);
}

void Renderer::draw_signs(const Scene& scene, const View& view) {
    for (const Scene::Sign& sign : scene.signs) {
        const Vec3 center = sign.pose.position - view.pose.position;
        const Vec3 sight = view.frustum.orthographic ? forward_of(view.pose.rotation) : center;
        const Quat facing = sign.faces_view ? view.pose.rotation : sign.pose.rotation;
        if (dot(sight, forward_of(facing)) > 0.0f && !is_hidden_by_surface(view, sign.pose.position)) {
            const Vec2 half = sign.face.size * (0.5f * sign.metres_per_unit);
            flat_.paint_sign(sign.face,
                             to_clip_ * gl::transform(center + rotate(facing, {-half.x, half.y, 0.0f}), facing,
                                                      Vec3{1.0f, -1.0f, 1.0f} * sign.metres_per_unit));
        }
    }
}

void Renderer::draw_tint_and_vignette(const View& view) {
    if (view.tint.a <= 0.0f && view.vignette <= 0.0f) {
        return;
    }
    const gl::Program& shader = program(shaders::screen_vertex, shaders::tint_fragment);
    const Frustum& sides = view.frustum;
    shader.set("tint", view.tint);
    shader.set("vignette", view.vignette);
    shader.set("middle", Vec2{sides.left / (sides.left - sides.right), sides.bottom / (sides.bottom - sides.top)});
    glEnable(GL_BLEND);
    cover_viewport();
    glDisable(GL_BLEND);
}

void Renderer::draw_solids(const Scene& scene, const View& view, int index) {
    to_clip_ = to_clip_of(view);
    std::erase_if(items_, [&](const Item& item) {
        // Under water, the water's mesh is skipped, because the shaders draw the fog and the surface.
        const Material& material = item.instance->material;
        return ((material.views >> (index & 31)) & 1U) == 0 || !within_sides(to_clip_, item.center, item.radius) ||
               (view.underwater && material.finish == Finish::water);
    });
    gl::bind_texture(1, shadows_[0].texture.id());
    gl::bind_texture(2, shadows_[1].texture.id());
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_surfaces({items_.begin(), std::ranges::find_if(items_, &Item::blended)}, scene.sky, view);
}

void Renderer::draw_translucent(const Scene& scene, const View& view) {
    glDepthMask(GL_FALSE);
    draw_sky(scene.sky, view);

    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    // The polygon offset prevents z-fighting: where a zone's face lies in a wall, the wall is drawn.
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.0f, 2.0f);
    draw_surfaces({std::ranges::find_if(items_, &Item::blended), items_.end()}, scene.sky, view);
    glDisable(GL_POLYGON_OFFSET_FILL);
    draw_effects(scene, view);
    draw_signs(scene, view);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

void Renderer::draw_area(const Scene& scene, const View& view, int index, Targets& targets, GLuint framebuffer,
                         glm::ivec4 area) {
    if (area.z <= 0 || area.w <= 0) {
        return;
    }
    glDisable(GL_BLEND);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    gather(scene, view);
    shadow_eye_ = view.pose.position;
    draw_shadows(scene.sky, view, view.shadow_radius, shadows_[0]);
    if (quality != Quality::low) {
        draw_shadows(scene.sky, view, view.shadow_radius * far_shadow_spread, shadows_[1]);
    }

    const float screen_height = static_cast<float>(area.w) / view.area.size.y;
    const float scale = quality == Quality::low ? std::min(low_quality_height / screen_height, 1.0f) : 1.0f;
    const glm::ivec2 size(std::ceil(static_cast<float>(area.z) * scale), std::ceil(static_cast<float>(area.w) * scale));
    if (!scene.mirrors.empty()) {
        draw_reflections(scene, view, size.y);
        gather(scene, view);
    }
    gl::Canvas& plain = targets.plain;
    plain.bind(size.x, size.y);
    if (quality == Quality::high) {
        targets.multisampled.bind(size.x, size.y, 4);
    }
    draw_solids(scene, view, index);
    if (quality == Quality::high) {
        targets.occlusion.shade(projection(view.frustum));
    }
    draw_mirrors(scene, view);
    draw_translucent(scene, view);
    glDisable(GL_DEPTH_TEST);
    draw_tint_and_vignette(view);
    if (quality == Quality::high) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, plain.framebuffer());
        glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }

    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (quality == Quality::medium) {
        glViewport(area.x, area.y, area.z, area.w);
        gl::bind_texture(0, plain.texture());
        program(shaders::screen_vertex, shaders::smooth_fragment).set("picture", 0);
        cover_viewport();
    } else {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, plain.framebuffer());
        glBlitFramebuffer(0, 0, size.x, size.y, area.x, area.y, area.x + area.z, area.y + area.w, GL_COLOR_BUFFER_BIT,
                          GL_LINEAR);
    }
}

void Renderer::draw_eye(const Scene& scene, const View& view, int eye, const RenderTarget& target) {
    View whole = view;
    whole.area = View{}.area;
    draw_area(scene, whole, 0, eye_targets_[eye], target.framebuffer, {0, 0, target.width, target.height});
}

void Renderer::draw_panel(const Hud& hud, const RenderTarget& target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glClearColor(0.0f, 0.0f, 0.0f, 0.0f);
    glClear(GL_COLOR_BUFFER_BIT);
    flat_.paint_screen(hud, target.width, target.height);
}

void Renderer::draw(const Scene& scene, const Hud& hud, const RenderTarget& target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glClearColor(palette::ink.r, palette::ink.g, palette::ink.b, 1.0f);
    glClear(GL_COLOR_BUFFER_BIT);
    const auto pixel = [&](Vec2 fraction) {
        return glm::ivec2(std::round(fraction.x * static_cast<float>(target.width)),
                          std::round((1.0f - fraction.y) * static_cast<float>(target.height)));
    };
    for (std::size_t index = 0; index < scene.views.size(); ++index) {
        const View& view = scene.views[index];
        const glm::ivec2 top_left = pixel(view.area.corner);
        const glm::ivec2 bottom_right = pixel(view.area.corner + view.area.size);
        const int number = static_cast<int>(index);
        draw_area(scene, view, number, view_targets_[number], target.framebuffer,
                  {top_left.x, bottom_right.y, bottom_right.x - top_left.x, top_left.y - bottom_right.y});
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    flat_.paint_screen(hud, target.width, target.height);
}

}  // namespace gambol::app
