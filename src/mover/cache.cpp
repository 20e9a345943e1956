#include <gambol/mover/cache.hpp>

#include <algorithm>
#include <new>

#include "mover/cache_data.hpp"

namespace gambol::mover {

#if defined(__SSE2__) || defined(_M_X64)
constexpr Simd baseline_simd = Simd::sse2;
#elif defined(__aarch64__)
constexpr Simd baseline_simd = Simd::neon;
#else
constexpr Simd baseline_simd = Simd::scalar;
#endif

Names choice_names(Simd /*simd*/) {
    static constexpr std::string_view names[] = {"scalar", "sse2", "avx2", "neon"};
    return names;
}

bool is_available(Simd simd) {
#if defined(GAMBOL_AVX2_KERNEL)
    if (simd == Simd::avx2) {
        __builtin_cpu_init();  // A cache may be made before `main`, when this has not run yet.
        return __builtin_cpu_supports("avx2");
    }
#endif
    return simd == Simd::scalar || simd == baseline_simd;
}

Simd fastest_simd() { return is_available(Simd::avx2) ? Simd::avx2 : baseline_simd; }

namespace {

const detail::Kernel& kernel_for([[maybe_unused]] Simd simd) {
#if defined(GAMBOL_AVX2_KERNEL)
    if (simd == Simd::avx2) {
        return detail::avx2_kernel;
    }
#endif
    if constexpr (baseline_simd != Simd::scalar) {
        if (simd == baseline_simd) {
            return detail::baseline_kernel;
        }
    }
    return detail::scalar_kernel;
}

}  // namespace

Cache::Cache(Simd simd) {
    static_assert(sizeof(detail::CacheData) <= sizeof(storage_) && std::is_trivially_copyable_v<detail::CacheData>);
    assert(is_available(simd));
    new (storage_) detail::CacheData(kernel_for(simd));
}

void Cache::clear() { detail::CacheData::of(*this).clear(); }

namespace detail {

void PieceSink::add_triangles(std::span<const Triangle> triangles, float of_solid) {
    const auto write = [this](Vec3 corner, float (&to)[3][lane_count]) {
        to[0][lane_] = corner.x;
        to[1][lane_] = corner.y;
        to[2][lane_] = corner.z;
    };
    for (const Triangle& triangle : triangles) {
        const Aabb bounds = box_around(triangle);
        if (!overlaps(bounds, box_)) {
            continue;
        }
        pack_bounds_ = merged(pack_bounds_, bounds);
        write(triangle.a, pack_->corner[0]);
        write(triangle.b, pack_->corner[1]);
        write(triangle.c, pack_->corner[2]);
        pack_->of_solid[lane_] = of_solid;
        if (++lane_ == lane_count) {
            finish();
        }
    }
}

void PieceSink::finish() {
    if (lane_ == 0) {
        return;
    }
    for (; lane_ < lane_count; ++lane_) {
        for (auto& corner : pack_->corner) {
            corner[0][lane_] = corner[1][lane_] = corner[2][lane_] = nowhere;
        }
        pack_->of_solid[lane_] = 0.0f;
    }
    pack_ = &take_pack(pack_bounds_);
    pack_bounds_ = empty_aabb;
    lane_ = 0;
}

void PieceSink::add_lump(const Lump& lump) {
    if (overlaps(box_around(lump), box_)) {
        take_lump(lump);
    }
}

void PieceSink::convex(std::span<const Triangle> faces) {
    add_triangles(faces, 1.0f);
    Aabb whole = empty_aabb;
    for (const Triangle& face : faces) {
        whole = merged(whole, box_around(face));
    }
    if (!faces.empty()) {
        add_lump({.a = whole.min, .b = whole.max, .kind = Lump::Kind::convex_bounds});
    }
}

void PieceSink::round(const RoundSolid& solid) {
    add_lump({solid.a, solid.b, solid.radius_a, solid.radius_b, Lump::Kind::round});
}

void PieceSink::cylinder(const CylinderSolid& solid) {
    add_lump({solid.a, solid.b, solid.radius_a, solid.radius_b, Lump::Kind::cylinder});
}

/// Appends to the cache's arrays, and goes on counting when they run out.
class CacheData::Filler final : public PieceSink {
public:
    Filler(const Aabb& box, CacheData& cache)
        : PieceSink(box, cache.packs_[cache.pack_count_]), lumps(cache.lumps_.size()), cache_(cache) {}

    std::size_t lumps;

private:
    TrianglePack& take_pack(const Aabb& bounds) override {
        const int index = cache_.pack_count_++;
        for (int axis = 0; axis < 3 && index < max_packs; ++axis) {
            cache_.boxes_[index / lane_count].min[axis][index % lane_count] = bounds.min[axis];
            cache_.boxes_[index / lane_count].max[axis][index % lane_count] = bounds.max[axis];
        }
        return cache_.packs_[std::min(cache_.pack_count_, max_packs)];
    }

    void take_lump(const Lump& lump) override {
        ++lumps;
        cache_.lumps_.push_back(lump);
    }

    CacheData& cache_;
};

void CacheData::clear() {
    entries_.clear();
    lumps_.clear();
    pack_count_ = 0;
    memo_.kept = false;
}

std::optional<Aabb> CacheData::forget(BodyId body) {
    const Entry* entry = std::ranges::find(entries_, body, &Entry::id);
    if (entry == entries_.end()) {
        return std::nullopt;
    }
    // The arrays only grow at their ends, so the room of any other entry comes back when they fill up.
    if (entry == &entries_.back()) {
        pack_count_ = entry->first_pack;
        lumps_.resize(entry->first_lump);
    }
    const Aabb box = entry->box;
    entries_.erase_at(entry - entries_.begin());
    return box;
}

const CacheData::Entry* CacheData::fill(const World& world, const Collider& collider, const Aabb& box,
                                        std::int32_t& refills) {
    constexpr float least_margin = 0.05f;
    constexpr float usual_margin = 0.8f;
    if (collider.id == too_dense_ && fills_to_skip_ > 0) {
        --fills_to_skip_;
        return nullptr;
    }
    // A body tends to go on the way that it has come.
    const Vec3 heading = normalized(center_of(box) - center_of(forget(collider.id).value_or(box)));
    while (true) {
        const bool shared = pack_count_ > 0 || !lumps_.empty() || !entries_.empty();
        const Aabb around = grown(box, margin_);
        ++refills;
        const float load = fetch(world, collider, merged(around, moved(around, heading * margin_)));
        if (load <= 1.0f) {
            margin_ = load < 0.3f ? std::min(2.0f * margin_, usual_margin) : margin_;
            return &entries_.back();
        }
        if (!shared && margin_ == least_margin) {
            too_dense_ = collider.id;
            fills_to_skip_ = 16;
            return nullptr;
        }
        margin_ = shared ? margin_ : std::max(margin_ * 0.6f / load, least_margin);
    }
}

float CacheData::fetch(const World& world, const Collider& collider, const Aabb& box) {
    if (entries_.full()) {
        clear();
    }
    const auto narrow = [](auto count) { return static_cast<std::uint16_t>(count); };
    Entry entry{collider.id, collider.shape_key, collider.revision, box, narrow(pack_count_), 0, narrow(lumps_.size())};
    Filler filler(box, *this);
    world.geometry(collider, box, filler);
    filler.finish();

    const float load = std::max(static_cast<float>(pack_count_) / max_packs,
                                static_cast<float>(filler.lumps) / static_cast<float>(lumps_.capacity()));
    if (load > 1.0f) {
        clear();
    } else {
        entry.pack_count = narrow(pack_count_ - entry.first_pack);
        entry.lump_count = narrow(lumps_.size() - entry.first_lump);
        entries_.push_back(entry);
    }
    return load;
}

}  // namespace detail
}  // namespace gambol::mover
