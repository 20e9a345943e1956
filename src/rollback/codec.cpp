#include "rollback/schema.hpp"

namespace gambol::rollback {
namespace {

std::vector<detail::Word> packed(const detail::Schema& schema, const StructRef& object) {
    std::vector<detail::Word> row(schema.size());
    schema.pack(object, row);
    return row;
}

}  // namespace

Codec::Codec() : schema_(std::make_shared<detail::Schema>()) {}

Result<Codec> Codec::create(const StructRef& defaults, const std::optional<Precision>& precision) {
    Result<detail::Schema> schema = detail::Schema::create(defaults, precision);
    if (!schema) {
        return schema.error();
    }
    Codec codec;
    codec.schema_ = std::make_shared<detail::Schema>(std::move(*schema));
    return codec;
}

std::vector<std::byte> Codec::encode(const StructRef& baseline, const StructRef& object) const {
    std::vector<std::byte> bytes;
    detail::BitWriter out(bytes);
    write_delta(*schema_, packed(*schema_, baseline), packed(*schema_, object), out);
    out.finish();
    return bytes;
}

bool Codec::decode(const StructRef& baseline, std::span<const std::byte> bytes, const StructRef& object) const {
    std::vector<detail::Word> row(schema_->size());
    detail::BitReader in(bytes);
    if (!read_delta(*schema_, packed(*schema_, baseline), in, row) || !in.finish()) {
        return false;
    }
    schema_->unpack(row, object);
    return true;
}

}  // namespace gambol::rollback
