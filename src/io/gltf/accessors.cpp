#include "io/gltf/accessors.hpp"

#include <algorithm>
#include <cstring>

#include "io/gltf/compression.hpp"
#include "io/text.hpp"

namespace gambol::io::gltf {
namespace {

template <class Number> double number_at(const unsigned char* bytes, bool normalized) {
    Number number{};
    std::memcpy(&number, bytes, sizeof number);
    return normalized && sizeof number < 4 ? std::max(number / double{std::numeric_limits<Number>::max()}, -1.0)
                                           : number;
}

bool is_index_type(int component) {
    return component == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE || component == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT ||
           component == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
}

std::string type_name(int type) {
    return type == TINYGLTF_TYPE_SCALAR ? "SCALAR"
                                        : (type == TINYGLTF_TYPE_MAT4 ? "MAT4" : "VEC" + std::to_string(type));
}

}  // namespace

std::array<double, 4> Strided::at(std::size_t index, std::size_t count, std::size_t first) const {
    std::array<double, 4> numbers{};
    const auto size = static_cast<std::size_t>(tinygltf::GetComponentSizeInBytes(component));
    for (std::size_t place = 0; data != nullptr && place < count; ++place) {
        const unsigned char* bytes = data + index * stride + (first + place) * size;
        double& number = numbers[place];
        switch (component) {
            case TINYGLTF_COMPONENT_TYPE_BYTE: number = number_at<std::int8_t>(bytes, normalized); break;
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: number = number_at<std::uint8_t>(bytes, normalized); break;
            case TINYGLTF_COMPONENT_TYPE_SHORT: number = number_at<std::int16_t>(bytes, normalized); break;
            case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: number = number_at<std::uint16_t>(bytes, normalized); break;
            case TINYGLTF_COMPONENT_TYPE_FLOAT: number = number_at<float>(bytes, normalized); break;
            default: number = number_at<std::uint32_t>(bytes, normalized);
        }
    }
    return numbers;
}

std::array<double, 4> Elements::at(std::size_t index, std::size_t first) const {
    const auto found = std::ranges::lower_bound(replaced, index);
    const std::size_t taken = std::min<std::size_t>(width, 4);
    return found != replaced.end() && *found == index ? replacements.at(found - replaced.begin(), taken, first)
                                                      : dense.at(index, taken, first);
}

Result<void> Accessors::spend(const std::string& field, std::size_t bytes) {
    if (bytes > max_unpacked_ - unpacked_bytes_) {
        return file_.fault(field, "unpacks the level to more than the limit of " + size_text(max_unpacked_));
    }
    unpacked_bytes_ += bytes;
    return {};
}

Result<Bytes> Accessors::slice(const std::string& field, std::size_t buffer, std::size_t offset,
                               std::size_t length) const {
    if (buffer >= file_.model.buffers.size()) {
        return file_.fault(field + ".buffer", past_end(buffer, file_.model.buffers.size()));
    }
    const Bytes bytes = file_.model.buffers[buffer].data;
    if (offset > bytes.size() || length > bytes.size() - offset) {
        return file_.fault(
            field, "runs past the end of " + item("buffers", buffer) + (bytes.empty() ? ", which has no data" : ""));
    }
    return bytes.subspan(offset, length);
}

Result<Bytes> Accessors::unpack_meshopt(const std::string& field, const Document& extension) {
    const Result<MeshoptView> packed = read_meshopt_view(extension);
    const Result<Bytes> bytes = packed ? slice(field, packed->buffer, packed->offset, packed->length) : packed.error();
    if (const Result<void> spent = bytes ? spend(field, std::size_t{packed->count} * packed->stride) : bytes.error();
        !spent) {
        return spent.error();
    }
    Result<std::vector<unsigned char>> decoded = decode_meshopt(*packed, *bytes);
    return decoded ? Result<Bytes>(unpacked_.emplace_back(*std::move(decoded)))
                   : file_.fault(field, decoded.error().message);
}

Result<Bytes> Accessors::view(int index) {
    if (const auto found = views_.find(index); found != views_.end()) {
        return found->second;
    }
    const std::string field = item("bufferViews", index);
    const tinygltf::BufferView& view = file_.model.bufferViews[index];
    Document packed = file_.extension(field, "EXT_meshopt_compression");
    packed = packed.has("") ? packed : file_.extension(field, "KHR_meshopt_compression");
    Result<Bytes> bytes =
        packed.has("") ? unpack_meshopt(field, packed) : slice(field, view.buffer, view.byteOffset, view.byteLength);
    if (bytes) {
        views_[index] = *bytes;
    }
    return bytes;
}

Result<void> Accessors::unpack(int mesh, std::size_t primitive) {
    if (!primitives_seen_.emplace(mesh, primitive).second) {
        return {};
    }
    const std::string field = item(item("meshes", mesh) + ".primitives", primitive);
    const Document extension = file_.extension(field, "KHR_draco_mesh_compression");
    const Result<int> view_index = read_index(extension, "bufferView", file_.model.bufferViews.size());
    if (!view_index || *view_index < 0) {
        return view_index ? Result<void>{} : view_index.error();
    }
    const tinygltf::Primitive& wanted = file_.model.meshes[mesh].primitives[primitive];
    std::vector<int> targets{wanted.indices};
    std::vector<int> ids;
    for (const auto& [name, accessor] : wanted.attributes) {
        const Result<int> id = read_index(extension.at("attributes"), name, INT32_MAX);
        if (!id) {
            return id.error();
        }
        // A scalar is some tool's own attribute, and `read` takes every scalar for an index.
        if (*id >= 0 && file_.model.accessors[accessor].type != TINYGLTF_TYPE_SCALAR) {
            targets.push_back(accessor);
            ids.push_back(*id);
        }
    }
    const Result<Bytes> bytes = view(*view_index);
    if (!bytes) {
        return bytes.error();
    }
    Result<std::vector<DracoArray>> arrays = decode_draco(*bytes, ids, max_unpacked_ - unpacked_bytes_);
    if (!arrays || wanted.indices < 0) {
        return file_.fault(field, arrays ? "is compressed by Draco, so it needs indices" : arrays.error().message);
    }
    for (std::size_t at = 0; at < targets.size(); ++at) {
        DracoArray& array = (*arrays)[at];
        const tinygltf::Accessor& accessor = file_.model.accessors[targets[at]];
        // The limit on triangles goes by the count that the file declares.
        if (std::cmp_not_equal(array.width, tinygltf::GetNumComponentsInType(accessor.type)) ||
            (at == 0 && array.count > accessor.count)) {
            return file_.fault(item("accessors", targets[at]), "does not match the data that Draco holds for it");
        }
        unpacked_bytes_ += array.bytes.size();
        const std::size_t stride = array.width * tinygltf::GetComponentSizeInBytes(array.component);
        const unsigned char* data = unpacked_.emplace_back(std::move(array.bytes)).data();
        accessors_[targets[at]] = {array.count, array.width, {data, stride, array.component, accessor.normalized}};
    }
    return {};
}

Result<Strided> Accessors::locate(const std::string& field, int view_index, std::size_t offset, int component,
                                  std::size_t count, std::size_t width) {
    const bool is_known = is_index_type(component) || component == TINYGLTF_COMPONENT_TYPE_BYTE ||
                          component == TINYGLTF_COMPONENT_TYPE_SHORT || component == TINYGLTF_COMPONENT_TYPE_FLOAT;
    if (!is_known) {
        return file_.fault(field + ".componentType", "cannot be " + std::to_string(component) + " here");
    }
    if (view_index < 0 || count == 0) {
        return Strided{};
    }
    const Result<Bytes> bytes = view(view_index);
    if (!bytes) {
        return bytes.error();
    }
    const std::size_t size = width * tinygltf::GetComponentSizeInBytes(component);
    const std::size_t given_stride = file_.model.bufferViews[view_index].byteStride;
    const std::size_t stride = given_stride == 0 ? size : given_stride;
    if (stride < size) {
        return file_.fault(item("bufferViews", view_index) + ".byteStride", "is less than an element of " + field);
    }
    if (offset + (count - 1) * stride + size > bytes->size()) {
        return file_.fault(field, "runs past the end of " + item("bufferViews", view_index));
    }
    return Strided{bytes->data() + offset, stride, component};
}

Result<void> Accessors::read_sparse(int index, Elements& elements) {
    const tinygltf::Accessor& accessor = file_.model.accessors[index];
    const auto& sparse = accessor.sparse;
    const std::string field = item("accessors", index) + ".sparse";
    // tinygltf keeps these in an `int`.
    const auto whole = [](int number) { return std::size_t{static_cast<std::uint32_t>(number)}; };
    const std::size_t count = whole(sparse.count);
    if (const int component = sparse.indices.componentType; !is_index_type(component)) {
        return file_.fault(field + ".indices.componentType", "cannot be " + std::to_string(component) + " here");
    }
    const Result<Strided> indices = locate(field + ".indices", sparse.indices.bufferView,
                                           whole(sparse.indices.byteOffset), sparse.indices.componentType, count, 1);
    const Result<Strided> values = locate(field + ".values", sparse.values.bufferView, whole(sparse.values.byteOffset),
                                          accessor.componentType, count, elements.width);
    if (!indices || !values) {
        return indices ? values.error() : indices.error();
    }
    // Accessors may share their indices, so each copy counts toward the limit.
    if (Result<void> spent = spend(field, count * sizeof(std::uint32_t)); !spent) {
        return spent;
    }
    for (std::size_t at = 0; at < count; ++at) {
        const auto replaced = static_cast<std::uint32_t>(indices->at(at, 1)[0]);
        if (replaced >= elements.count || (at > 0 && replaced <= elements.replaced.back())) {
            return file_.fault(field + ".indices", "must ascend, and stay below the accessor's count");
        }
        elements.replaced.push_back(replaced);
    }
    elements.replacements = *values;
    return {};
}

Result<const Elements*> Accessors::read(int index, std::initializer_list<int> types) {
    const tinygltf::Accessor& accessor = file_.model.accessors[index];
    if (std::ranges::find(types, accessor.type) == types.end()) {
        return file_.fault(item("accessors", index) + ".type", "must be " + type_name(*types.begin()) + " here");
    }
    // Draco's data has a component type of its own.
    const auto found = accessors_.find(index);
    const int component = found == accessors_.end() || found->second.dense.data == nullptr
                              ? accessor.componentType
                              : found->second.dense.component;
    if (accessor.type == TINYGLTF_TYPE_SCALAR && !is_index_type(component)) {
        return file_.fault(item("accessors", index) + ".componentType",
                           "cannot be " + std::to_string(component) + " here");
    }
    return read_elements(index);
}

Result<const Elements*> Accessors::read_times(int index) {
    const tinygltf::Accessor& accessor = file_.model.accessors[index];
    if (accessor.type != TINYGLTF_TYPE_SCALAR || accessor.componentType != TINYGLTF_COMPONENT_TYPE_FLOAT) {
        return file_.fault(item("accessors", index), "must be of SCALAR floats, since it holds times");
    }
    return read_elements(index);
}

Result<const Elements*> Accessors::read_elements(int index) {
    if (const auto found = accessors_.find(index); found != accessors_.end()) {
        return &found->second;
    }
    const tinygltf::Accessor& accessor = file_.model.accessors[index];
    const auto width = static_cast<std::size_t>(tinygltf::GetNumComponentsInType(accessor.type));
    const Result<Strided> dense = locate(item("accessors", index), accessor.bufferView, accessor.byteOffset,
                                         accessor.componentType, accessor.count, width);
    if (!dense) {
        return dense.error();
    }
    Elements elements{accessor.count, width, *dense};
    if (const Result<void> done = accessor.sparse.isSparse ? read_sparse(index, elements) : Result<void>{}; !done) {
        return done.error();
    }
    elements.dense.normalized = elements.replacements.normalized = accessor.normalized && width > 1;
    return &(accessors_[index] = std::move(elements));
}

}  // namespace gambol::io::gltf
