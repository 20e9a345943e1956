#pragma once

#include <gambol/world/world.hpp>

namespace gambol {

/// Gathers triangles on the stack and hands them to a sink many at a time, the last of them when it goes out of scope.
/// For back ends, whose engines find triangles one by one.
class TriangleBatch {
public:
    explicit TriangleBatch(GeometrySink& sink) : sink_(sink) {}
    TriangleBatch(const TriangleBatch&) = delete;
    TriangleBatch& operator=(const TriangleBatch&) = delete;
    ~TriangleBatch() { flush(); }

    void add(const Triangle& triangle) {
        triangles_.push_back(triangle);
        if (triangles_.full()) {
            flush();
        }
    }

private:
    void flush() {
        if (!triangles_.empty()) {
            sink_.triangles(triangles_);
            triangles_.clear();
        }
    }

    GeometrySink& sink_;
    FixedVector<Triangle, 64> triangles_;
};

}  // namespace gambol
