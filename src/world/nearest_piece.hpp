#pragma once

#include "world/separation.hpp"

namespace gambol {

/// Finds which of the pieces that it is given has its surface nearest to a point, within `surface_reach`.
class NearestPiece final : public GeometrySink {
public:
    /// `on_nearer` is called each time that the piece just given is the nearest so far, and must outlive this.
    NearestPiece(Vec3 point, FunctionRef<void()> on_nearer)
        : point_{precise(point), precise(point)}, on_nearer_(on_nearer) {}

    /// Holds every piece that is within reach.
    [[nodiscard]] Aabb box() const { return grown({rounded(point_.a), rounded(point_.a)}, surface_reach); }

    /// m, to the nearest piece so far.
    [[nodiscard]] float distance() const { return static_cast<float>(nearest_); }

    void triangles(std::span<const Triangle> triangles) override {
        for (const Triangle& triangle : triangles) {
            measure(triangle);
        }
    }
    void convex(std::span<const Triangle> faces) override { measure(faces); }
    void round(const RoundSolid& solid) override { measure(solid); }
    void cylinder(const CylinderSolid& solid) override { measure(solid); }

private:
    template <class Piece> void measure(const Piece& piece) {
        if (const double apart = std::abs(separation(point_, piece).distance); apart < nearest_) {
            nearest_ = apart;
            on_nearer_();
        }
    }

    Segment point_;
    FunctionRef<void()> on_nearer_;
    double nearest_ = surface_reach;  ///< m
};

}  // namespace gambol
