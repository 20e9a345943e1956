#include "io/gltf/compression.hpp"

#include <algorithm>
#include <cstring>

#include <tiny_gltf.h>

#ifdef GAMBOL_DRACO
#include <draco/compression/decode.h>
#endif
#ifdef GAMBOL_MESHOPT
#include <meshoptimizer.h>
#endif

namespace gambol::io::gltf {

void visit_fields(MeshoptView& view, FieldVisitor& field) {
    field({"buffer"}, view.buffer);
    field({"byteOffset"}, view.offset);
    field({"byteLength"}, view.length);
    field({"byteStride", "", between(2, 256)}, view.stride);
    field({"count"}, view.count);
    field({"mode"}, view.mode);
    field({"filter"}, view.filter);
}

/// meshoptimizer asserts these.
Result<void> validate(const MeshoptView& view) {
    const bool has_attributes = view.mode == "ATTRIBUTES";
    if (!has_attributes && view.mode != "TRIANGLES" && view.mode != "INDICES") {
        return field_error("mode", "must be ATTRIBUTES, TRIANGLES or INDICES");
    }
    if (view.mode == "TRIANGLES" && view.count % 3 != 0) {
        return field_error("count", "must be a multiple of 3");
    }
    const bool fits_filter = view.filter == "NONE" || (view.filter == "EXPONENTIAL" && has_attributes) ||
                             (view.filter == "OCTAHEDRAL" && (view.stride == 4 || view.stride == 8)) ||
                             (view.filter == "QUATERNION" && view.stride == 8);
    if (!fits_filter) {
        return field_error("filter", "is not supported, or does not suit the stride");
    }
    const bool fits_mode = has_attributes ? view.stride % 4 == 0 : view.stride == 2 || view.stride == 4;
    return fits_mode ? Result<void>{} : field_error("byteStride", "does not suit the mode");
}

Result<MeshoptView> read_meshopt_view(const Document& extension) {
    MeshoptView view;
    const Result<void> done =
        extension.read(view, {.required = {"buffer", "byteLength", "byteStride", "count", "mode"}});
    return done ? Result<MeshoptView>(view) : done.error();
}

#ifdef GAMBOL_MESHOPT

Result<std::vector<unsigned char>> decode_meshopt(const MeshoptView& view, std::span<const unsigned char> bytes) {
    using Decode = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    const Decode decode = view.mode == "ATTRIBUTES"  ? Decode{meshopt_decodeVertexBuffer}
                          : view.mode == "TRIANGLES" ? Decode{meshopt_decodeIndexBuffer}
                                                     : Decode{meshopt_decodeIndexSequence};
    std::vector<unsigned char> out(std::size_t{view.count} * view.stride);
    if (const int status = decode(out.data(), view.count, view.stride, bytes.data(), bytes.size()); status != 0) {
        return Error{status == -1 ? "is packed by a newer meshopt, or damaged; export it with EXT_meshopt_compression"
                                  : "holds damaged meshopt data"};
    }
    if (view.filter == "OCTAHEDRAL") {
        meshopt_decodeFilterOct(out.data(), view.count, view.stride);
    } else if (view.filter == "QUATERNION") {
        meshopt_decodeFilterQuat(out.data(), view.count, view.stride);
    } else if (view.filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(out.data(), view.count, view.stride);
    }
    return out;
}

#else

Result<std::vector<unsigned char>> decode_meshopt(const MeshoptView& /*view*/,
                                                  std::span<const unsigned char> /*bytes*/) {
    return Error{
        "is compressed by meshopt, which this build cannot read (GAMBOL_MESHOPT is off); export it uncompressed"};
}

#endif

#ifdef GAMBOL_DRACO

Result<std::vector<DracoArray>> decode_draco(std::span<const unsigned char> bytes, std::span<const int> ids,
                                             std::size_t max_bytes) {
    static constexpr std::pair<draco::DataType, int> components[] = {
        {draco::DT_INT8, TINYGLTF_COMPONENT_TYPE_BYTE},
        {draco::DT_UINT8, TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE},
        {draco::DT_INT16, TINYGLTF_COMPONENT_TYPE_SHORT},
        {draco::DT_UINT16, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT},
        {draco::DT_UINT32, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT},
        {draco::DT_FLOAT32, TINYGLTF_COMPONENT_TYPE_FLOAT}};
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
        return Error{"holds damaged Draco data: " + decoded.status().error_msg_string()};
    }
    const draco::Mesh& mesh = *decoded.value();
    std::vector<DracoArray> arrays;
    const auto add = [&](std::size_t count, std::size_t width, int component) {
        const std::size_t size = count * width * tinygltf::GetComponentSizeInBytes(component);
        if (size <= max_bytes) {
            arrays.push_back({std::vector<unsigned char>(size), count, width, component});
        }
        return size <= std::exchange(max_bytes, max_bytes - size);
    };
    const Error too_much{"unpacks the level to more than its limit of bytes"};
    if (!add(std::size_t{3} * mesh.num_faces(), 1, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT)) {
        return too_much;
    }
    for (std::uint32_t face = 0; face < mesh.num_faces(); ++face) {
        const auto& [a, b, c] = mesh.face(draco::FaceIndex(face));
        const std::array<std::uint32_t, 3> corners{a.value(), b.value(), c.value()};
        std::memcpy(&arrays.back().bytes[face * sizeof corners], corners.data(), sizeof corners);
    }
    for (const int id : ids) {
        const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
        const auto* type =
            std::ranges::find(components, attribute == nullptr ? draco::DT_INVALID : attribute->data_type(),
                              [](const auto& entry) { return entry.first; });
        if (attribute == nullptr || type == std::end(components)) {
            return Error{"names the Draco attribute " + std::to_string(id) + ", which its data lacks"};
        }
        if (!add(mesh.num_points(), attribute->num_components(), type->second)) {
            return too_much;
        }
        const std::size_t size = arrays.back().width * tinygltf::GetComponentSizeInBytes(type->second);
        for (std::uint32_t point = 0; point < mesh.num_points(); ++point) {
            const draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(point));
            if (value.value() >= attribute->size()) {
                return Error{"holds damaged Draco data"};
            }
            std::memcpy(&arrays.back().bytes[point * size], attribute->GetAddress(value), size);
        }
    }
    return arrays;
}

#else

Result<std::vector<DracoArray>> decode_draco(std::span<const unsigned char> /*bytes*/, std::span<const int> /*ids*/,
                                             std::size_t /*max_bytes*/) {
    return Error{"is compressed by Draco, which this build cannot read (GAMBOL_DRACO is off); export it uncompressed"};
}

#endif

}  // namespace gambol::io::gltf
