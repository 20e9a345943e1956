#include "bullet/soft_body.hpp"

#include <BulletSoftBody/btSoftBody.h>

#include "bullet/convert.hpp"
#include "world/shape_frame.hpp"

namespace gambol::bullet {

std::uint64_t soft_body_key(const btCollisionObject& object) {
    const btSoftBody& body = *btSoftBody::upcast(&object);
    auto key = static_cast<std::uint64_t>(body.m_faces.size());
    for (int index = 0; index < body.m_nodes.size(); ++index) {
        key = fold_into_key(key, from_bullet(body.m_nodes[index].m_x));
    }
    return key;
}

void report_soft_body(const btCollisionObject& object, const Aabb& box, GeometrySink& sink) {
    const btSoftBody& body = *btSoftBody::upcast(&object);
    TriangleBatch batch(sink);
    for (int index = 0; index < body.m_faces.size(); ++index) {
        const auto corner = [&](int node) { return from_bullet(body.m_faces[index].m_n[node]->m_x); };
        if (const Triangle triangle{corner(0), corner(1), corner(2)}; overlaps(box_around(triangle), box)) {
            batch.add(triangle);
        }
    }
}

}  // namespace gambol::bullet
