#pragma once

#include <map>
#include <set>

#include "io/level/builder.hpp"

namespace gambol::io::obj {

/// Where a texture lies: an OBJ's coordinates times `scale`, plus `offset`.
struct Mapping {
    Vec2 scale{1.0f, 1.0f};
    Vec2 offset{};
};

/// Adds the materials of an OBJ's MTL files to the level.
class Materials {
public:
    explicit Materials(Load& load) : load_(load) {}

    /// `names` is what follows "mtllib".
    void add_libraries(std::string_view names);

    /// Its index in `Level::materials`.
    [[nodiscard]] std::optional<std::size_t> find(const std::string& name) const;
    /// Of that material's colour and emission.
    [[nodiscard]] const std::array<Mapping, 2>& mappings(std::size_t material) const { return mappings_[material]; }

private:
    void add_library(const std::string& name);
    [[nodiscard]] std::optional<LevelTexture> texture(const std::string& library, const std::string& name, bool clamp);

    Load& load_;
    std::set<std::string> libraries_;
    std::map<std::string, std::size_t> indices_;
    std::vector<std::array<Mapping, 2>> mappings_;
    std::map<std::string, std::optional<std::size_t>> images_;
};

}  // namespace gambol::io::obj
